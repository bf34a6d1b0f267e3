from hypothesis import strategies as st


@st.composite
def texts(draw: st.DrawFn) -> str:
    n = draw(st.integers(1, 20))
    m = draw(st.integers(1, 20))
    rows = draw(st.lists(st.text(".#", min_size=m, max_size=m), min_size=n, max_size=n))
    return f"{n} {m}\n" + "".join(row + "\n" for row in rows)


inputs: st.SearchStrategy[str] = texts()
