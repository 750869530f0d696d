"""The learned part of the rules reader, with the weights that ship."""

import gc
import weakref

import pytest
from flowdown.evals.learning.learn import with_learned
from flowdown.extract.checker import Checker
from flowdown.extract.rules.learned.odds import odds_of
from flowdown.extract.rules.reader import read_by_rules
from flowdown.standards import Standard
from support.agreements import CLAUSES, agreement_of, by_model, by_rules, document_of, doubt_on, model, prime, text_of
from support.readers import STANDARD

CUES_ALONE = with_learned(STANDARD, None)
RISK_SHIFTED = "9. Shortfall. If Client goes under, the loss is Subcontractor's, and Firm is discharged from paying it."


def by_cues(**clauses):
    return Checker(CUES_ALONE).check(document_of(text_of(**clauses)), prime())


@pytest.mark.parametrize(
    ("clauses", "field", "value"),
    [
        ({"escalation": "3. The hourly amounts above are immutable for the life of the job."}, "escalation_pct", 0),
        (
            {"payment": "1. Firm will make good on the charges no later than 25 days after they are presented."},
            "payment_days",
            25,
        ),
        (
            {"termination": "6. Firm is at liberty to part company, giving no reason, after 25 days' warning."},
            "termination_notice_days",
            25,
        ),
    ],
)
def test_wording_that_the_cues_do_not_know_is_read(clauses, field, value):
    record = by_rules(**clauses)
    assert by_cues(**clauses).reading[field] is None
    assert (record.reading[field], doubt_on(record, field)) == (value, None)
    assert record.evidence[field][0].quote in next(iter(clauses.values()))


def test_fault_that_the_cues_pass_over_is_not_accepted():
    assert by_cues(more=RISK_SHIFTED).action == "accept"
    assert by_rules(more=RISK_SHIFTED).worst_action == "escalate"


def test_model_that_passes_over_such_a_fault_is_not_believed():
    assert by_model(model(), more=RISK_SHIFTED).worst_action == "escalate"


def test_learned_weights_never_overrule_the_cues_toward_a_milder_reading():
    data = STANDARD.model_dump(exclude_defaults=True, exclude={"encoder"})
    data["learned"]["lessons"]["ip_transfer"]["sentence"] = {"assignment": {"always": -400, "w:title": 3000}}
    kept = "8. Ownership. Subcontractor retains all right and title in the work product."
    record = Checker(Standard.model_validate(data)).check(document_of(text_of(ownership=kept)), prime())
    assert {each.value for each in doubt_on(record, "ip_transfer").candidates} == {"assignment", "none"}


def test_term_whose_question_has_changed_is_read_by_its_cues_alone():
    data = STANDARD.model_dump(exclude_defaults=True)
    data["terms"]["insurance_gl_usd"]["question"] = "What is the aggregate limit?"
    assert STANDARD.lessons.keys() - Standard.model_validate(data).lessons.keys() == {"insurance_gl_usd"}


@pytest.mark.parametrize(("thing", "settled"), [("the spray tunnel", True), ("a Hydrographer", False)])
def test_unknown_price_is_passed_over_only_where_it_is_not_a_persons(thing, settled):
    rates = f"{CLAUSES['rates']}\n\nUse of {thing} is $45 an hour."
    assert not by_cues(rates=rates).settled
    assert by_rules(rates=rates).settled is settled


@pytest.mark.parametrize(("clause", "doubted"), [("6", False), ("19", True)], ids=["found", "not found"])
def test_bare_change_to_another_clause_leaves_a_term_settled(clause, doubted):
    record = by_rules(more=f"AMENDMENT NO. 1\n\nThe period for Firm in Section {clause} is changed to 25 days.")
    assert bool(doubt_on(record, "payment_days")) is doubted


def test_odds_of_every_reading_make_one():
    for odds in odds_of(agreement_of(text_of(more=RISK_SHIFTED))).values():
        assert sum(odds.shares.values()) + odds.open + odds.conflict == pytest.approx(1)


def test_agreement_is_freed_once_it_has_been_read():
    agreement = agreement_of(text_of())
    read_by_rules(agreement)
    remembered = weakref.ref(agreement)
    del agreement
    gc.collect()
    assert remembered() is None
