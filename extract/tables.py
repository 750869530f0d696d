"""The cells of a table row, and the column heading above each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from .passages import Passage

_BETWEEN_CELLS = re.compile(r"\s*\|\s*|[ ]*\t[ ]*|\s*(?:\.\s?){3,}\s*|(?<![$€£\s])\s{2,}|\s/\s(?=\$?\d[\d,.]*$)")
_FIGURE = re.compile(r"[$€£]\s*\d|\d\.\d\d\b|^\W*[\d,]+\W*$")
_LONGEST_HEADING = 50


@dataclass(frozen=True)
class Cell:
    start: int
    end: int
    text: str
    heading: str = ""


def cells_of(row: Passage, header: Passage | None = None) -> list[Cell]:
    """Headings are matched from the right, since a first column often has none."""
    cells = _split(row.text)
    headings = [cell.text for cell in _split(header.text)] if header else []
    headings = [""] * (len(cells) - len(headings)) + headings[-len(cells) :]
    return [Cell(cell.start, cell.end, cell.text, heading) for cell, heading in zip(cells, headings, strict=False)]


def headers_of(passages: Sequence[Passage]) -> dict[int, Passage]:
    """For each row with a figure, by its number, the last row above it that has none."""
    headers: dict[int, Passage] = {}
    header: Passage | None = None
    for passage in passages:
        if header and (passage.division != header.division or (passage.kind != "row" and len(passage.text) > 60)):
            header = None
        if passage.kind == "row":
            cells = _split(passage.text)
            if len(cells) == 2 and len(cells[1].text) > _LONGEST_HEADING:  # a term sheet, whose columns have none
                header = None
            elif not any(_FIGURE.search(cell.text) for cell in cells):
                header = passage if header is None or len(cells) >= len(_split(header.text)) - 1 else header
            elif header:
                headers[passage.number] = header
    return headers


def _split(text: str) -> list[Cell]:
    edges = [0, *(edge for gap in _BETWEEN_CELLS.finditer(text) for edge in gap.span()), len(text)]
    cells = [Cell(start, end, text[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    return cells[text.startswith("|") : len(cells) - text.endswith("|")]
