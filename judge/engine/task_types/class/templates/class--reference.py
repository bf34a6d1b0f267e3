from __future__ import annotations


class MinStack:
    def __init__(self) -> None:
        self.items: list[int] = []

    def push(self, x: int) -> None:
        self.items.append(x)

    def pop(self) -> int:
        return self.items.pop()

    def minimum(self) -> int:
        return min(self.items)
