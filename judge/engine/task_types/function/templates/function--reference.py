from __future__ import annotations


def solution(a: list[int]) -> int:
    return max(a)
