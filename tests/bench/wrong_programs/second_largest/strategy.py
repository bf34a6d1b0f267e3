from __future__ import annotations

from hypothesis import strategies as st


def spaced(values: list[int]) -> str:
    return " ".join(map(str, values))


@st.composite
def texts(draw: st.DrawFn) -> str:
    a = draw(st.lists(st.integers(-1000, 1000), min_size=1, max_size=100))
    return f"{len(a)}\n{spaced(a)}\n"


inputs: st.SearchStrategy[str] = texts()
