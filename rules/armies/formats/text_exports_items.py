"""Options written in a row, like `Shield [2 pts], Champion [Magic Sword, Potion]`."""

import re

POINTS = re.compile(
    r"\[ ?(\d[\d,.' ]{0,10}?) ?(?:pts?|points?|pkte?|punkte|ptos|puntos|punti|分)\.? ?\]", re.I
)


def read_points(digits: str) -> float:
    """A mark before three digits parts thousands, and any other is a decimal point."""
    whole, *part = re.split(r"[.,]", re.sub(r"[,.](?=\d{3})|[' ]", "", digits))
    return float(f"{whole}.{''.join(part)}")


def split_items(text: str) -> list[str]:
    """Split at each comma that is outside brackets."""
    items, start, depth = [], 0, 0
    for mark in re.finditer(r"[,()\[\]]", text):
        if mark[0] != ",":
            depth = max(0, depth + (1 if mark[0] in "([" else -1))
        elif not depth:
            items.append(text[start : mark.start()])
            start = mark.end()
    return [item for each in (*items, text[start:]) if (item := each.strip())]
