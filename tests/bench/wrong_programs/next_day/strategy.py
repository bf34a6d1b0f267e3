import datetime

from hypothesis import strategies as st


@st.composite
def texts(draw: st.DrawFn) -> str:
    date = draw(st.dates(datetime.date(1900, 1, 1), datetime.date(2100, 12, 31)))
    return f"{date.year} {date.month} {date.day}\n"


inputs: st.SearchStrategy[str] = texts()
