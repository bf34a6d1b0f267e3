import string

from hypothesis import strategies as st


@st.composite
def texts(draw: st.DrawFn) -> str:
    line = draw(st.text(string.ascii_lowercase + " ", min_size=1, max_size=100).map(str.rstrip).filter(bool))
    return line + "\n"


inputs: st.SearchStrategy[str] = texts()
