"""Agreements that are forms, term sheets and price lists, where a line means little without the one above."""

import pytest
from support.agreements import CLAUSES, by_model, by_rules, doubt_on, model

COVER = "Subcontractor shall carry general liability insurance"


def settled_at(field, **clauses):
    record = by_rules(**clauses)
    return doubt_on(record, field) or record.reading[field]


@pytest.mark.parametrize(("unticked", "ticked"), [("[ ]", "[X]"), ("☐", "☒"), ("( N )", "( Y )")])
def test_only_the_ticked_option_is_read_and_under_its_label(unticked, ticked):
    options = f"{unticked} $5,000,000\n{ticked} $750,000\n{unticked} $2,000,000"
    assert settled_at("insurance_gl_usd", insurance=f"E. General liability, each occurrence\n{options}") == 750_000


@pytest.mark.parametrize(
    "limits",
    [
        f"{COVER} of $1,000,000/$3,000,000 (occurrence/aggregate).",
        f"{COVER} of $3,000,000/$1,000,000 (aggregate/occurrence).",
        "Subcontractor carries $1,000,000/$3,000,000 general liability (occurrence/aggregate).",
        "General liability (per occurrence/aggregate): $1M / $3M",
        "\n\nCover | Firm carries | Subcontractor carries\nGeneral liability, per occurrence | $3,000,000 | $1,000,000",
    ],
)
def test_of_two_limits_side_by_side_each_takes_its_own_label(limits):
    assert settled_at("insurance_gl_usd", insurance=f"5. Insurance. {limits}") == 1_000_000


def test_bare_limit_under_another_policy_is_not_general_liability():
    umbrella = "5. Umbrella Liability\n\nThe umbrella policy shall have limits of:\n\n$4,000,000 per occurrence"
    assert by_rules(insurance=umbrella).worst_action == "escalate"


def test_blank_limit_is_not_filled_from_the_aggregate_beside_it():
    limits = "5. Insurance. General liability limits: [insert amount] each occurrence, $6,000,000 aggregate."
    assert doubt_on(by_rules(insurance=limits), "insurance_gl_usd")


def test_lines_of_a_form_do_not_run_into_one_sentence():
    form = "Days for Subcontractor to cure a default:  3\nDays of notice for Firm to terminate for convenience:  45"
    assert settled_at("termination_notice_days", termination=form) == 45


@pytest.mark.parametrize(
    "rates",
    [
        "Item | Price | Per\nSurveyor | $150 | hour",
        "Length | Twenty months from signature, unless both sides have extended it\nSurveyor | $150 hourly",
        "A. Project Manager .... $180/hour\nB. Surveyor .... $150/hour",
        "In dollars per hour:\nProject Manager: 180\nSurveyor: 150",
        "Project Manager 180/hr.\n\nSurveyor 150/hr.",
        "Each figure below is for one day.\n\nProject Manager: $1,440\n\nSurveyor: $1,200",
        "Dollars per hour: Project Manager 180; Surveyor 150.",
        "Staff, per day\nProject Manager: $1,440\nSurveyor: $1,200",
        "In dollars per hour:\n\nProject Manager, 180\n\nSurveyor, 150",
        "EXHIBIT A\n| Role | $/hour |\n| Surveyor | 150 |",
        "Item | Hourly rate\n0002 Surveyor | $150",
        "(a) Surveyor: $1,200 per diem.",
        "Firm buys Surveyor time at $150 an hour.",
    ],
)
def test_breaching_rate_is_found_in_any_price_list(rates):
    record = by_rules(rates=f"2. Rates.\n\n{rates}")
    assert (record.rate_breaches, doubt_on(record, "rate_lines")) == (["Surveyor"], None)


@pytest.mark.parametrize("price", ["150", "one hundred and fifty"])
def test_category_beside_a_price_that_cannot_be_read_is_not_passed_over(price):
    rates = f"{CLAUSES['rates']}\n\nThere is further due, in the money of this country, {price} per hour of Surveyor."
    assert doubt_on(by_rules(rates=rates.replace("\nSurveyor | $110.00", "")), "rate_lines")


def test_large_price_with_no_unit_is_not_taken_to_be_hourly():
    assert doubt_on(by_rules(rates="2. Fees.\n\nSurveyor: $880"), "rate_lines")


def test_model_that_cites_the_wrong_sentence_for_the_value_that_code_reads_is_not_doubted():
    amended = (
        'AMENDMENT NO. 1\n\nSection 1 is replaced by: "Firm shall pay within 70 days after receipt of the invoice."'
    )
    record = by_model(model(payment_days=("70 days", "70 days")), payment=CLAUSES["payment"], more=amended)
    assert (record.doubts, record.reading["payment_trigger"]) == ([], "on_invoice")
