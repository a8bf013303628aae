from enum import StrEnum


class Depth(StrEnum):
    """How thoroughly to measure what each part of the model earns."""

    NONE = "none"
    QUICK = "quick"
    ALL = "all"
