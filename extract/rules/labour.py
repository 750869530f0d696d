"""Whether a priced thing is a person, and the rate line that its price then makes."""

import re
from functools import cached_property
from itertools import islice

from ...standards import RateLine, Term
from ...standards.names import same_category
from ...standards.reading import RateUnit
from ..agreement import Agreement
from ..patterns import any_case
from ..quantity import BLANK
from ..statements import Figure, Statement, worded
from ..tables import cells_of
from .mentions import Mention, Standing
from .rate_units import OF_TIME, unit_in
from .roles import last_cue

LARGEST_HOURLY_RATE = 2000
SMALLEST_RATE = 10
NOT_LABOUR = "not a labour rate"

_LARGEST_ALLOWANCE = 150
_USUAL_HOURLY_LIMIT = 500
_PER_DIEM = any_case(r"per \s diem")
_WITHOUT = any_case(r"\b (?: without | no | excluding | less ) \b")
_POINTS_DOWN = any_case(
    r"\b (?: figures? | numbers | rates? | prices? | charges? | amounts? ) \s+ (?:\w+\s+)? below \b"
)
_NAMES_A_UNIT_OF_PRICE = any_case(
    r"""(?: \b per \s+ (?:[\w-]+\s+)? | \b (?: by \s+ the | dollars \s+ an? ) \s+ | / \s? ) (?: hour | hr | day ) \b
      | \b (?: hourly | daily | day ) \s+ (?: rate | fee | charge )"""
)
_LONGEST_CAPTION = 60
_LONGEST_LIST = 20  # passages
_KIND_OF_RATE = re.compile(r"\b(hourly|daily|day|weekly|monthly) (?:\w+ )?(?:rate|fee|charge)")


class Labour:
    def __init__(self, agreement: Agreement, term: Term) -> None:
        self.agreement = agreement
        self.cues = term.cues

    def is_known(self, category: str) -> bool:
        return any(same_category(category, name) for name in self.agreement.categories)

    def is_labour(self, category: str) -> bool | None:
        """None where no cue knows the thing."""
        if self.is_known(category):
            return True
        wording = worded(_WITHOUT.split(category)[0])[0]
        verdicts = [last_cue(role, self.cues, wording) for role in self.cues.roles.values()]
        return False if False in verdicts else None if None in verdicts else True

    def is_another_charge(self, text: str) -> bool:
        return self.cues.found(self.cues.not_about, worded(text)[0])

    def without_per_diem(self, text: str, figure: Figure) -> str:
        """For a known category's only price. That is its rate, unless it is small enough to be an allowance."""
        return _PER_DIEM.sub("", text) if (figure.quantity.value or 0) > _LARGEST_ALLOWANCE else text

    def mention(
        self, statement: Statement, figure: Figure, category: str, labour: bool | None, written: str | None
    ) -> Mention:
        """Its value is a list of one line, or empty where no category could be read. `written` is the price's unit."""
        quantity = figure.quantity
        may_be_labour = labour or (labour is None and self._is_in_a_table_of_rates(statement))
        written = written or self.unit_around(statement) or (self._only_unit if may_be_labour else None)
        unit = OF_TIME.get(written or "")
        if written is None and may_be_labour and _USUAL_HOURLY_LIMIT < (quantity.value or 0) < LARGEST_HOURLY_RATE:
            return Mention([], statement, Standing.POSSIBLE, figure)
        if written is None and may_be_labour and (quantity.value or 0) <= _USUAL_HOURLY_LIMIT:
            unit = "hour"  # of all units, the one that cannot hide a breach
        if unit is None or (unit in ("hour", "day") and (quantity.value or 0) >= 10 * LARGEST_HOURLY_RATE):
            return Mention([], statement, Standing.UNRELATED, figure)
        standing = Standing.CLEAR if labour else Standing.LIKELY if category else Standing.POSSIBLE
        if quantity.trouble or quantity.value is None:
            return Mention([], statement, standing, figure, f"the figure {quantity.trouble or BLANK}", unit=unit)
        lines = [RateLine(category=category, rate_usd=quantity.value, unit=unit)] if category else []
        return Mention(lines, statement, standing, figure, unit=unit)

    def unit_around(self, statement: Statement) -> str | None:
        """That which a lead-in or heading gives for the prices under it."""
        for above in (*self.agreement.context(statement), *self._pointing_down(statement)):
            priced = any(figure.quantity.kind == "amount" for figure in above.figures)
            text = above.passage.text.rstrip("* ")
            unit = None if priced else unit_in(text)
            is_a_caption = len(text) < _LONGEST_CAPTION and _NAMES_A_UNIT_OF_PRICE.search(text)
            leads_in = text.endswith(":") or is_a_caption or _POINTS_DOWN.search(text)
            if unit in OF_TIME and (leads_in or self.cues.found(self.cues.about, above.wording)):
                return unit
        return None

    def _is_in_a_table_of_rates(self, statement: Statement) -> bool:
        """Whether it is a row, and that above or below it names a category of the prime's."""
        number, passages = statement.passage.number, self.agreement.passages
        rows = [each for each in passages[max(0, number - 1) : number + 2] if each.kind == "row"]
        return statement.passage.kind == "row" and any(self.is_known(c.text) for row in rows for c in cells_of(row))

    def _pointing_down(self, statement: Statement) -> list[Statement]:
        """The sentence just above a list of prices, if it speaks of what is below."""
        number, statements = statement.passage.number, self.agreement.statements
        earlier = (statements[at] for at in range(number - 1, number - _LONGEST_LIST, -1) if at in statements)
        unpriced = (each for each in earlier if all(figure.quantity.kind != "amount" for figure in each.figures))
        return [each for each in islice(unpriced, 2) if _POINTS_DOWN.search(each.passage.text)]

    @cached_property
    def _only_unit(self) -> RateUnit | None:
        """Where the agreement speaks of one kind of rate alone, such as "the daily rates"."""
        words = (word for each in self.agreement.statements.values() for word in _KIND_OF_RATE.findall(each.wording))
        units: set[RateUnit] = {OF_TIME[word] for word in words}
        return units.pop() if len(units) == 1 else None
