from __future__ import annotations

from hypothesis import strategies as st


def spaced(values: list[int]) -> str:
    return " ".join(map(str, values))


@st.composite
def texts(draw: st.DrawFn) -> str:
    a = draw(st.lists(st.integers(-(10**9), 10**9), min_size=1, max_size=1000))
    q = draw(st.integers(1, 100))
    text = f"{len(a)} {q}\n{spaced(a)}\n"
    for _ in range(q):
        left = draw(st.integers(1, len(a)))
        right = draw(st.integers(left, len(a)))
        text += f"{left} {right}\n"
    return text


inputs: st.SearchStrategy[str] = texts()
