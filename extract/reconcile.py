"""Two readers' answers on a term become one: a value that may be relied on, or a doubt."""

from dataclasses import replace

from ..standards import Term
from ..standards.reading import is_stated
from .opinion import Answer, doubt_among, same_value
from .trust import Trust


def reconcile(name: str, term: Term, rules: Answer, model: Answer | None, trust: Trust) -> tuple[Answer, str | None]:
    """The answer, and a line for the record where code set the model's aside. `model` is None if it was not asked."""
    if rules.doubt and rules.doubt.origin == "document":
        return rules, None if model is None or model.doubt else _overrode(term, model, "the agreement leaves it open")
    if model is None:
        if rules.doubt or trust.rules:
            return rules, None
        return doubt_among(
            name, term, "Only the rules reader read it, and it is not reliable on this term", rules
        ), None
    if model.failed and model.doubt:
        return doubt_among(name, term, model.doubt.reason, rules), None
    if not rules.doubt and not model.doubt and _agree(term, rules, model):
        return replace(rules, confidence=model.confidence), None
    believed = model.doubt is None and trust.model is not None and (model.confidence or 1) >= trust.model
    if believed and not _contradicts(term, rules, model):
        return model, None
    if rules.doubt:
        reasons = [each.doubt.reason for each in (rules, model) if each.doubt]
        return doubt_among(name, term, ". ".join(reasons), rules, model), None
    if trust.rules and not believed:
        return rules, _overrode(term, model, "the rules reader is the more reliable on this term")
    reason = model.doubt.reason if model.doubt else f"The model reads {term.show(model.value)}"
    return doubt_among(
        name, term, f"{reason}; the rules reader reads {term.show(rules.value)}{_place(rules)}", rules, model
    ), None


def needs_second_question(term: Term, rules: Answer, model: Answer) -> bool:
    """Whether the model passed over something that the rules reader could not explain."""
    if not rules.doubt or rules.doubt.origin == "document" or model.doubt or term.kind in ("rates", "party"):
        return False
    return model.is_silent or any(not same_value(term, model.value, each.value) for each in rules.doubt.candidates)


def after_second_question(name: str, term: Term, first: Answer, second: Answer | None) -> Answer:
    if second is not None and second.failed:
        return second
    if second is None:
        reason = "The model calls it silent, and a passage looks like it"
    elif second.doubt or not _agree(term, first, second):
        reason = "The model changed its answer when it was asked again"
    else:
        return first
    return doubt_among(name, term, reason, first)


def _agree(term: Term, one: Answer, other: Answer) -> bool:
    return (one.is_silent and other.is_silent) or same_value(term, one.value, other.value)


def _contradicts(term: Term, rules: Answer, model: Answer) -> bool:
    if model.is_silent:
        # Where silence would pass, a model's word alone never establishes it.
        return rules.doubt is None or term.kind == "rates" or term.silence_counts_as is not None
    # Grounding has already held a model's rates against every row that code found.
    return term.kind != "rates" and rules.doubt is None and is_stated(rules.value)


def _overrode(term: Term, model: Answer, because: str) -> str:
    said = model.doubt.reason if model.doubt else f"The model read {term.show(model.value)}"
    return f"{term.label}: {said}. That was set aside, since {because}."


def _place(answer: Answer) -> str:
    return f" in {answer.evidence[0].place}" if answer.evidence else ""
