"""Intervals, from the standard library."""

import math
from statistics import NormalDist

from evalcrit.model.reports import Rate


def wilson(count: int, total: int, confidence: float = 0.95) -> tuple[float, float]:
    """The two-sided Wilson score interval of `count` in `total`."""
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (count + z * z / 2) / (total + z * z)
    half = z * math.sqrt(count * (total - count) / total + z * z / 4) / (total + z * z)
    return (0.0 if count == 0 else centre - half, 1.0 if count == total else centre + half)


def rate(count: int, total: int, confidence: float = 0.95) -> Rate:
    return Rate(
        count=count,
        total=total,
        value=count / total if total else None,
        interval=wilson(count, total, confidence) if total else None,
        confidence=confidence,
    )
