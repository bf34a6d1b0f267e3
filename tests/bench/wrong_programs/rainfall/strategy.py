from hypothesis import strategies as st


@st.composite
def texts(draw: st.DrawFn) -> str:
    readings = draw(st.lists(st.integers(-100, 500), max_size=100))
    return "".join(f"{x}\n" for x in readings) + "9999\n"


inputs: st.SearchStrategy[str] = texts()
