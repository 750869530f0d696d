"""A passage in the form that cue phrases match: lower-case words, with a slot for each party and figure."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from .passages import Passage
from .quantity import Quantity

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?|[;&+]")
_SPELT = {"&": "and", "+": "plus", "cannot": "can not", "can't": "can not", "won't": "will not", "shan't": "shall not"}
_ENDINGS = {"n't": " not", "'ll": " will", "'re": " are", "'ve": " have", "'d": " would", "'s": ""}
# Between two figures, the first of the strongest of these parts one figure's words from the next's.
_BREAKS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r";|\||\t|\s{3}",
        r",\s+(?:and|or|plus|with|but|of\s+which)\b",
        r",(?!\s+(?:that|which|being)\b)|\)",
        r"\s(?:and|or|plus|but)\s|\s/\s|/(?=\s?$)|\(|\swith\s(?!.*\sand\s)",
    )
]
# "Is ours", "are the Firm's.": a possessive with no noun after it is worded as "<firm> owned".
_OWNS_IT = re.compile(
    r"ours\b|['’]s?(?=\s*(?:[,.;:]|$|(?:alone|outright|absolutely|exclusively|from|once|on|upon|when|as|to|and|in)\b))",
    re.IGNORECASE,
)
_NEGATION = re.compile(r"\b(?:no|not|never|nothing|none|neither|nor|nil|without)\b")
_LEADS_TO_FIGURE = re.compile(r"(?::|\bof|\bat|\bis|[–—-])\s*$", re.IGNORECASE)


@dataclass(frozen=True)
class Figure:
    """A quantity in a statement. Its offsets count characters of the passage, and `at` counts words.

    `segment` is the stretch that belongs to it rather than to a neighbour of its kind, and `column` the wording of the
    table heading or form's label above it. A defined term stands for the figure that it is `defined_in`, which has
    the wording `defined_as`.
    """

    quantity: Quantity
    at: int
    segment: tuple[int, int]
    column: str = ""
    defined_in: Passage | None = None
    defined_as: str = ""


@dataclass(frozen=True)
class Statement:
    passage: Passage
    wording: str
    starts: Sequence[int] = field(compare=False)
    figures: Sequence[Figure] = field(compare=False)

    @property
    def denies(self) -> bool:
        return bool(_NEGATION.search(self.wording))

    def word_at(self, offset: int) -> int:
        """The index of the first word at or after a character of the passage."""
        return bisect_left(self.starts, offset)

    def words_of(self, match: re.Match[str]) -> tuple[int, int]:
        """The words that a match on `wording` covers."""
        first = self.wording.count(" ", 0, match.start())
        return first, first + match[0].count(" ")

    def written(self, figure: Figure) -> str:
        return " ".join(self.passage.text[figure.quantity.start : figure.quantity.end].split())


def worded(text: str, slots: Iterable[tuple[int, int, str]] = ()) -> tuple[str, list[int]]:
    """The wording of `text`, and where each of its words starts. Of two slots that overlap, the first given wins."""
    kept: list[tuple[int, int, str]] = []
    for slot in slots:
        if not any(start < slot[1] and slot[0] < end for start, end, _ in kept):
            kept.append(slot)
    words: list[str] = []
    starts: list[int] = []
    at = 0
    for start, end, name in (*sorted(kept), (len(text), len(text), "")):
        for found in _WORD.finditer(text, at, start):
            spelt = _spelt(found[0], after_slot=found.start() == at + 1 and text[at] in "'’").split()
            words += spelt
            starts += [found.start()] * len(spelt)
        if name:
            words.append(f"<{name}>")
            starts.append(start)
        if name in ("firm", "sub", "client") and _OWNS_IT.match(
            text, end - 4 if text[end - 4 : end].lower() == "ours" else end
        ):
            words.append("owned")
            starts.append(end - 1)
        at = end
    return "".join(word + " " for word in words), starts


def _spelt(word: str, *, after_slot: bool) -> str:
    word = ("'" if after_slot else "") + word.casefold().replace("’", "'")
    if word in _SPELT:
        return _SPELT[word]
    for ending, full in _ENDINGS.items():
        if word.endswith(ending):
            return word.removesuffix(ending) + full
    return word.replace("'", "")


def segments(text: str, quantities: Sequence[Quantity]) -> list[tuple[int, int]]:
    """For each quantity, the characters that are its own: up to a semicolon, or the break before its neighbour."""
    bounds = {quantity.start: [0, len(text)] for quantity in quantities}
    for kind in {quantity.kind for quantity in quantities}:
        for left, right in pairwise(quantity for quantity in quantities if quantity.kind == kind):
            if left.start == right.start:  # a term that is defined twice
                continue
            breaks = (pattern.search(text, left.end, right.start) for pattern in _BREAKS)
            plain = left.end if _LEADS_TO_FIGURE.search(text, left.end, right.start) else right.start
            bounds[left.start][1] = bounds[right.start][0] = next((found.start() for found in breaks if found), plain)
    return [
        (
            max(bounds[quantity.start][0], text.rfind(";", 0, quantity.start) + 1),
            min(bounds[quantity.start][1], (text + ";").index(";", quantity.end)),
        )
        for quantity in quantities
    ]
