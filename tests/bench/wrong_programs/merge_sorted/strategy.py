from __future__ import annotations

from hypothesis import strategies as st


def spaced(values: list[int]) -> str:
    return " ".join(map(str, values))


@st.composite
def texts(draw: st.DrawFn) -> str:
    values = st.lists(st.integers(-(10**9), 10**9), min_size=1, max_size=500)
    a = sorted(draw(values))
    b = sorted(draw(values))
    return f"{len(a)} {len(b)}\n{spaced(a)}\n{spaced(b)}\n"


inputs: st.SearchStrategy[str] = texts()
