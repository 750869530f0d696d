"""Holds the rate lines that a model claims against every price that code found."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from ..standards import RateLine
from ..standards.names import ceilings_like, same_category, words_of
from ..standards.reading import RateUnit, rate_lines
from .agreement import Agreement
from .numerals import NUMERAL, value_of
from .passages import Passage
from .quantities import find_quantities
from .rules.labour import SMALLEST_RATE
from .rules.mentions import Mention, Standing
from .statements import Statement

_UNIT_WORDS = {
    "hour": "h|hrs?|hours?|hourly",
    "day": "days?|daily",
    "week": "wks?|weeks?|weekly",
    "month": "mos?|month\\w*",
}


@dataclass(frozen=True)
class ClaimedRate:
    passage: int
    category: str
    rate: str
    unit: RateUnit


class RateClaims:
    def __init__(self, agreement: Agreement, mentions: Sequence[Mention]) -> None:
        self.agreement = agreement
        self.mentions = mentions
        self.lines: list[RateLine] = []
        self.used: list[Mention] = []

    def add(self, claim: ClaimedRate) -> str | None:
        """Takes the line, or says why not."""
        statement = self.agreement.statements.get(claim.passage)
        figures = find_quantities(claim.rate) or find_quantities(f"{claim.rate} dollars")
        rate = figures[0].value if figures else None
        here = [m for m in self.mentions if m.statement is statement and m.figure and m.figure.quantity.value == rate]
        here = here or (list(self._bare(statement, rate, claim.category)) if statement else [])
        if statement is None or rate is None or not here:
            return "is not in the passage that it cites"
        context = self.agreement.context(statement)
        above = [*context[:1], *[each for each in context if each.passage.kind == "heading"][:1]]
        if header := self.agreement.headers.get(claim.passage):
            above += [self.agreement.statements[header.number]]
        around = " ".join(each.passage.text for each in (statement, *above))
        if not words_of(claim.category) or not _stems(claim.category) <= _stems(around):
            return "names a category that is not in the passage"
        try:
            line = RateLine(category=" ".join(claim.category.split()), rate_usd=rate, unit=claim.unit)
        except ValueError:
            return "is too large to be a rate"
        fitting = [m for m in here if m.standing != Standing.REFUTED and not m.trouble and self._fits(line, m)]
        if not fitting:
            return "has another unit, category or role in that passage"
        self.lines.append(line)
        self.used.append(fitting[0])
        return None

    def left_out(self) -> Passage | None:
        """The first price that may be for labour, and that no line accounts for."""
        missed = (m.passage for m in self.mentions if self._may_be_labour(m) and not self._is_taken(m))
        # Where prices are bare numbers, code has no list of them, and any passage may hold another.
        bare = any(mention not in self.mentions for mention in self.used)
        statements = self.agreement.statements.values() if bare else [mention.statement for mention in self.used]
        kinds = ("amount", "number") if bare else ("amount",)
        return next(missed, None) or next((each.passage for each in statements if self._names_more(each, kinds)), None)

    def _bare(self, statement: Statement, rate: Decimal | None, category: str) -> Iterator[Mention]:
        """A number with no currency is a price only for a category that is named between it and the number before."""
        start = 0
        for figure in statement.figures:
            quantity = figure.quantity
            named = _stems(category) <= _stems(statement.passage.text[start : quantity.start])
            if named and quantity.kind == "number" and quantity.value == rate and not quantity.trouble:
                yield Mention([], statement, Standing.UNRELATED, figure)
            start = quantity.end

    def _fits(self, line: RateLine, mention: Mention) -> bool:
        """A model may read a name better than the cues do, but may not give the rate to a different known name."""
        if not (mention.unit == line.unit if mention.unit else self._could_be_in(line.unit, mention.statement)):
            return False
        known = rate_lines(mention.value) if mention.standing == Standing.CLEAR else []
        return all(
            same_category(line.category, each.category) or _stems(each.category) <= _stems(line.category)
            for each in known
        )

    def _could_be_in(self, unit: RateUnit, statement: Statement) -> bool:
        """Where code found no unit. The hour cannot hide a breach; any other must be the only one named."""
        around = " ".join(each.wording for each in (statement, *self.agreement.context(statement)))
        return unit == "hour" or [
            key for key, words in _UNIT_WORDS.items() if re.search(rf"\b(?:{words})\b", around)
        ] == [unit]

    def _may_be_labour(self, mention: Mention) -> bool:
        """A priced thing that the cues do not know may be left out, unless it is like a category of the prime's."""
        if mention.standing != Standing.LIKELY:
            return mention.is_live
        return any(ceilings_like(line.category, self.agreement.categories) for line in rate_lines(mention.value))

    def _is_taken(self, mention: Mention) -> bool:
        taken = [source.figure for source in self.used if source.statement is mention.statement]
        if mention.figure is None:
            prices = [figure for figure in mention.statement.figures if figure.quantity.kind == "amount"]
            return bool(taken) and not mention.trouble and all(figure in taken for figure in prices)
        if own := rate_lines(mention.value):
            # Two categories may share one figure, and one line may be stated twice.
            return any(line.rate_usd == own[0].rate_usd and self._fits(line, mention) for line in self.lines)
        return mention.figure in taken

    def _names_more(self, statement: Statement, kinds: Sequence[str]) -> bool:
        """Whether a passage has a further price, and names a category of the prime's that has no line."""
        taken = [source.figure for source in self.used if source.statement is statement]
        in_words = any(
            value_of(each) >= SMALLEST_RATE for each in NUMERAL.finditer(statement.wording) if not each["digits"]
        )
        if not in_words and all(figure in taken for figure in statement.figures if figure.quantity.kind in kinds):
            return False
        rest = f" {' '.join(words_of(statement.passage.text))} "
        for line in sorted(self.lines, key=lambda each: -len(each.category)):
            rest = rest.replace(f" {' '.join(words_of(line.category))}", " ;")
        return any(
            f" {' '.join(words_of(name))}" in rest
            and not any(same_category(name, each.category) for each in self.lines)
            for name in self.agreement.categories
        )


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in words_of(text)}
