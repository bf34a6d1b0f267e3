import re
from itertools import groupby


def encode(text: str) -> str:
    return "".join(f"{letter}{len(list(run))}" for letter, run in groupby(text))


def decode(text: str) -> str:
    if not re.fullmatch(r"([a-z]\d+)*", text):
        raise ValueError("a letter has no length")
    return "".join(letter * int(length) for letter, length in re.findall(r"([a-z])(\d+)", text))
