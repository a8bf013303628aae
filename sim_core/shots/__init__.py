"""The shot model: how many more strokes a ball takes. docs/model/shot-model.md describes it."""
