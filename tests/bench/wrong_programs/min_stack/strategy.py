from hypothesis import strategies as st


@st.composite
def texts(draw: st.DrawFn) -> str:
    command = st.one_of(st.integers(-1000, 1000).map(lambda x: f"push {x}"), st.sampled_from(["pop", "min"]))
    commands = draw(st.lists(command, min_size=1, max_size=200))
    return f"{len(commands)}\n" + "".join(line + "\n" for line in commands)


inputs: st.SearchStrategy[str] = texts()
