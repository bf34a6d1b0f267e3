from hypothesis import strategies as st


@st.composite
def texts(draw: st.DrawFn) -> str:
    a, b, c = (draw(st.integers(-1000, 1000)) for _ in range(3))
    return f"{a} {b} {c}\n"


inputs: st.SearchStrategy[str] = texts()
