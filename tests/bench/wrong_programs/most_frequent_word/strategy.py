import string

from hypothesis import strategies as st


@st.composite
def texts(draw: st.DrawFn) -> str:
    words = draw(st.lists(st.text(string.ascii_lowercase, min_size=1, max_size=10), min_size=1, max_size=200))
    return f"{len(words)}\n" + "".join(word + "\n" for word in words)


inputs: st.SearchStrategy[str] = texts()
