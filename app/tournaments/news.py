"""What counts as news of play. Wind, odds, ratings and amendments can come while no scores do."""

from cutline.inputs.claims import Claim, OddsClaim, StrokesGainedClaim, WindClaim


def is_news(claim: Claim, replaced: Claim | None) -> bool:
    if isinstance(claim, WindClaim | OddsClaim | StrokesGainedClaim):
        return False
    return claim.value != (replaced.value if replaced else None)
