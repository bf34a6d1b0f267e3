from hypothesis import strategies as st


@st.composite
def texts(draw: st.DrawFn) -> str:
    n = draw(st.integers(1, 200))
    node = st.integers(1, n)
    edges = draw(st.lists(st.tuples(node, node), max_size=300))
    return f"{n} {len(edges)}\n" + "".join(f"{u} {v}\n" for u, v in edges)


inputs: st.SearchStrategy[str] = texts()
