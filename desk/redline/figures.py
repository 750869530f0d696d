"""Finds the very figure that a change replaces, inside the sentences that are its evidence."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import partial

from ...extract.agreement import Agreement
from ...extract.document import Document
from ...extract.quantities import find_quantities
from ...extract.quantity import Quantity
from ...extract.rules.reader import read_by_rules
from ...standards import Evidence, RateLine, Record, Standard, Term, Value
from ...standards.fields import Typed
from ...standards.names import words_of
from ...standards.reading import rate_lines
from .change import Change, Figure, Place

_NUMBER = re.compile(r"(\d+(?:,\d{3})*(?:\.\d+)?)")
_POSSESSIVE = re.compile(r"(?<=[a-zA-Z])(?:['’][sS]\b|(?<=[sS])['’])")


def lowered(old: Value, new: Value) -> list[tuple[RateLine, RateLine]]:
    return [(was, now) for was, now in zip(rate_lines(old), rate_lines(new), strict=False) if was != now]


def find_figures(record: Record, standard: Standard, values: Mapping[str, Value]) -> list[Figure]:
    """Empty unless every term that moves is a number whose place is beyond doubt."""
    figures: list[Figure] = []
    for name, new in values.items():
        old, term, quotes = record.reading[name], standard.terms[name], record.evidence.get(name, [])
        typed = Typed(label=term.label, kind=term.kind, unit=term.unit, options=term.options)
        if old == new:
            continue
        if isinstance(old, int | Decimal) and isinstance(new, int | Decimal):
            places = _places(Decimal(old), term, quotes, partial(_moves, standard, name, Decimal(new)))
            figures.append(Figure(type=typed, new=Decimal(new), places=places))
        elif lines := lowered(old, new):
            figures += (
                Figure(type=typed, new=now.rate_usd, places=_rate_places(was, rate_lines(old), term, quotes))
                for was, now in lines
            )
        else:
            return []
    return figures if all(figure.places for figure in figures) else []


def figures_wanted(change: Change) -> list[Figure]:
    """The change's figures as a person has edited them; none where the edit goes beyond the figures."""
    drafted, edited = _NUMBER.split(change.drafted), _NUMBER.split(change.wording)
    if drafted[::2] != edited[::2]:
        return []
    waiting, wanted = list(change.figures), list[Figure]()
    for was, now in zip(drafted[1::2], edited[1::2], strict=True):
        if waiting and waiting[0].new == Decimal(was.replace(",", "")):
            wanted.append(waiting.pop(0).model_copy(update={"new": Decimal(now.replace(",", ""))}))
        elif was != now:
            return []
    return [*wanted, *waiting]


def count_figures(text: str) -> int:
    return sum(quantity.kind != "number" for quantity in find_quantities(text))


def _places(
    old: Decimal, term: Term, quotes: list[Evidence], decides: Callable[[str, Quantity], bool] | None = None
) -> list[Place]:
    """One in each quote that states the value. None at all where one states it twice, unless just one `decides`."""
    places: list[Place] = []
    for quote in quotes:
        found = [each for each in find_quantities(quote.quote) if _states(each, old, term)]
        if len(found) > 1:
            found = [each for each in found if decides and decides(quote.quote, each)]
            if len(found) != 1:
                return []
        places += (_place(each, quote) for each in found)
    return places


def _rate_places(line: RateLine, lines: list[RateLine], term: Term, quotes: list[Evidence]) -> list[Place]:
    """The quote must name this category, and no other that has the same rate."""
    rivals = [other.category for other in lines if other != line and other.rate_usd == line.rate_usd]

    def is_its_own(quote: str) -> bool:
        named = [category for category in (line.category, *rivals) if _names(quote, category)]
        return [one for one in named if not any(one != two and _names(two, one) for two in named)] == [line.category]

    return _places(line.rate_usd, term, [quote for quote in quotes if not rivals or is_its_own(quote.quote)])


def _names(text: str, category: str) -> bool:
    return re.search(rf"\b{re.escape(' '.join(words_of(category)))}s?\b", " ".join(words_of(text))) is not None


def _states(quantity: Quantity, value: Decimal, term: Term) -> bool:
    kinds = ("amount", "number") if term.kind == "rates" else (term.kind,)
    return quantity.kind in kinds and not quantity.trouble and quantity.converted(term.unit) == value


def _moves(standard: Standard, name: str, new: Decimal, quote: str, quantity: Quantity) -> bool:
    """Whether the rules reader takes the term to be `new` once this one figure is changed."""
    text = quote[: quantity.start] + standard.terms[name].show(new) + quote[quantity.end :]
    trial = Agreement(Document.of_text(text), standard, "")
    return read_by_rules(trial).answers[name].value == new


def _place(quantity: Quantity, quote: Evidence) -> Place:
    possessive = _POSSESSIVE.match(quote.quote, quantity.end)
    end = possessive.end() if possessive else quantity.end
    return Place(start=quote.start + quantity.start, end=quote.start + end, within=(quote.start, quote.end))
