from hypothesis import strategies as st


@st.composite
def texts(draw: st.DrawFn) -> str:
    hour = draw(st.integers(0, 23))
    minute = draw(st.integers(0, 59))
    k = draw(st.integers(0, 2000))
    return f"{hour} {minute}\n{k}\n"


inputs: st.SearchStrategy[str] = texts()
