from __future__ import annotations


def median(values: list[float]) -> float:
    if not values:
        raise ValueError("there are no values")
    ordered = sorted(values)
    return (ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2
