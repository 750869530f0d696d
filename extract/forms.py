"""What is filled in on a form: its ticked options, and the label that gives a bare answer its meaning."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from .layout import without_marker
from .passages import Passage
from .patterns import any_case
from .quantity import Quantity

_TICK = re.compile(r"[\[(](?:[xX✓✔]| [XY] )[\])]|[☒☑]")
_BOX = re.compile(r"\[\s?\]|\( \)|☐|[\[(] N [\])]")
_UNTICKED = re.compile(rf"(?:{_BOX.pattern})(?:(?!{_TICK.pattern}).)*")
_AN_OPTION = re.compile(rf"[\s*-]*(?:{_BOX.pattern}|{_TICK.pattern})")
_NOTHING = any_case(r"\W* (?: none | nil | zero ) \s* (?: [.,;] | $ )")
_PAIR = r"(?: (?:per|each) \s+ )? (?P<one> [a-z]+ ) \.? \s? / \s? (?: (?: general | annual ) \s+ )? (?P<other> [a-z]+ )"
_PAIR_AFTER = any_case(rf"(?: (?: \s+ [a-z]+ ){{1,4}} \s* \( | [\s,(]+ ) {_PAIR}")
_PAIR_BEFORE = any_case(rf"\b {_PAIR} [\s.):|]+ (?: of \s+ )? $")
_NEARBY = 3  # passages
_LONGEST_ANSWER, _LONGEST_LABEL, _LONGEST_LEAD_IN = 50, 140, 300


def ticked(passages: Sequence[Passage]) -> dict[int, str]:
    """Each passage's text, by its number. An unticked option is blanked out where one near it is ticked."""
    ticks = {passage.number for passage in passages if _TICK.search(passage.text)}

    def blanked(passage: Passage) -> str:
        if ticks.isdisjoint(range(passage.number - _NEARBY, passage.number + _NEARBY + 1)):
            return passage.text
        return _UNTICKED.sub(lambda option: " " * len(option[0]), passage.text)

    return {passage.number: blanked(passage) for passage in passages}


def labels_of(passages: Sequence[Passage], quantities: Mapping[int, Sequence[Quantity]]) -> Iterator[tuple[int, str]]:
    """The number of each ticked option or bare answer, with the line above that it completes."""
    label: Passage | None = None
    for passage in passages:
        figures = [each for each in quantities[passage.number] if each.kind != "number"]
        is_an_option = _AN_OPTION.match(passage.text)
        if not (is_an_option or _is_a_bare_answer(passage, figures)):
            label = None if figures or not _could_be_a_label(passage) else passage
        elif label and (_TICK.search(passage.text) or not is_an_option):
            yield passage.number, label.text


def paired_labels(text: str, quantities: Sequence[Quantity]) -> Iterator[tuple[int, str]]:
    """The end of each of two figures, with its own half of a label: "$1M/$2M (occurrence/aggregate)"."""
    for one, other in pairwise(quantities):
        if one.kind == other.kind != "number" and text[one.end : other.start].strip() == "/":
            start = max(0, one.start - _LONGEST_ANSWER)
            if pair := _PAIR_AFTER.match(text, other.end) or _PAIR_BEFORE.search(text, start, one.start):
                yield from ((one.end, pair["one"]), (other.end, pair["other"]))


def _could_be_a_label(passage: Passage) -> bool:
    longest = _LONGEST_LEAD_IN if passage.text.endswith(":") else _LONGEST_LABEL
    return passage.kind != "row" and len(passage.text) <= longest and not passage.text.endswith("?")


def _is_a_bare_answer(passage: Passage, figures: Sequence[Quantity]) -> bool:
    opens_with_it = len(figures) == 1 and not re.search(r"\w", without_marker(passage.text[: figures[0].start]))
    return len(passage.text) <= _LONGEST_ANSWER and bool(opens_with_it or _NOTHING.match(passage.text))
