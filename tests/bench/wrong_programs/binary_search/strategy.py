from __future__ import annotations

from hypothesis import strategies as st


def spaced(values: list[int]) -> str:
    return " ".join(map(str, values))


@st.composite
def texts(draw: st.DrawFn) -> str:
    value = st.integers(-10_000, 10_000)
    a = sorted(draw(st.lists(value, min_size=1, max_size=1000)))
    queries = draw(st.lists(value, min_size=1, max_size=100))
    return f"{len(a)}\n{spaced(a)}\n{len(queries)}\n{spaced(queries)}\n"


inputs: st.SearchStrategy[str] = texts()
