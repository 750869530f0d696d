"""Every rate line of an agreement, and every price that those lines leave unexplained."""

from collections.abc import Iterator, Sequence
from functools import reduce

from ...standards import Term
from ...standards.names import same_category, same_word
from ...standards.reading import rate_lines
from ..agreement import Agreement
from ..numerals import NUMERAL, value_of
from ..statements import Statement, worded
from .in_force import rates_in_force
from .labour import LARGEST_HOURLY_RATE, SMALLEST_RATE, Labour
from .mentions import Mention, Standing, open_signs
from .rate_prose import LONGEST_LIST_ITEM, rates_in_prose
from .rate_rows import is_table_row, rates_in_row
from .rate_units import OF_TIME, unit_in


def rate_mentions(agreement: Agreement, term: Term) -> list[Mention]:
    labour = Labour(agreement, term)
    found: list[Mention] = []
    for statement in agreement.statements.values():
        if statement.passage.kind != "heading":
            found += (rates_in_row if is_table_row(statement.passage) else rates_in_prose)(labour, statement)
            found += open_signs(agreement, term, statement)
    return rates_in_force(agreement, term, [*_without_other_things(found), *_passed_over(agreement, found)])


def _without_other_things(mentions: Sequence[Mention]) -> Iterator[Mention]:
    """Where people are priced by the hour, an unknown thing priced by the day or month is not a person."""
    units = {each.unit for each in mentions if each.standing == Standing.CLEAR and each.figure} or {"day"}
    for mention in mentions:
        unknown = mention.unit and mention.standing < Standing.CLEAR
        yield mention.at_most(Standing.UNRELATED) if unknown and mention.unit not in {*units, "hour"} else mention


def _passed_over(agreement: Agreement, found: Sequence[Mention]) -> Iterator[Mention]:
    """A category of the prime's that stands beside a price, and that no line accounts for."""
    read = {line.category for mention in found if mention.is_live for line in rate_lines(mention.value)}
    missing = [name for name in agreement.categories if not any(same_category(name, each) for each in read)]
    unread = [worded(name)[0].split() for name in missing]
    accounted = sorted((worded(name)[0] for name in read), key=len, reverse=True)
    troubled = {mention.passage.number for mention in found if mention.trouble}
    for number, statement in agreement.statements.items() if unread else ():
        if number not in troubled and _has_a_price(statement):
            words = reduce(lambda text, name: text.replace(name, "; "), accounted, statement.wording).split()
            if any(_stands_in(words, name) for name in unread):
                yield Mention([], statement, Standing.POSSIBLE)


def _stands_in(words: Sequence[str], name: Sequence[str]) -> bool:
    starts = range(len(words) - len(name) + 1)
    return any(all(map(same_word, name, words[at : at + len(name)])) for at in starts)


def _has_a_price(statement: Statement) -> bool:
    """In a list, or beside a unit of time, a number with no currency may be one, in digits or in words."""
    passage = statement.passage
    listed = len(passage.text) < LONGEST_LIST_ITEM or passage.kind == "row"
    kinds = ("amount", "number") if listed else ("amount",)
    prices = [figure.quantity.value or 0 for figure in statement.figures if figure.quantity.kind in kinds]
    if unit_in(passage.text) in OF_TIME:
        prices += [value_of(numeral) for numeral in NUMERAL.finditer(statement.wording)]
    return any(SMALLEST_RATE <= price < 10 * LARGEST_HOURLY_RATE for price in prices)
