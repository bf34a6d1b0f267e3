from hypothesis import strategies as st


@st.composite
def texts(draw: st.DrawFn) -> str:
    a = draw(st.integers(1, 100_000))
    b = draw(st.integers(1, 100_000))
    return f"{a} {b}\n"


inputs: st.SearchStrategy[str] = texts()
