from decimal import Decimal

import pytest
from flowdown.extract.quantities import find_quantities
from flowdown.extract.quantity import BLANK, FOREIGN
from hypothesis import given, settings
from hypothesis import strategies as st

ONES = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]


def spelt(number):
    for size, word in ((10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if number >= size:
            return f"{spelt(number // size)} {word}" + (f" {spelt(number % size)}" if number % size else "")
    return ONES[number] if number < 20 else TENS[number // 10] + (f"-{ONES[number % 10]}" if number % 10 else "")


def only(text):
    (quantity,) = find_quantities(text)
    return quantity


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("$2M", "amount", "2000000"),
        ("USD 1.5 million", "amount", "1500000"),
        ("$750k", "amount", "750000"),
        ("half a million dollars", "amount", "500000"),
        ("Three Million Dollars ($3,000,000.00)", "amount", "3000000"),
        ("$ 96.25", "amount", "96.25"),
        ("2½%", "percent", "2.5"),
        ("3 1/4 per cent", "percent", "3.25"),
        ("two and one-half percent (2.5%)", "percent", "2.5"),
        ("four point five percent", "percent", "4.5"),
        ("275 basis points", "percent", "2.75"),
        ("1.12 times", "percent", "12"),
        ("a factor of 4%", "percent", "4"),
        ("$1.07 for each dollar", "percent", "7"),
        ("a twentieth added", "percent", "5"),
        ("three million", "amount", "3000000"),
        ("____45 days____", "period", "45"),
        ("net-75", "period", "75"),
        ("the 35th day", "period", "35"),
        ("the twenty-fourth day", "period", "24"),
        ("a quarter of a million dollars", "amount", "250000"),
        ("three-quarters of a million dollars", "amount", "750000"),
        ("a million and a half dollars", "amount", "1500000"),
        ("Four Millions of Dollars", "amount", "4000000"),
        ("3 000 000 USD", "amount", "3000000"),
        ("USD 1.750.000", "amount", "1750000"),
        ("ninety dollars and fifty cents", "amount", "90.50"),
        ("3,2 %", "percent", "3.2"),
        ("one half of one percent", "percent", "0.5"),
        ("three percent and a half", "percent", "3.5"),
        ("109 cents on the dollar", "percent", "9"),
        ("multiply last year's price by 1.045", "percent", "4.5"),
        ("four-and-a-half percent", "percent", "4.5"),
        ("two parts in the hundred", "percent", "2"),
        ("one-and-twenty days", "period", "21"),
        ("a full million dollars", "amount", "1000000"),
        ("a further tenth (10%)", "percent", "10"),
        ("on or before day 45", "period", "45"),
        ("Days to pay | Fifty-five, starting on receipt", "period", "55"),
        ("Markup (%) | 5", "percent", "5"),
    ],
)
def test_figure_is_read_however_it_is_written(text, kind, value):
    quantity = only(text)
    assert (quantity.kind, quantity.value, quantity.trouble) == (kind, Decimal(value), None)


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    [
        ("three weeks", "days", 21),
        ("two calendar months", "days", 60),
        ("eleven (11) business days", "days", 16),
        ("15 working days", "days", 21),
        ("36 hours", "days", 2),
        ("a fortnight", "days", 14),
        ("six (6) years", "months", 72),
        ("two and a half years", "months", 30),
        ("the fifth anniversary", "months", 60),
        ("four years and two months", "months", 50),
        ("two weeks plus three days", "days", 17),
        ("within a month", "days", 30),
        ("1,095 days", "months", 36),
        ("100 days", "months", 3),
        ("half a decade", "months", 60),
        ("half a year", "months", 6),
        ("a dozen days", "days", 12),
        ("three score days", "days", 60),
        ("Notice in business days: 10", "days", 14),
        ("Records kept (years): 4", "months", 48),
    ],
)
def test_code_converts_periods(text, unit, value):
    assert only(text).converted(unit) == value


@pytest.mark.parametrize(
    ("text", "trouble"),
    [
        ("€900,000", FOREIGN),
        ("CAD 1,000,000", FOREIGN),
        ("80 pounds sterling", FOREIGN),
        ("____ days", BLANK),
        ("$[insert amount]", BLANK),
        ("sixty (90) days", "has words and figures that differ"),
        ("30 to 60 days", "is a range"),
        ("between 2% and 5%", "is a range"),
    ],
)
def test_figure_that_cannot_be_taken_says_why(text, trouble):
    assert only(text).trouble == trouble


def test_price_with_a_space_in_it_is_not_read_as_its_last_digits():
    assert find_quantities("1 400 dollars")[-1].trouble == "may have its thousands set apart"


@pytest.mark.parametrize(("text", "value"), [("the first six months", 6), ("two ten-day periods", 10)])
def test_number_words_side_by_side_are_no_sum(text, value):
    assert [each.value for each in find_quantities(text) if each.kind == "period"] == [value]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("on eight weeks' notice, and the other on three.", [56, 21]),
        ("30 days for one, and for two of the rest", [30]),
        ("two weeks and three days, respectively", [14, 3]),
    ],
)
def test_period_takes_the_unit_of_the_one_before_only_where_it_ends_the_phrase(text, days):
    assert [each.converted("days") for each in find_quantities(text)] == days


@pytest.mark.parametrize(
    "text",
    [
        "in the first year",
        "a fifth visit",
        "on the 10th day of each month",
        "the third day of March",
        "someone, often",
        "Form W2A",
    ],
)
def test_words_that_only_look_like_figures_are_none(text):
    assert [each for each in find_quantities(text) if each.kind != "number"] == []


@settings(max_examples=150)
@given(
    st.integers(1, 99_999_999),
    st.sampled_from(["{digits} {unit}", "{words} {unit}", "{words} ({digits}) {unit}", "{digits} ({words}) {unit}"]),
    st.sampled_from([("days", "period"), ("percent", "percent"), ("dollars", "amount")]),
    st.sampled_from([str, str.upper, str.title]),
)
def test_any_number_comes_back_with_its_position(number, form, unit, letter_case):
    written = letter_case(form.format(digits=f"{number:,}", words=spelt(number), unit=unit[0]))
    text = f"It comes to {written}, all told."
    quantity = only(text)
    assert (quantity.kind, quantity.value, quantity.trouble) == (unit[1], number, None)
    assert text[quantity.start : quantity.end] == written


@given(st.lists(st.sampled_from([*"$%()[]_-,./ \n0159½", "days", "one", "million", "to", "net", "half"]), max_size=25))
def test_quantities_of_any_text_are_in_order_and_apart(pieces):
    text = "".join(pieces)
    edges = [edge for quantity in find_quantities(text) for edge in (quantity.start, quantity.end)]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])


@pytest.mark.parametrize(
    "text",
    ["before day 25 of the next month", "by the end of the third month after receipt", "through month 36 of the term"],
)
def test_place_in_the_calendar_is_no_period(text):
    assert [each for each in find_quantities(text) if each.kind == "period"] == []
