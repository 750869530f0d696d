"""A table with a price for each year. Its first year is the rate, if the yearly rise that was read gives the rest."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from ...standards import Doubt
from ...standards.derived import OverCeiling
from ...standards.reading import rate_lines
from ..agreement import Agreement
from ..gravity import effect_of
from ..opinion import Answer
from .survey import survey_of

# For each year, since a table may compound its own rounded prices.
_ROUNDING = Decimal("0.01")


def doubts_on_later_years(agreement: Agreement, answers: Mapping[str, Answer]) -> Iterator[Doubt]:
    standard = agreement.standard
    rises = {each.rates: each.escalation for each in standard.derived.values() if isinstance(each, OverCeiling)}
    for name in (name for name, term in standard.terms.items() if term.kind == "rates"):
        answer = answers.get(rises.get(name, ""))
        rise = effect_of(standard, rises[name], answer.value) if answer and not answer.doubt else None
        priced = ((m, line) for m in survey_of(agreement)[name] if m.is_live for line in rate_lines(m.value))
        if odd := next(((m, line) for m, line in priced if not _follow(line.rate_usd, m.later, rise)), None):
            place = agreement.evidence(odd[0].passage).place
            reason = f'"{odd[1].category}" has rates for later years that the yearly rise does not give ({place})'
            yield Doubt(field=name, reason=reason, origin="document")


def _follow(first: Decimal, later: tuple[Decimal, ...], rise: object) -> bool:
    if not isinstance(rise, Decimal | int):
        return not later
    growth = 1 + Decimal(rise) / 100
    return all(abs(price - first * growth**years) <= _ROUNDING * years for years, price in enumerate(later, 1))
