from hypothesis import strategies as st


@st.composite
def texts(draw: st.DrawFn) -> str:
    a = draw(st.integers(-1000, 1000))
    b = draw(st.integers(a, 1000))
    c = draw(st.integers(-1000, 1000))
    d = draw(st.integers(c, 1000))
    return f"{a} {b}\n{c} {d}\n"


inputs: st.SearchStrategy[str] = texts()
