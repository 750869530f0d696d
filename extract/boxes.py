"""The options of a form that were left unticked. They are no part of the agreement."""

import re
from collections.abc import Sequence

from .passages import Passage

_TICK = re.compile(r"[\[(][xX✓✔][\])]|[☒☑]")
_UNTICKED = re.compile(rf"(?:\[\s?\]|\( \)|☐)(?:(?!{_TICK.pattern}).)*")
_NEARBY = 3  # passages


def ticked(passages: Sequence[Passage]) -> dict[int, str]:
    """Each passage's text, by its number. An unticked option is blanked out where one near it is ticked."""
    ticks = {passage.number for passage in passages if _TICK.search(passage.text)}

    def blanked(passage: Passage) -> str:
        if ticks.isdisjoint(range(passage.number - _NEARBY, passage.number + _NEARBY + 1)):
            return passage.text
        return _UNTICKED.sub(lambda option: " " * len(option[0]), passage.text)

    return {passage.number: blanked(passage) for passage in passages}
