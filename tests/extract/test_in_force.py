"""Which of two statements of a term stands, and what a defined term or a missing paper does to one."""

import pytest
from support.agreements import CLAUSES, by_model, by_rules, doubt_on, model

ONE_YEAR = "Subcontractor shall keep its records open to audit for 1 year."
IF_PAID = "Client's payment to Firm is a condition precedent to any payment to Subcontractor."


def months_kept(**clauses):
    record = by_rules(**clauses)
    return doubt_on(record, "records_retention_months") or record.reading["records_retention_months"]


@pytest.mark.parametrize(
    ("order", "months"),
    [
        ("The order of precedence is: Exhibit A, and then this Subcontract.", 12),
        ("The order of precedence is: this Subcontract, and then Exhibit A.", 48),
        ("Where they differ, this Subcontract gives way to Exhibit A.", 12),
    ],
)
def test_precedence_clause_ranks_the_parts(order, months):
    assert months_kept(order=f"9. Precedence. {order}", more=f"EXHIBIT A\n\n{ONE_YEAR}") == months


def test_clause_that_is_struck_out_in_the_body_gives_way_to_its_new_words():
    assert months_kept(more=f"9. Change. Clause 7 is struck out. In its place: {ONE_YEAR}") == 12


def test_amendment_that_was_refused_changes_nothing():
    refused = f"PROPOSED AMENDMENT NO. 1\n\nSection 7 is amended to read: {ONE_YEAR}\n\nFirm declined this amendment."
    assert months_kept(more=refused) == 48


def test_amendment_with_two_words_before_its_name_is_still_a_part_of_its_own():
    draft = "PROPOSED FIRST AMENDMENT\n\nThe notice in Section 6 would become 5 days.\n\nFirm: not signed"
    long_notice = CLAUSES["termination"].replace("10", "60")
    assert by_rules(termination=long_notice, more=draft).action != "accept"


def test_rider_that_was_refused_does_not_prevail():
    rider = (
        f"RIDER\n\nThis Rider prevails over the Agreement.\n\n{ONE_YEAR}\n\nNot accepted. Quill withdrew this Rider."
    )
    assert months_kept(more=rider) == 48


@pytest.mark.parametrize("ending", ["Not yet signed.", "It was never adopted.", "[ ] Approved  [X] Disapproved"])
def test_term_that_only_an_unagreed_amendment_states_cures_nothing(ending):
    clauses = {"ownership": "", "more": f"AMENDMENT NO. 1\n\n{CLAUSES['ownership'][14:]}\n\n{ending}"}
    assert "accept" not in (by_rules(**clauses).action, by_model(model(), **clauses).action)


@pytest.mark.parametrize(
    "stray",
    [
        "Approved ____ Disapproved ____",
        "Voided check attached.",
        "If a draft is rejected, Subcontractor shall revise it on request.",
    ],
)
def test_amendment_is_not_void_for_a_stray_word(stray):
    assert by_rules(more=f"AMENDMENT NO. 1\n\n{ONE_YEAR}\n\n{stray}").action != "accept"


def test_option_that_is_not_ticked_does_not_unsettle_an_amendment():
    assert months_kept(more=f"AMENDMENT NO. 1\n\n{ONE_YEAR}\n\n[X] Approved  [ ] Disapproved") == 12


@pytest.mark.parametrize(
    ("rise", "read"),
    [
        ("The rates rise each year with the CPI, and never by less than 2%.", None),
        ("The rates rise each year by the greater of 2% and inflation.", None),
        ("The rates rise each year by at least 2%.", None),
        ("The rates rise each year by the most recent CPI plus 1%.", None),
        ("The rates rise each year by the CPI plus 2%. The CPI element is capped at 2%.", None),
        ("The rates rise each year by the CPI, with no cap, and by at least 2%.", None),
        ("The rates rise each year with the CPI, which tops out at 4%.", 4),
        ("The rates rise each year by the CPI or 3%, whichever is the smaller.", 3),
    ],
)
def test_cap_on_a_rise_is_the_term_and_a_floor_is_not(rise, read):
    record = by_rules(escalation=f"3. Escalation. {rise}")
    assert (record.reading["escalation_pct"], bool(doubt_on(record, "escalation_pct"))) == (read, read is None)


def test_bare_number_in_an_amendment_takes_the_unit_of_the_one_that_it_replaces():
    record = by_rules(more='AMENDMENT NO. 1\n\nIn Section 1 the number "40" is struck and the number "95" inserted.')
    assert (record.reading["payment_days"], record.doubts) == (95, [])


def test_defined_date_counts_for_what_it_means_and_not_for_its_name():
    clauses = {
        "payment": "1. Payment. Firm shall pay within 40 days after the Invoice Date.",
        "more": '9. Words. "Invoice Date" means the day on which Client\'s remittance lands.',
    }
    assert by_rules(**clauses).reading["payment_trigger"] == "pay_when_paid"


def test_defined_cost_that_holds_a_markup_is_not_at_cost():
    clauses = {
        "expenses": "4. Expenses. Expenses are reimbursed at Cost.",
        "more": '9. Words. "Cost", as to an expense, means 106 percent of the sum paid.',
    }
    assert by_rules(**clauses).worst_action == "negotiate"


def test_two_clocks_for_one_payment_are_a_doubt():
    second = "Firm shall pay Subcontractor within 40 days after Client pays Firm."
    assert doubt_on(by_rules(payment=f"{CLAUSES['payment']} {second}"), "payment_trigger")


def test_condition_on_payment_outranks_the_clock_unless_that_denies_it():
    denial = CLAUSES["payment"].removesuffix(".") + ", whether or not Client has paid Firm."
    assert by_rules(more=f"9. Risk. {IF_PAID}").reading["payment_trigger"] == "pay_if_paid"
    assert doubt_on(by_rules(payment=denial, more=f"9. Risk. {IF_PAID}"), "payment_trigger")


@pytest.mark.parametrize(
    ("clauses", "field"),
    [
        ({"insurance": "5. The insurance limits are in Schedule C, which is not attached."}, "insurance_gl_usd"),
        (
            {
                "ownership": "8. The General Conditions are incorporated.",
                "more": "GENERAL CONDITIONS\n\n1997 edition. Contents: changes, time, insurance, disputes.",
            },
            "ip_transfer",
        ),
    ],
    ids=["said to be absent", "only its cover"],
)
def test_term_that_may_stand_in_an_absent_paper_is_not_silent(clauses, field):
    assert "not attached" in doubt_on(by_rules(**clauses), field).reason


def test_model_cannot_call_a_rise_nil_that_the_agreement_leaves_open():
    rise = "3. Escalation. Subcontractor is entitled to a reasonable increase in its rates every year."
    assert doubt_on(by_model(model(escalation_pct=("0", "reasonable increase")), escalation=rise), "escalation_pct")


@pytest.mark.parametrize(
    "name", ["Oral Survey Partners of the Plains, Inc.", "Imre K. Vantongeren", "Quill Opmåling ApS"]
)
def test_name_of_the_other_party_is_read_whole(name):
    parties = f'This Subcontract is between Alder Reed Group ("Firm") and {name} ("Subcontractor").'
    assert by_rules(parties=parties).reading["subcontractor"] == name
