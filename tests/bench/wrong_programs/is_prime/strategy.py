from hypothesis import strategies as st


@st.composite
def texts(draw: st.DrawFn) -> str:
    return f"{draw(st.integers(1, 1_000_000))}\n"


inputs: st.SearchStrategy[str] = texts()
