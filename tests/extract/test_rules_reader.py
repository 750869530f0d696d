import ast
from pathlib import Path

import flowdown
import pytest
from flowdown.extract.checker import Checker
from flowdown.extract.document import Mark, Region
from flowdown.extract.intake import read_document
from flowdown.standards import WHOLE_DOCUMENT
from support.agreements import CLAUSES, by_rules, document_of, doubt_on, prime, text_of
from support.readers import STANDARD

MENU = "LUNCH\n\nLeek soup | $7.00\nCrab roll | $14.50\n\nTables of eight pay 18% for service. Open 6 days a week."
EXHIBIT_CITED = "2. Rates. Labour is billed at the hourly rates in Exhibit D."


def check(document):
    return Checker(STANDARD).check(document, prime())


def test_plain_agreement_is_accepted_on_verbatim_evidence():
    record, text = by_rules(), text_of()
    assert (record.action, record.doubts, record.notes) == ("accept", [], [])
    assert set(record.evidence) == set(STANDARD.terms)
    assert all(text[quote.start : quote.end] == quote.quote for quotes in record.evidence.values() for quote in quotes)


@pytest.mark.parametrize(
    ("clauses", "field", "cause", "place"),
    [
        ({"rates": EXHIBIT_CITED}, "rate_lines", "Exhibit D is cited and not attached", "clause 2"),
        (
            {"escalation": "3. Escalation. The rates rise each year with the CPI."},
            "escalation_pct",
            "no cap",
            "clause 3",
        ),
        ({"insurance": CLAUSES["insurance"].replace("$", "€")}, "insurance_gl_usd", "another currency", "clause 5"),
        ({"termination": CLAUSES["termination"].replace("10", "____")}, "termination_notice_days", "blank", "clause 6"),
        ({"payment": CLAUSES["payment"].replace("40", "forty (60)")}, "payment_days", "differ", "clause 1"),
    ],
)
def test_what_is_left_open_is_a_doubt_that_says_where(clauses, field, cause, place):
    record = by_rules(**clauses)
    doubt = doubt_on(record, field)
    assert record.action == "review"
    assert (cause in doubt.reason, place in doubt.reason, doubt.origin) == (True, True, "document")


def test_clauses_in_conflict_are_a_doubt_with_both_candidates():
    record = by_rules(more="9. Accounts. Firm shall pay each invoice within 120 days after receipt of the invoice.")
    candidates = doubt_on(record, "payment_days").candidates
    assert {(each.value, each.evidence.clause) for each in candidates} == {(40, "1"), (120, "9")}
    assert (record.action, record.worst_action) == ("review", "escalate")


def test_days_to_pay_with_no_trigger_are_a_doubt():
    assert doubt_on(by_rules(payment="1. Payment. Firm shall pay within 40 days."), "payment_trigger")


def test_category_that_is_only_like_a_ceiling_is_a_suggestion():
    record = by_rules(rates=CLAUSES["rates"].replace("Surveyor", "Senior Surveyor"))
    assert record.action == "review"
    assert '"Surveyor"' in doubt_on(record, "rate_lines").reason
    assert [(each.ceiling, each.like) for each in record.rate_checks][-1] == (None, ["Surveyor"])


@pytest.mark.parametrize(
    ("clauses", "field", "value"),
    [
        (
            {
                "termination": "6. Termination. Firm may terminate for convenience on notice of the Warning.",
                "more": '9. Words. The "Grace" is 5 days, and the "Warning" is 25 days.',
            },
            "termination_notice_days",
            25,
        ),
        ({"more": 'AMENDMENT NO. 1\n\nIn Section 1, "40 days" is replaced by "100 days".'}, "payment_days", 100),
        (
            {
                "first": "AMENDMENT NO. 2\n\nSection 6 is amended to read: Firm may terminate for convenience on 45 "
                "days' notice.",
                "second": "AMENDMENT NO. 1\n\nSection 6 is amended to read: Firm may terminate for convenience on 5 "
                "days' notice.",
            },
            "termination_notice_days",
            45,
        ),
        (
            {
                "more": "RIDER\n\nThis Rider prevails over the Subcontract where they conflict.\n\nSubcontractor shall "
                "carry general liability insurance of $500,000 per occurrence."
            },
            "insurance_gl_usd",
            500_000,
        ),
        *(
            (
                {"more": f"{opening}\n\nSubcontractor shall keep its records open to audit for 1 year."},
                "records_retention_months",
                12,
            )
            for opening in (
                "STATE FUNDING RIDER\n\nThis Rider is signed with the Subcontract and prevails where they differ.",
                "OWNER'S RIDER\n\nThe following provisions displace any term on the same subject.",
                "AGREED EXCEPTIONS (these govern over the clauses above)",
                "SUPPLEMENTAL AGREEMENT NO. 1",
            )
        ),
        (
            {
                "order": "9. Precedence. If they conflict, this Subcontract prevails over Exhibit A.",
                "more": "EXHIBIT A\n\nSubcontractor shall keep its records open to audit for 1 year.",
            },
            "records_retention_months",
            48,
        ),
        (
            {
                "termination": "6. Termination. Firm may terminate for convenience on notice of the Exit Period.",
                "more": '9. Definitions. "Exit Period" means nine weeks.',
            },
            "termination_notice_days",
            63,
        ),
        ({"more": '9. Definitions. In this Subcontract "days" means business days.'}, "payment_days", 56),
        (
            {"more": "9. Exit. Subcontractor may terminate for convenience on 90 days' written notice."},
            "termination_notice_days",
            10,
        ),
        ({"termination": CLAUSES["termination"].replace("Firm", "Subcontractor")}, "termination_notice_days", None),
        (
            {"more": "9. Billing. Firm may add a 12% markup to expenses that it bills to Client."},
            "expense_markup_pct",
            0,
        ),
        (
            {"insurance": "5. Insurance. General liability: $4,000,000 aggregate and $1,000,000 each occurrence."},
            "insurance_gl_usd",
            1_000_000,
        ),
        (
            {"payment": "1. Payment. Firm shall pay within 50 days after Client pays Firm for the work."},
            "payment_trigger",
            "pay_when_paid",
        ),
        (
            {"more": "9. Risk. Client's payment to Firm is a condition precedent to any payment to Subcontractor."},
            "payment_trigger",
            "pay_if_paid",
        ),
    ],
)
def test_term_in_force_is_the_reading(clauses, field, value):
    record = by_rules(**clauses)
    assert (record.reading[field], doubt_on(record, field)) == (value, None)


@pytest.mark.parametrize("number", ["D.2", "D-2", "4.2"])
def test_amendment_finds_its_clause_however_that_is_numbered(number):
    record = by_rules(
        payment=CLAUSES["payment"].replace("1.", number, 1),
        more=f"AMENDMENT NO. 1\n\nThe period in Section {number} is changed to 100 days.",
    )
    assert record.reading["payment_days"] == 100


def test_premium_beside_fixed_rates_is_no_yearly_rise():
    record = by_rules(escalation="3. The rates are fixed for the term. Work in a confined space adds 10%.")
    assert (record.reading["escalation_pct"], record.doubts) == (0, [])


def test_rise_that_follows_a_fixed_first_year_is_read():
    record = by_rules(escalation="3. The rates are fixed for the first year. Each later year adds 4%.")
    assert (record.reading["escalation_pct"], record.doubts) == (4, [])


def test_charge_that_the_next_sentence_waives_is_not_settled_as_charged():
    record = by_rules(expenses="4. Expenses. Expenses carry a 9% handling charge. Such charge is waived for us.")
    assert doubt_on(record, "expense_markup_pct")


@pytest.mark.parametrize(
    "rates",
    [
        "2. Rates.\n\nRole | Project Manager | Surveyor\nHourly rate | $180.00 | $150.00",
        "2. Rates.\n\nProject Manager\n\n$180.00 per hour.\n\nSurveyor\n\n$150.00 per hour.",
        "2. Rates. For each hour worked:\n(a) Project Manager, $180.00;\n(b) Surveyor, $150.00; and for each day of a "
        "boat, $900.00.",
    ],
    ids=["across the top", "stacked", "before another unit"],
)
def test_breaching_rate_is_found_in_any_layout(rates):
    assert by_rules(rates=rates).rate_breaches == ["Surveyor"]


@pytest.mark.parametrize(
    ("category", "rate"),
    [
        ("Solution Architect", "Work is on a time and materials basis at $150 per hour for a Solution Architect."),
        ("Lead Consultant", "Lead Consultant, $150 per hour, capped at 60 hours in any month."),
        ("Assayer", "Firm pays $150 per hour for an Assayer, pro-rated for time spent in travel."),
    ],
)
def test_breaching_rate_is_not_lost_to_the_words_around_it(category, rate):
    text = text_of(rates=f"2. Rates. A Surveyor is $110 per hour. {rate}")
    record = Checker(STANDARD).check(document_of(text), prime(rate_ceilings={"Surveyor": 121, category: 140}))
    assert record.rate_breaches == [category]


def test_price_of_a_category_whose_name_holds_a_partys_is_never_passed_over():
    text = text_of(rates="2. Rates. A Surveyor is $110 per hour. Overtime by the Solution Architect is $250 per hour.")
    ceilings = {"Surveyor": 121, "Solution Architect": 140}
    assert doubt_on(Checker(STANDARD).check(document_of(text), prime(rate_ceilings=ceilings)), "rate_lines")


def test_category_is_read_without_its_owner_and_across_a_common_word():
    rates = "2. Rates. Quill's Surveyor is $110 per hour, and a Temporary Works Engineer is $150 per hour."
    ceilings = {"Surveyor": 121, "Temporary Works Engineer": 140}
    record = Checker(STANDARD).check(document_of(text_of(rates=rates)), prime(rate_ceilings=ceilings))
    assert (record.doubts, record.rate_breaches) == ([], ["Temporary Works Engineer"])


def test_affiliate_whose_name_holds_the_firms_is_the_other_party():
    parties = 'This Subcontract is between Northern Alder Reed Group LLC ("NAR") and Alder Reed Group ("Firm").'
    assert by_rules(parties=parties).reading["subcontractor"] == "Northern Alder Reed Group LLC"


def test_person_who_is_retained_is_the_other_party():
    parties = 'Alder Reed Group ("Firm") is pleased to retain Imre Vantongeren ("Subcontractor").'
    assert by_rules(parties=parties).reading["subcontractor"] == "Imre Vantongeren"


def test_amount_in_words_is_foreign_where_all_amounts_are():
    insurance = CLAUSES["insurance"].replace("$2,000,000", "nine hundred thousand dollars")
    record = by_rules(insurance=insurance, more="9. Currency. All amounts are in Canadian dollars.")
    assert "another currency" in doubt_on(record, "insurance_gl_usd").reason


def test_assignment_of_something_else_does_not_hide_the_clause_on_the_work():
    ownership = (
        "8. Ownership. Firm owns all survey data. Drawings made under this Subcontract count as Quill's property."
    )
    assert by_rules(ownership=ownership).action != "accept"


def test_what_was_only_asked_for_is_no_term():
    record = by_rules(ownership="8. Ownership. Firm asked that the copyright in the work product be assigned to Firm.")
    assert (record.reading["ip_transfer"], record.worst_action) == (None, "escalate")


def test_substitution_in_a_clause_that_cannot_be_found_is_not_passed_over():
    rider = 'RIDER\n\nIn Article FIFTH, clause (a), "$500,000 per occurrence" is substituted.'
    assert by_rules(more=rider).worst_action == "escalate"


def test_amendment_that_was_never_signed_cures_nothing():
    record = by_rules(
        insurance=CLAUSES["insurance"].replace("$2,000,000", "$300,000"),
        more='PROPOSED AMENDMENT NO. 1 (not signed)\n\nIn Section 5, "$300,000" is replaced by "$2,000,000".',
    )
    assert record.worst_action == "escalate"


def test_promise_that_everything_flows_down_satisfies_no_rule():
    record = by_rules(records="7. Flow-down. All obligations of the prime contract flow down to Subcontractor.")
    assert record.deficiencies == ["audit_retention"]


def test_several_files_are_one_agreement(tmp_path):
    (main := tmp_path / "main.txt").write_text(text_of(rates=EXHIBIT_CITED))
    (exhibit := tmp_path / "rates.txt").write_text("EXHIBIT D\n\nCategory | Hourly rate\nSurveyor | $150.00\n")
    record = check(read_document([main, exhibit]))
    assert (record.doubts, record.rate_breaches) == ([], ["Surveyor"])
    assert Path(record.evidence["rate_lines"][0].file).name == "rates.txt"


def test_unreadable_page_is_a_doubt_and_makes_silence_one():
    mark = Mark(kind="unreadable", start=0, end=0, text="it is a picture", page=3)
    record = check(document_of(text_of(expenses=""), marks=(mark,)))
    assert record.action == "review"
    assert "page 3" in doubt_on(record, WHOLE_DOCUMENT).reason
    assert doubt_on(record, "expense_markup_pct")


@pytest.mark.parametrize(("confidence", "doubted"), [(0.4, True), (0.96, False)])
def test_figure_that_was_hard_to_make_out_is_a_doubt(confidence, doubted):
    start = text_of().index("$2,000,000")
    word = Region(start=start, end=start + 10, page=1, confidence=confidence)
    assert bool(doubt_on(check(document_of(text_of(), regions=(word,))), "insurance_gl_usd")) is doubted


def test_lunch_menu_is_no_settled_escalation():
    assert "not an agreement" in doubt_on(check(document_of(MENU)), WHOLE_DOCUMENT).reason


def test_no_term_is_named_in_the_code_of_the_engine_or_the_readers():
    names = {*STANDARD.terms, *STANDARD.rules, *STANDARD.derived}
    root = Path(flowdown.__file__).parent
    sources = [path for folder in ("standards", "extract") for path in (root / folder).rglob("*.py")]
    named = [
        (path.name, word)
        for path in sources
        for node in ast.walk(ast.parse(path.read_text()))
        if (word := getattr(node, "attr", getattr(node, "value", None))) in list(names)
    ]
    assert len(sources) > 40
    assert named == []
