"""Every amount, percentage and period in a text, with its position."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from .numerals import NUMERAL, is_ordinal, value_of
from .patterns import any_case
from .quantity import BLANK, Quantity
from .units import as_its_label_says, with_unit_after, with_units

_OPENING = any_case(r"\s{0,40}[(\[]\s?(?:(?:U\.?S\.?D?\s?)?\$|USD|[€£])?\s?")
_CLOSING = any_case(r"\s?[)\]]")
_CENTS = any_case(r"\s+ and \s+ (?P<count> [\w-]+ ) \s+ cents \b")
_RANGE = any_case(r"\s?[-–]\s?|\s+(?:to|or|and)\s+")
_BLANK = any_case(
    r"""\[ [\s_*.•●x?…-]{0,40} \]
      | \[ \s* (?: insert | amount | number | enter | fill | redacted | omitted | TB[DC] | \# ) [^\]]{0,60} \]
      | (?<![^\W_]) (?<![_.]) _{2,60} (?![\w$]) | \*{3,10} (?= \s? (?:%|days|per) ) | (?<=\$) [*x]{2,10}
      | \{{1,2} [a-z_ ]{3,40} \}{1,2} | <{1,2} [a-z_ ]{3,40} >{1,2}
      | \bTB[DCA]\b | \b to \s+ be \s+ (?: determined | confirmed | advised | inserted | agreed | negotiated ) \b"""
)
_ONE_UNCOUNTED = any_case(
    r"""\b (?: half \s+ an? \s+ (?P<halved> month | year | decade ) \b
             | an? \s+ (?: (?: full | calendar | clear ) \s+ )? (?P<named> week | month | year | fortnight | decade )
               (?! \s+ and \s+ a \s+ half )
               (?= ['’]s\b
                 | \s+ (?:of\s+)? (?: notice | after | from | following | beyond | past | ahead | before
                                  | in \s+ advance | between ) )
             | (?: (?<=within\s) | (?<=inside\s) | (?<=longer\sthan\s) | (?<=later\sthan\s)
                 | (?<=notice\sof\s) (?= a \s+ \w+ [.;] ) | (?: (?<=have\s) | (?<=has\s) ) (?= a \s+ \w+ \s+ to \s ) )
               a \s+ (?P<limit> week | month | year ) \b (?! \s+ and \s+ a \b )
             | (?: a | one | the \s+ (?:following|next) ) \s+
               (?P<rare> fortnight | decade | year \s+ and \s+ a \s+ half ) \b
             | (?:a|one) [\s-] (?P<share> fifth | eighth | tenth | twentieth )
               (?= \s* (?: [.,;)] | $ )
                 | \s+ (?: added | above | again | as \s+ much | over | more | on | for | to | and | part
                         | of \s+ \w+ \s+ (?: cost | price | sum | amount ) ) \b )
           )"""
)
_AND_SO_MANY = any_case(r",? \s+ (?: and | plus ) \s+ | ,? \s")
_UNIT_UNSAID_BEFORE = any_case(
    r"""(?: \b (?: (?:up)?on | for | within | only | read | just | (?: give | owe ) s? (?: \s+ \w+ )? )
          | (?: ed | cut ) \s+ to ) \s+ $"""
)
_FOR_EVERY = any_case(
    r"""\b (?: each | every | spends? ) \s+
        (?: (?P<hundred> \$100 (?![\d,]\d) | (?:100|hundred) \s+ dollars ) | dollar \b | \$1 (?:\.00)? (?![.,]?\d) )"""
)
_UNIT_UNSAID_AFTER = any_case(r"\s* (?: [,;] (?!\d) | \. (?!\w) | $ )")
_COUNTED_FROM = any_case(r"\s+ (?: after | following ) \b")
_A_DAY_WITHIN = any_case(r"\b (?: day (?:\s\d+)? | end | close | \d+th ) \s+ of \s+ the \s+ $")
_DAY_OF_MONTH = any_case(
    r"""\s+ of \s+ (?: (?: the | each | every | that | a ) \s+ (?:\w+\s+){0,2} month
                     | (?: january | february | march | april | may | june | july | august | september | october
                         | november | december ) \b )"""
)

_PARTS_OF: dict[str | None, tuple[str, int]] = {"year": ("month", 12), "week": ("day", 7)}


def find_quantities(text: str) -> list[Quantity]:
    """In the order of the text. A restatement, as in "ten (10) days", is part of the one quantity."""
    found = sorted([*_numbers(text), *_blanks(text), *_uncounted(text)], key=lambda quantity: quantity.start)
    quantities: list[Quantity] = []
    for quantity in found:
        last = quantities[-1] if quantities else None
        if last and quantity.start < last.end:
            continue
        if last and _is_range(text, last, quantity):
            quantities[-1] = replace(quantity, start=last.start, trouble="is a range")
        elif last and (whole := _compound(text, last, quantity)):
            quantities[-1] = whole
        else:
            quantities.append(quantity)
    return quantities


def _numbers(text: str) -> Iterator[Quantity]:
    at, last = 0, None
    while numeral := NUMERAL.search(text, at):
        quantity = _restated(text, with_units(text, value_of(numeral), numeral.start(), numeral.end()))
        at = quantity.end
        if is_ordinal(numeral) and not _counts_a_period(text, quantity):
            at = numeral.end() if quantity.kind == "percent" else at  # "a tenth (10%)"
            continue
        in_a_word = text[quantity.start - 1 : quantity.start].isalpha() or text[at : at + 1].isalpha()
        written_large = "," in numeral[0] or numeral["scale"] or not numeral["digits"]
        if quantity.kind in ("amount", "number") and (added := _added_to_a_base(text, quantity)):
            yield added
        elif quantity.kind != "number":
            yield (last := quantity)
        elif in_a_word:
            continue
        elif written_large and (quantity.value or 0) >= 100_000:
            yield replace(quantity, kind="amount")
        elif last and _leaves_its_unit_unsaid(text, quantity, last):
            yield replace(quantity, kind="period", unit=last.unit)
        elif labelled := as_its_label_says(text, quantity):
            yield labelled
        elif numeral["digits"]:
            yield quantity


def _added_to_a_base(text: str, figure: Quantity) -> Quantity | None:
    """ "For every $100 spent, bill $108" adds 8%, and so does $1.08 for every dollar."""
    if figure.value is None or not (100 < figure.value < 150 or (figure.kind == "amount" and 1 < figure.value < 1.5)):
        return None
    base = _FOR_EVERY.search(text, max(0, figure.start - 150), figure.end + 40)
    percent = base and figure.value * (1 if base["hundred"] else 100) - 100
    return replace(figure, kind="percent", value=percent) if percent and 0 < percent < 50 else None


def _leaves_its_unit_unsaid(text: str, number: Quantity, last: Quantity) -> bool:
    """As the second figure does in "on sixty days' notice, or on ten"."""
    led_in = _UNIT_UNSAID_BEFORE.search(text, max(0, number.start - 12), number.start)
    plausible = last.kind == "period" and 1 < (number.value or 0) < 400
    return bool(plausible and led_in and _UNIT_UNSAID_AFTER.match(text, number.end))


def _compound(text: str, large: Quantity, small: Quantity) -> Quantity | None:
    """ "Two years and three months" is one period."""
    unit, count = _PARTS_OF.get(large.unit, ("", 0))
    if small.unit != unit or not large.value or not small.value or small.value >= count:
        return None
    if not _AND_SO_MANY.fullmatch(text, large.end, small.start) or "respectively" in text[small.end : small.end + 20]:
        return None
    whole = large.value * count + small.value
    return replace(small, value=whole, start=large.start, trouble=large.trouble or small.trouble)


def _counts_a_period(text: str, ordinal: Quantity) -> bool:
    """ "The 35th day after" and "the third anniversary" are periods; "the first year" and "the 10th day of" are not."""
    if ordinal.unit in ("week", "month", "year") and _COUNTED_FROM.match(text, ordinal.end):
        # The end of the third month after is up to a month later than three months are. Over years, that is little.
        is_vague = _A_DAY_WITHIN.search(text, max(0, ordinal.start - 15), ordinal.start)
        return ordinal.value != 1 and not (is_vague and ordinal.unit != "year" and (ordinal.value or 0) < 12)
    if ordinal.unit == "year":
        return text[: ordinal.end][-11:].lower() == "anniversary"
    return ordinal.unit in ("day", "working day") and ordinal.value != 1 and not _DAY_OF_MONTH.match(text, ordinal.end)


def _restated(text: str, first: Quantity) -> Quantity:
    cents = _CENTS.match(text, first.end) if first.kind == "amount" else None
    opening = _OPENING.match(text, cents.end() if cents else first.end)
    numeral = opening and NUMERAL.match(text, opening.end())
    if not numeral:
        return _with_cents(first, cents) if cents else first
    within = text[: text.find(")", numeral.end()) + 1] or text
    second = with_units(within, value_of(numeral), numeral.start(), numeral.end())
    closing = _CLOSING.match(text, second.end)
    both_in_digits = numeral["digits"] and any(letter.isdigit() for letter in text[first.start : first.end])
    unlike = "number" not in (first.kind, second.kind) and (first.kind, first.unit) != (second.kind, second.unit)
    if not closing or both_in_digits or unlike:
        return first
    typed = second if first.kind == "number" else first
    trouble = first.trouble or second.trouble
    if first.value != second.value and not cents:
        trouble = "has words and figures that differ"
    whole = Quantity(typed.kind, second.value, first.start, closing.end(), typed.unit, trouble)
    return with_unit_after(text, whole)


def _with_cents(dollars: Quantity, cents: re.Match[str]) -> Quantity:
    count = NUMERAL.fullmatch(cents["count"])
    if not count or dollars.value is None:
        return dollars
    return replace(dollars, value=dollars.value + value_of(count) / 100, end=cents.end())


def _blanks(text: str) -> Iterator[Quantity]:
    for blank in _BLANK.finditer(text):
        if blank[0].strip("[] ").lower() != "x":  # a ticked box
            quantity = with_units(text, None, blank.start(), blank.end())
            yield replace(quantity, trouble=BLANK)


def _uncounted(text: str) -> Iterator[Quantity]:
    for found in _ONE_UNCOUNTED.finditer(text):
        if found["share"]:
            parts = {"fifth": 5, "eighth": 8, "tenth": 10, "twentieth": 20}[found["share"].lower()]
            yield Quantity("percent", Decimal(100) / parts, found.start(), found.end())
            continue
        word = (found["named"] or found["limit"] or found["rare"] or found["halved"]).lower()
        count, unit = {"fortnight": (2, "week"), "decade": (10, "year"), "year and a half": (18, "month")}.get(
            " ".join(word.split()), (1, word)
        )
        yield Quantity("period", Decimal(count) / (2 if found["halved"] else 1), found.start(), found.end(), unit)


def _is_range(text: str, low: Quantity, high: Quantity) -> bool:
    link = _RANGE.fullmatch(text, low.end, high.start)
    if not link or low.value is None or high.value is None or low.value >= high.value or high.kind == "number":
        return False
    before = text[max(0, low.start - 12) : low.start].lower().split()[-1:]
    word = link[0].strip().lower()
    if word == "and":
        return before == ["between"]
    if word == "to" and before == ["from"]:  # as often a change as a range
        return False
    if low.kind == "number":  # "Engineer 2 - $150" and "Section 4 to 45 days" are no ranges
        return high.kind != "amount" and before not in (["section"], ["clause"], ["article"], ["paragraph"], ["year"])
    return low.kind == high.kind
