"""Rate lines in the rows of a table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from ..passages import Passage
from ..patterns import any_case, exact_case
from ..quantity import FOREIGN
from ..statements import Figure, Statement
from ..tables import Cell, cells_of
from .labour import NOT_LABOUR, Labour
from .mentions import Mention
from .rate_units import OF_TIME, PER_UNIT, unit_in

_COUNT_COLUMN = any_case(
    r"""\b (?: qty | quantity | hours | hrs | days | item | line | no | code | clin | total | extended | extension
             | subtotal | budget | fte | years \s+ of ) \b"""
)
_PRICE_COLUMN = any_case(
    r"""[$€£] | \b (?: rate | price | charge | fee | usd | hourly | daily | per \s+ (?:hour|day) | straight | regular
                     | (?:base|option) \s+ year | year \s+ \d )"""
)
_RATE_COLUMN = any_case(r"\b rates? \b")
_PART_OR_SUM = any_case(r"^ (?: amount | (?:direct\s+)? salary | indirect | overhead | fringe | fee | profit ) $")
_FOREIGN_COLUMN = exact_case(r"[€£] | \b (?: EUR | GBP | CAD | AUD | CHF | [Ee]uros? | [Cc]anadian | [Ss]terling ) \b")
_HAS_A_PRICE = exact_case(r"[$€£] \s* \d")
_OPENS_WITH_ITS_PRICE = exact_case(r"\W* (?:\w+\s+)? \W* (?:[A-Z]{2,3}\s?)? [$€£]")
_NOT_OF_THE_NAME = exact_case(
    r"""\s* \( [^()]* \)? \s* $                                                  # a remark
      | ^\W* (?: \(? (?: [a-z0-9]{1,4} | [A-Z] ) [.)] \s+ | (?: \d+ (?:\.\d+)+ | 0\d+ ) \s+   # a number
              | [^_]* _{2,} )?                                                   # a form's label
      | , \s+ (?: hourly | daily | each | (?: per | by \s+ the ) \s+ \w+ ) \s* $
      | _+ $ | [\s:*–—-]+ $"""
)
_YEAR_COLUMN = any_case(r"\b (?: year | yr | base | option | [cfp]?y \s? \d ) \b")
_FIRST_YEAR = any_case(r"\b (?: base | first | 1st | (?<!option\s) (?: year | yr\.? | [cp]?y ) \s? (?: 1 | one ) ) \b")
_LONGEST_PRICE_CELL = 60


def is_table_row(passage: Passage) -> bool:
    """As against a sentence that merely has a wide gap in it."""
    if passage.kind != "row":
        return False
    priced = [cell.text for cell in cells_of(passage) if _HAS_A_PRICE.search(cell.text)]
    return all(_OPENS_WITH_ITS_PRICE.match(text) and len(text) < _LONGEST_PRICE_CELL for text in priced)


def rates_in_row(labour: Labour, statement: Statement) -> Iterator[Mention]:
    header = labour.agreement.headers.get(statement.passage.number)
    cells = cells_of(statement.passage, header)
    ends_in_a_unit = len(cells) == 3 and unit_in(cells[2].text) in OF_TIME and not _HAS_A_PRICE.search(cells[2].text)
    has_a_unit = ends_in_a_unit and labour.is_known(_bare(cells[0].text))
    in_price_list = has_a_unit or (len(cells) == 2 and labour.unit_around(statement) is not None)
    priced = [(cell, f) for cell in cells for f in statement.figures if _is_price(cell, f, in_price_list)]
    if any(_RATE_COLUMN.search(cell.heading) and not _PART_OR_SUM.search(cell.heading) for cell, _ in priced):
        priced = [(cell, figure) for cell, figure in priced if not _PART_OR_SUM.search(cell.heading)]
    unpriced = [cell for cell in cells if all(cell is not each for each, _ in priced)]
    names = [cell for cell in unpriced if re.search(r"[^\W\d_]{2}", cell.text) and not PER_UNIT.fullmatch(cell.text)]
    if not priced or not names:
        return
    if all(labour.is_known(_bare(cell.heading)) for cell, _ in priced):  # a table with its categories across the top
        unit = next(filter(None, (unit_in(cell.text) for cell in unpriced)), None)
        for cell, figure in priced:
            mention = labour.mention(statement, figure, _bare(cell.heading), True, unit_in(cell.text) or unit)
            yield mention.refuted(NOT_LABOUR) if labour.is_another_charge(names[0].text) else mention
        return
    name = max(names, key=lambda cell: [None, False, True].index(labour.is_labour(_bare(cell.text))))
    category, is_labour = _bare(name.text), _is_labour(labour, name, names, header)
    alone = len(priced) == 1 and labour.is_known(category)
    said = [
        (figure, labour.without_per_diem(_said_of(cell, figure), figure) if alone else _said_of(cell, figure))
        for cell, figure in priced
    ]
    plain = [figure for figure, words in said if not labour.is_another_charge(words)]
    later = _later_years([(cell, figure) for cell, figure in priced if figure in plain]) if is_labour else ()
    for cell, figure in priced:
        others = [each.text for each in unpriced if each is not name]
        places = [cell.text, *others, cell.heading, name.text, header.text if header else ""]
        unit = next(filter(None, map(unit_in, places)), None)
        mention = labour.mention(statement, figure, category, is_labour, unit)
        if is_labour is False or figure not in plain or cell.text.startswith(("+", "add ")):
            yield mention.refuted(NOT_LABOUR)
        elif _FOREIGN_COLUMN.search(cell.heading):
            yield replace(mention, value=[], trouble=f"the figure {FOREIGN}")
        elif figure is plain[0]:
            yield replace(mention, later=later)
        elif figure.quantity.value != plain[0].quantity.value and not later:
            yield replace(mention, value=[], trouble=f'"{category}" has more than one rate')


def _later_years(priced: Sequence[tuple[Cell, Figure]]) -> tuple[Decimal, ...]:
    """The prices after that of the first year, where they differ and each has a year for its column."""
    prices = [f.quantity.value for cell, f in priced if f.quantity.value and _YEAR_COLUMN.search(cell.heading)]
    units = {unit_in(_YEAR_COLUMN.sub("", f"{cell.text} {cell.heading}")) for cell, _ in priced}
    is_plain = len(prices) == len(priced) and len(units) == 1 and not any(f.quantity.trouble for _, f in priced)
    return tuple(prices[1:]) if is_plain and len(set(prices)) > 1 and _FIRST_YEAR.search(priced[0][0].heading) else ()


def _is_labour(labour: Labour, name: Cell, names: Sequence[Cell], header: Passage | None) -> bool | None:
    """The name decides; then a remark on it, such as "(equipment only)"; then the heading of the first column."""
    category = _bare(name.text)
    remarks = " ".join(" ".join(cell.text for cell in names).split())
    if labour.is_another_charge(remarks.replace(category, "") if labour.is_known(category) else remarks):
        return False
    if (verdict := labour.is_labour(category)) is not None:
        return verdict
    others = [name.text, cells_of(header)[0].text if header else ""]
    return False if any(labour.is_labour(text) is False for text in others) else None


def _is_price(cell: Cell, figure: Figure, in_price_list: bool) -> bool:
    quantity = figure.quantity
    if not cell.start <= quantity.start < cell.end:
        return False
    if _COUNT_COLUMN.search(cell.heading) and not _PRICE_COLUMN.search(cell.heading):
        return False
    if quantity.kind != "number":
        return quantity.kind == "amount"
    rest = cell.text[: quantity.start - cell.start] + cell.text[quantity.end - cell.start :]
    alone = cell.start > 0 and not re.search(r"\w", PER_UNIT.sub("", rest))
    has_cents = re.search(r"\d\.\d\d$", cell.text)
    return alone and bool(in_price_list or has_cents or _PRICE_COLUMN.search(cell.heading) or PER_UNIT.search(rest))


def _said_of(cell: Cell, figure: Figure) -> str:
    return f"{cell.heading} {cell.text[figure.quantity.start - cell.start : figure.segment[1] - cell.start]}"


def _bare(cell: str) -> str:
    return " ".join(_NOT_OF_THE_NAME.sub("", cell).split()) or cell
