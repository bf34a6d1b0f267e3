from hypothesis import strategies as st


@st.composite
def texts(draw: st.DrawFn) -> str:
    n = draw(st.integers(1, 500))
    labels = draw(st.permutations(range(1, n + 1)))
    edges = []
    for child in range(1, n):
        u, v = labels[draw(st.integers(0, child - 1))], labels[child]
        edges.append((v, u) if draw(st.booleans()) else (u, v))
    return f"{n}\n" + "".join(f"{u} {v}\n" for u, v in draw(st.permutations(edges)))


inputs: st.SearchStrategy[str] = texts()
