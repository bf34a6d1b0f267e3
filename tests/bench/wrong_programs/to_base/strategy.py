from hypothesis import strategies as st


@st.composite
def texts(draw: st.DrawFn) -> str:
    n = draw(st.integers(0, 10**9))
    b = draw(st.integers(2, 16))
    return f"{n} {b}\n"


inputs: st.SearchStrategy[str] = texts()
