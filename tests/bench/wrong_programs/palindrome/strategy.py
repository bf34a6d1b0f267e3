import string

from hypothesis import strategies as st


@st.composite
def texts(draw: st.DrawFn) -> str:
    return draw(st.text(string.ascii_letters, min_size=1, max_size=100)) + "\n"


inputs: st.SearchStrategy[str] = texts()
