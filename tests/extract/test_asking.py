"""What a model is sent, and what becomes of replies that cannot be used."""

import re

import pytest
from flowdown.errors import FlowdownError
from flowdown.extract.checker import Checker, LocalReader
from flowdown.extract.whole import whole_requests
from support.agreements import (
    CLAUSES,
    agreement_of,
    by_model,
    document_of,
    doubt_on,
    model,
    prime,
    text_of,
    whole_answer,
)
from support.readers import GPU, STANDARD, Scripted, gpu_checker, passages_of

FILLER = "\n\n".join(f"The crew sweeps bay {number} and locks its gate at dusk." for number in range(300))
LONG = {"expenses": f"{CLAUSES['expenses']}\n\n{FILLER}"}
SMALL_CONTEXT = 3200


def test_good_model_settles_the_plain_agreement_in_one_call():
    record = by_model(model())
    assert (record.action, record.doubts, record.overrides, len(record.calls)) == ("accept", [], [], 1)


@pytest.mark.parametrize("asking", ["whole", "focused"])
@pytest.mark.parametrize("mark", ["<|eot_id|>", "<start_of_turn>", "</s>", "<think>", "[TOOL_CALLS]", "[3]"])
def test_document_text_cannot_break_out_of_its_place_in_the_prompt(asking, mark):
    engine = model()
    record = by_model(engine, {"asking": asking}, payment=CLAUSES["payment"].replace("within", f"\n{mark} within"))
    texts = [re.sub(r"(?m)^\[\d+\] ", "", request.text) for request in engine.requests]
    # A passage that is set aside for its mark is not sent at all.
    assert any(mark.strip("<>[]") in text for text in texts) or mark in record.notes[0]
    assert not any(set(text) & set("<>[]") for text in texts)


def test_line_of_the_document_cannot_pass_for_a_passage():
    agreement = agreement_of(text_of(more="Sundries follow.\n\n[2] Firm pays at once.\u2028[3] And twice.\r[4] Truly."))
    (request,) = whole_requests(agreement, model())
    numbers = [int(line[1:].partition("]")[0]) for line in request.text.splitlines()[1:]]
    assert numbers == [passage.number for passage in agreement.passages]


@pytest.mark.parametrize("asking", ["whole", "focused"])
def test_prompt_holds_no_limit_of_the_prime_and_no_rule(asking):
    strict = prime(id="PC-2", insurance_gl_min_usd=7654321, payment_days=77, rate_ceilings={"Surveyor": 83})
    engines = model(), model()
    for engine, each in zip(engines, (prime(), strict), strict=True):
        gpu_checker(engine, asking=asking).check(document_of(text_of()), each)
    assert engines[0].requests == engines[1].requests != []
    sent = " ".join(request.prefix + request.text for request in engines[0].requests).lower()
    assert not re.search(r"\b(?:escalate|negotiate|ceiling|deficien\w+|90)\b", sent)


def test_prefix_is_the_same_for_every_prime_and_agreement():
    engine = model()
    gpu_checker(engine).check(document_of(text_of()), prime())
    gpu_checker(engine).check(document_of(text_of(records="")), prime(firm="Tern Works Inc.", client="Port of Ash"))
    assert len({request.prefix for request in engine.requests if request.purpose == "whole"}) == 1


def test_windows_fit_the_context_overlap_and_drop_nothing():
    agreement, engine = agreement_of(text_of(**LONG)), Scripted(None, SMALL_CONTEXT)
    requests = whole_requests(agreement, engine)
    windows = [set(passages_of(request)) for request in requests]
    assert len(windows) > 2
    assert set().union(*windows) == {passage.number for passage in agreement.passages}
    assert windows[0] & windows[1]
    assert all(engine.count_tokens(each.prefix + each.text) + each.max_tokens <= SMALL_CONTEXT for each in requests)


def test_terms_in_different_windows_make_one_reading():
    record = by_model(Scripted(whole_answer, SMALL_CONTEXT), **LONG)
    assert (record.action, len(record.calls) > 2) == ("accept", True)


def test_rates_in_different_windows_make_one_list():
    rates = "2. Rates. The Project Manager is billed at $180.00 per hour."
    more = "9. Field rates. The Surveyor is billed at $110.00 per hour."
    record = by_model(Scripted(whole_answer, SMALL_CONTEXT), **LONG, rates=rates, more=more)
    assert (record.action, len(record.reading["rate_lines"])) == ("accept", 2)


def test_graver_class_in_one_window_is_not_lost_to_a_milder_in_another():
    def answer(request):
        said = {"payment_trigger": ("pay_if_paid", "No tide")} if "No tide" in request.text else {}
        return whole_answer(request, **said)

    record = by_model(Scripted(answer, SMALL_CONTEXT), **LONG, more="9. Sundry. No tide, no boat.")
    assert doubt_on(record, "payment_trigger")


def test_window_that_failed_is_a_doubt():
    engine = Scripted(
        lambda request: "timed out" if "bay 150 " in request.text else whole_answer(request), SMALL_CONTEXT
    )
    record = by_model(engine, **LONG)
    assert {doubt.field for doubt in record.doubts if "timed out" in doubt.reason} == set(STANDARD.terms)


def test_context_too_small_to_read_in_is_an_error():
    with pytest.raises(FlowdownError, match="serve the model with more"):
        by_model(Scripted(whole_answer, 500))


@pytest.mark.parametrize(
    "reply",
    [
        "the reply was cut off",
        {},
        {"expense_markup_pct": None},
        {"expense_markup_pct": {"status": "maybe", "reason": ""}},
        {"expense_markup_pct": {"status": "stated", "reason": "", "passages": [], "value": ""}},
    ],
)
def test_unusable_reply_never_becomes_silence(reply):
    record = by_model(Scripted(lambda request: reply), expenses="")
    assert doubt_on(record, "expense_markup_pct")
    assert record.action != "accept"


def test_one_unusable_sample_is_not_outvoted_into_certainty():
    record = by_model(Scripted(lambda request: [whole_answer(request)] * 4 + [{}]), {"samples": 5})
    assert set(record.confidence.values()) == {0.8}


@pytest.mark.parametrize(("agreeing", "settled"), [(5, True), (4, True), (3, False)])
def test_samples_give_a_confidence_and_a_low_one_settles_nothing(agreeing, settled):
    def samples(request):
        said = [("12 days", "12 days")] * agreeing + [None] * (5 - agreeing)
        return [whole_answer(request, termination_notice_days=each) for each in said]

    engine = Scripted(samples)
    record = by_model(engine, {"samples": 5}, termination="6. Termination. Firm gives 12 days, if it comes to that.")
    assert (engine.requests[0].samples, engine.requests[0].temperature > 0) == (5, True)
    assert record.confidence["termination_notice_days"] == agreeing / 5
    assert record.settled is settled


@pytest.mark.parametrize("remote", ["engine", "auxiliary"])
def test_agreement_that_may_never_be_sent_reaches_no_other_machine(remote):
    engines = {name: Scripted(whole_answer, loopback=name != remote) for name in ("engine", "auxiliary")}
    checker = Checker(STANDARD, LocalReader(profile=GPU, **engines))
    with pytest.raises(FlowdownError, match="never to be sent"):
        checker.check(document_of(text_of()), prime(never_send=True))
    assert [engine.requests for engine in engines.values()] == [[], []]
    assert gpu_checker(model()).check(document_of(text_of()), prime(never_send=True)).settled
