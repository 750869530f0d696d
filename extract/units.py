"""What a number counts, by the signs and words around it."""

import re
from dataclasses import replace
from decimal import Decimal

from .numerals import NUMERAL
from .patterns import any_case
from .quantity import FOREIGN, Quantity

_FOREIGN_CODES = "EUR|GBP|CAD|AUD|NZD|CHF|JPY|INR|SGD|HKD|MXN|ZAR|SEK|NOK|DKK|AED|CNY|RMB|BRL|PLN"
_FOREIGN_NAMES = "(?:yen|francs|pesos|rupees|kron(?:er|or|a|e)|rand|reais|yuan|renminbi|zlotys?|dirhams|shekels)"
_CURRENCY_BEFORE = any_case(
    rf"""(?: (?P<foreign> [€£¥₹] | \b(?-i:{_FOREIGN_CODES}) \s?\$? | \b(?:C|CA|CAN|CDN|A|AU|NZ|HK|MX|R|S)\$ )
           | (?:\bU\.?S\.?D?\s?)?\$ | \bUSD ) [ \t_*]{{0,6}} $"""
)
_MULTIPLIER_BEFORE = any_case(
    r"""(?: \b (?: multiplier | factor | multiple ) ["”]? (?: \s+ (?:of|is|means) | [a-z\s]{0,20} : )
          | multipl(?:y|ied|ying) (?: \s+ [\w'’]+ ){0,6} \s+ by | \b times | \b x | × ) \s* $"""
)
_DAYS_BEFORE = any_case(
    r"\b (?: net [\s-]{0,2} | (?: by | on | than | until | is | before | means | for ) \s day \s ) $"
)
_MONTHS_BEFORE = any_case(r"\b (?: through | until ) \s month \s $")
_OF_A_LONGER_TIME = any_case(r"\s+ of \s+ (?: the | each | every | this ) \s+ (?! invoice | receipt | date )")
_UNIT_AFTER = any_case(
    rf"""[\s_*-]{{0,40}} (?:
        (?P<percent> % | per\s?cent(?:um)?\b | pct\b | percentage\s+points?\b
                   | (?:(?:dollars|points|parts)\s+)? (?:on|in|for|per)\s+(?:the\s+|each\s+|every\s+)?hundred\b
                   | points (?= \s+ (?: over | above | on\s+top | of\s+(?:mark|percent) ) ) )
      | (?P<per_dollar> cents\s+(?:added\s+)?(?:on|in|for|per|to)\s+(?:the\s+|each\s+|every\s+)?dollar\b )
      | (?P<for_a_dollar> (?:for|per|on)\s+(?:the\s+|each\s+|every\s+)?(?:dollar\b|\$1(?:\.00)?(?!\.?,?\d)) )
      | (?P<times> times\b | [x×](?=\s) )
      | (?P<points> basis\s+points\b )
      | (?P<foreign> [€£] | euros?\b | pounds(?:\s+sterling)?\b
                   | (?:canadian|australian|singapore|new\s+zealand|hong\s+kong)\s+dollars?\b
                   | (?-i:{_FOREIGN_CODES})\b(?!\s+(?-i:[A-Z][a-z])) | (?:(?-i:[A-Z])\w+\s+){{0,2}} {_FOREIGN_NAMES}\b )
      | (?P<dollars> (?:and\s+(?:no|\d\d)/100(?:ths)?\s+|of\s+)? (?:U\.?S\.?\s+|United\s+States\s+)? dollars?\b
                   | USD\b | bucks\b )
      | (?: (?: (?P<working>business|working|work|banking|week(?=[\s-]?days))
               | calendar | consecutive | running | natural | clear | full | whole | further | more | additional
               | fiscal )
            [\s-]{{0,40}} ){{0,2}}
        (?P<span> days? | weeks? | wks? | months? | mos? | mths? | (?:year[\s-])? anniversary | years? | yrs?
                | hours? | hrs?
                | da [v'’/]{{1,2}} s )   # as a scan may have it
        (?![^\W_])
    )"""
)
_UNIT_IN_THE_LABEL = any_case(
    r"""(?: (?: ^ | [.\]] \s ) [^.:|\d]{0,70}? | \b (?: this \s+ many | number \s+ of ) \s+ )
        (?P<unit> \b (?: (?:business|working) \s+ )? (?: days | weeks | months | years | percent(?:age)? ) \b | % )
        [^.:|\d]{0,90}? (?: [:|\t] | \b (?: is | be | as ) ) [\s*]* $"""
)
_THOUSANDS_APART = any_case(r"\d [^\S\n\t] \d{3}")
_ENDS_THE_VALUE = any_case(r"[\s.*|]* $ | , \s (?: \w+ing | \w+ed | from ) \s")
_PERCENTAGE_BEFORE = any_case(r"\b percentage \s+ (?: \w+ \s+ )? (?: of | is | shall \s+ be ) \s+ $")
_AND_A_HALF = any_case(r"\s+ and \s+ a \s+ half \b")
_SPANS = {"d": "day", "w": "week", "m": "month", "y": "year", "h": "hour", "a": "year"}


def as_its_label_says(text: str, number: Quantity) -> Quantity | None:
    """As in "Days to pay: 20" and "Markup (%) | 5"."""
    label = _ENDS_THE_VALUE.match(text, number.end) and _UNIT_IN_THE_LABEL.search(text, 0, number.start)
    if not label or NUMERAL.search(text, max(0, label.start("unit") - 12), label.start("unit")):
        return None
    typed = with_unit_after(f" {label['unit'].removesuffix('age')}", replace(number, start=0, end=0))
    return replace(typed, start=number.start, end=number.end)


def with_units(text: str, value: Decimal | None, start: int, end: int) -> Quantity:
    quantity = Quantity("number", value, start, end)
    if currency := _CURRENCY_BEFORE.search(text, max(0, start - 10), start):
        quantity = Quantity("amount", value, currency.start(), end, trouble=FOREIGN if currency["foreign"] else None)
    elif _DAYS_BEFORE.search(text, max(0, start - 12), start) and not _OF_A_LONGER_TIME.match(text, end):
        quantity = Quantity("period", value, start, end, "day")
    elif _MONTHS_BEFORE.search(text, max(0, start - 16), start) and not _OF_A_LONGER_TIME.match(text, end):
        quantity = Quantity("period", value, start, end, "month")
    quantity = with_unit_after(text, quantity)
    if quantity.kind == "number" and _MULTIPLIER_BEFORE.search(text, max(0, start - 60), start):
        return _as_multiplier(quantity) or quantity
    if quantity.kind == "number" and _PERCENTAGE_BEFORE.search(text, max(0, start - 40), start):
        return replace(quantity, kind="percent")
    return quantity


def _as_multiplier(number: Quantity) -> Quantity | None:
    """ "1.08 times" is the percentage that it adds."""
    if number.value is None or not 1 <= number.value < 2:
        return None
    return replace(number, kind="percent", value=(number.value - 1) * 100)


def with_unit_after(text: str, quantity: Quantity) -> Quantity:
    # The words of "ten (10) days" may be lost, at the foot of a page or in a scan.
    bracketed = text[quantity.start - 1 : quantity.start] in ("(", "{") and text.startswith(") d", quantity.end)
    unit = _UNIT_AFTER.match(text, quantity.end + bracketed)
    if not unit or "\n\n" in unit[0]:
        return quantity
    if unit["foreign"] or unit["dollars"]:
        split = _THOUSANDS_APART.fullmatch(text, max(0, quantity.start - 2), quantity.end)
        trouble = FOREIGN if unit["foreign"] else "may have its thousands set apart" if split else quantity.trouble
        return replace(quantity, kind="amount", end=unit.end(), trouble=trouble)
    if unit["for_a_dollar"]:
        return _as_multiplier(replace(quantity, end=unit.end())) or quantity
    if quantity.kind == "amount":
        return quantity
    if unit["span"]:
        # Across a column gap, or in the singular after a price, the word is the unit of a rate.
        if re.match(r"\t| {3}", unit[0]):
            return quantity
        span = _SPANS[unit["span"][0].lower()]
        return replace(
            quantity,
            kind="period",
            end=unit.end(),
            unit=f"working {span}" if unit["working"] and span == "day" else span,
        )
    if unit["times"]:
        return _as_multiplier(replace(quantity, end=unit.end())) or quantity
    return _as_percent(text, quantity, unit)


def _as_percent(text: str, number: Quantity, unit: re.Match[str]) -> Quantity:
    value, half = number.value, _AND_A_HALF.match(text, unit.end())
    if value is not None:
        value = value / 100 if unit["points"] else value - 100 if unit["per_dollar"] and value >= 100 else value
        value += Decimal("0.5") if half else 0
    return replace(number, kind="percent", value=value, end=(half or unit).end(), unit=None)
