import string

from hypothesis import strategies as st


@st.composite
def texts(draw: st.DrawFn) -> str:
    k = draw(st.integers(0, 100))
    line = draw(st.text(string.ascii_letters + " ,.", min_size=1, max_size=80).map(str.rstrip).filter(bool))
    return f"{k}\n{line}\n"


inputs: st.SearchStrategy[str] = texts()
