"""Rate lines that are easily lost, and tables with a price for each year."""

import pytest
from flowdown.extract.checker import Checker
from support.agreements import by_model, by_rules, document_of, doubt_on, model, prime, text_of
from support.readers import STANDARD

BY_YEAR = "2. Rates.\n\nCategory | Year 1 | Year 2 | Year 3\nProject Manager | $150.00 | {}\nSurveyor | $100.00 | {}"
AT_TWO_PERCENT = BY_YEAR.format("$153.00 | $156.06", "$102.00 | $104.04")
RISE = "3. Escalation. The rates increase by {} each year."


def with_ceiling(category, rates):
    text = text_of(rates=f"2. Rates. {rates}")
    return Checker(STANDARD).check(document_of(text), prime(rate_ceilings={"Surveyor": 121, category: 140}))


@pytest.mark.parametrize(
    ("category", "rates"),
    [
        ("Barge Captain", "A Surveyor is $110 an hour and a Barge Capt. $150."),
        ("Chain Assistant", "A Surveyor is $110 an hour and Chain Assts. $150."),
        ("Graduate Geodesist", "Hourly rates: Surveyor, $110; Grad. Geodesist, $150."),
        ("Senior Hydrographic Analyst", "Each hour costs:\n\n* Surveyor, $110\n* Sr. Hydro. Analyst, $150"),
        ("Senior Field Technician", "Hourly:\n\nSurveyor / 110\nSr. Field Tech. / 150"),
    ],
)
def test_rate_is_not_cut_off_from_its_abbreviated_category(category, rates):
    record = with_ceiling(category, rates)
    assert (record.rate_breaches, record.doubts) == ([category], [])


def test_abbreviation_that_no_one_knows_still_keeps_its_price():
    assert doubt_on(with_ceiling("Diver", "A Surveyor is $110 an hour and a Lead Dvr. $150."), "rate_lines")


@pytest.mark.parametrize(
    "rates",
    [
        "An hour is $110 for a Surveyor and $150 for a Cooper.",
        "Each hour costs:\nSurveyor: $110\nCooper: $150",
        "\n\nCategory | Rate\nSurveyor | $110\nCooper | $150",
    ],
)
def test_unknown_title_in_a_list_of_rates_is_not_passed_over(rates):
    assert "Cooper" in doubt_on(with_ceiling("Diver", rates), "rate_lines").reason


def test_category_keeps_an_ordinary_first_word():
    assert with_ceiling("Item Writer", "An Item Writer is $150 an hour.").rate_breaches == ["Item Writer"]


def test_model_cannot_leave_out_a_price_in_words():
    rates = "2. Rates. Firm pays $180.00 an hour for a Project Manager and ninety-nine for a Surveyor."
    assert doubt_on(by_model(model(rate_lines=[("Project Manager", "$180.00", "hour")]), rates=rates), "rate_lines")


def test_sentence_may_still_end_in_an_abbreviation():
    record = with_ceiling("Lead Technician", "Firm pays $150 an hour for a Lead Tech. The boat is $60 a day.")
    assert [quote.quote for quote in record.evidence["rate_lines"]] == ["Firm pays $150 an hour for a Lead Tech."]


def test_rate_is_not_lost_to_the_sentence_after_an_abbreviation():
    record = with_ceiling("Sales Representative", "Firm pays $150 an hour for a Sales Rep. Overtime needs approval.")
    assert record.rate_breaches == ["Sales Representative"]


@pytest.mark.parametrize("above", ["Minimum call-out one day", "Time is recorded daily and billed as follows."])
def test_day_that_is_only_mentioned_is_not_the_unit(above):
    assert by_rules(rates=f"2. Rates.\n\n{above}\n\nSurveyor: $150").rate_breaches == ["Surveyor"]


def test_first_column_is_not_the_rate_unless_it_is_the_first_year():
    rates = "2. Rates.\n\nCategory | Prior year | This year\nSurveyor | $100.00 | $102.00"
    assert doubt_on(by_rules(rates=rates, escalation=RISE.format("2%")), "rate_lines")


@pytest.mark.parametrize(
    "clauses",
    [
        {"rates": "2. Rates.\n\nRole | Heads | Rate\nSurveyor | 12 | $150/hr"},
        {"rates": "2. Rates. Visits are made twice yearly at these hourly rates: Surveyor, $150."},
        {
            "rates": "2. Rates. The rates are those in Exhibit B.",
            "more": "EXHIBIT B\n\nCOMMERCIAL TERMS\n\nSurveyor | $150 per hour",
        },
    ],
    ids=["beside a count", "after another time", "under a second title"],
)
def test_rate_is_settled_among_other_figures_and_titles(clauses):
    record = by_rules(**clauses)
    assert (record.rate_breaches, record.doubts) == (["Surveyor"], [])


def test_fixed_fee_may_say_that_there_are_no_rates():
    record = by_rules(rates="2. Price. The work is done for a fixed fee of $48,000. No hourly rates apply.")
    assert (record.deficiencies, record.doubts) == (["rate_ceiling"], [])


def test_first_year_is_the_rate_where_the_rise_gives_the_others():
    record = by_rules(rates=AT_TWO_PERCENT, escalation=RISE.format("2%"))
    assert ([line.rate_usd for line in record.reading["rate_lines"]], record.action) == ([150, 100], "accept")


@pytest.mark.parametrize(
    "clauses",
    [
        {"rates": AT_TWO_PERCENT},
        {"rates": AT_TWO_PERCENT, "escalation": ""},
        {"rates": AT_TWO_PERCENT, "escalation": RISE.format("____%")},
        {"rates": BY_YEAR.format("$153.00 | $156.06", "$102.00 | $131.00"), "escalation": RISE.format("2%")},
    ],
    ids=["said to be fixed", "silent", "blank", "one price leaps"],
)
def test_later_year_that_the_rise_does_not_explain_is_a_doubt(clauses):
    assert "later years" in doubt_on(by_rules(**clauses), "rate_lines").reason


def test_model_cannot_read_past_a_later_year():
    reader = model(rate_lines=[("Project Manager", "$150.00", "hour"), ("Surveyor", "$100.00", "hour")])
    assert "later years" in doubt_on(by_model(reader, rates=AT_TWO_PERCENT), "rate_lines").reason
