"""A document made ready for the readers: its passages, figures and parties, each found once."""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from ..standards import Evidence, Standard
from .asides import find_asides
from .definitions import Definitions
from .document import Document
from .forms import labels_of, paired_labels, ticked
from .layout import MARKER
from .parties import Parties
from .passages import Passage, split_passages
from .positions import evidence_at
from .precedence import Precedence
from .quantities import find_quantities
from .quantity import Quantity
from .statements import Figure, Statement, segments, worded
from .tables import cells_of, headers_of

_Found = TypeVar("_Found")


class Agreement:
    """Of the prime it knows only names: the firm's, the client's and those of the labour categories. Never a limit.

    `statements` holds every passage but the `asides`, by its number.
    """

    def __init__(
        self, document: Document, standard: Standard, firm: str, client: str = "", categories: Sequence[str] = ()
    ) -> None:
        self.document = document
        self.standard = standard
        self.firm = firm
        self.categories = categories
        self.passages = split_passages(document, categories)
        self.asides = find_asides(self.passages)
        set_aside = {passage.number for aside in self.asides for passage in aside}
        self.live = [passage for passage in self.passages if passage.number not in set_aside]
        self.parties = Parties(self.live, firm, client)
        self.precedence = Precedence(self.passages, self.live)

    @cached_property
    def headers(self) -> dict[int, Passage]:
        return headers_of(self.live)

    @cached_property
    def statements(self) -> dict[int, Statement]:
        texts = ticked(self.live)
        quantities = {number: _quantities(text) for number, text in texts.items()}
        definitions = Definitions(self.live, quantities)
        labels = dict(labels_of(self.live, quantities))
        return {
            each.number: self._statement(each, texts[each.number], labels.get(each.number, ""), quantities, definitions)
            for each in self.live
        }

    def context(self, statement: Statement) -> list[Statement]:
        return [self.statements[number] for number in statement.passage.context if number in self.statements]

    def evidence(self, passage: Passage) -> Evidence:
        return evidence_at(self.document, passage.start, passage.end, passage.clause)

    def _statement(
        self,
        passage: Passage,
        text: str,
        label: str,
        quantities: Mapping[int, Sequence[Quantity]],
        definitions: Definitions,
    ) -> Statement:
        own = [each for each in quantities[passage.number] if not definitions.only_defines(passage, each)]
        found = [*((definitions.applied(passage, quantity), None) for quantity in own), *definitions.uses(passage)]
        found.sort(key=lambda pair: pair[0].start)
        stated = [quantity for quantity, _ in found]
        text = definitions.without_names(passage, text)
        wording, starts = worded(text, [*_slots(stated), *self._parties_in(text)])
        glosses = (*definitions.glosses(passage), *paired_labels(text, stated), (0, label))
        for offset, gloss in (each for each in glosses if each[1]):
            words, at = wording.split(), bisect_left(starts, offset)
            added = self._wording_of(gloss).split()
            wording = "".join(f"{word} " for word in (*words[:at], *added, *words[at:]))
            starts[at:at] = [offset - 1] * len(added)
        cells = cells_of(passage, self.headers[passage.number]) if passage.number in self.headers else []
        figures: list[Figure] = []
        for (quantity, source), segment in zip(found, segments(passage.text, stated), strict=True):
            heading = next((cell.heading for cell in cells if cell.start <= quantity.start < cell.end), label)
            column = self._wording_of(heading)
            defined_as = worded(source.text, _slots(quantities[source.number]))[0] if source else ""
            figures.append(Figure(quantity, bisect_left(starts, quantity.start), segment, column, source, defined_as))
        return Statement(passage, wording, starts, figures)

    def _wording_of(self, text: str) -> str:
        return worded(text, self._parties_in(text))[0]

    def _parties_in(self, text: str) -> list[tuple[int, int, str]]:
        """A "Solution Architect" who is priced in the prime is not the Architect."""
        titles = [found.span() for found in self._titles.finditer(text)]
        return [
            (start, end, side)
            for start, end, side in self.parties.find(text)
            if not any(low <= start and end <= high and end - start < high - low for low, high in titles)
        ]

    @cached_property
    def _titles(self) -> re.Pattern[str]:
        spelt = (r"\s+".join(map(re.escape, name.split())) for name in self.categories if len(name.split()) > 1)
        return re.compile("|".join(spelt) or "(?!)", re.IGNORECASE)


def once_for_each_agreement(find: Callable[[Agreement], _Found]) -> Callable[[Agreement], _Found]:
    """However many readers ask. What is found must not refer to the agreement, or neither would ever be freed."""
    found: WeakKeyDictionary[Agreement, _Found] = WeakKeyDictionary()

    @wraps(find)
    def remembered(agreement: Agreement) -> _Found:
        if agreement not in found:
            found[agreement] = find(agreement)
        return found[agreement]

    return remembered


def _slots(quantities: Sequence[Quantity]) -> list[tuple[int, int, str]]:
    return [(each.start, each.end, each.kind) for each in quantities if each.kind != "number"]


def _quantities(text: str) -> list[Quantity]:
    marker = MARKER.match(text[:200])
    return [each for each in find_quantities(text) if not marker or each.end > marker.end()]
