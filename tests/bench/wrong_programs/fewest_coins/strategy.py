from __future__ import annotations

from hypothesis import strategies as st


def spaced(values: list[int]) -> str:
    return " ".join(map(str, values))


@st.composite
def texts(draw: st.DrawFn) -> str:
    amount = draw(st.integers(0, 1000))
    coins = draw(st.lists(st.integers(1, 100), min_size=1, max_size=10, unique=True))
    return f"{len(coins)} {amount}\n{spaced(coins)}\n"


inputs: st.SearchStrategy[str] = texts()
