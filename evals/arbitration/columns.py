"""The arbiter and cascade columns."""

from collections.abc import Callable

from ...extract.arbiter.asking import Referral, may_be_sent
from ...extract.arbiter.ruling import ARBITER, arbitrate
from ...extract.checker import record_of
from ...extract.document import Document
from ...extract.opinion import Opinion, as_said
from ...extract.reconcile import reconcile
from ...extract.rules.reader import read_by_rules
from ...extract.trust import UNMEASURED
from ...standards import Record
from ..cases import Case
from ..session import NotRun, Session
from ..trials import Answer
from .hearing import Hearing


def arbiter_column(session: Session, draw: str) -> Callable[[Case, Document], Answer]:
    hearing = Hearing.of(session)
    hearing.ask()
    hearing.require_answers()

    def answer(case: Case, document: Document) -> Answer:
        if not may_be_sent(case.prime):
            return Answer(None, failure="never to be sent", error="its prime forbids an arbiter")
        if (referral := hearing.referrals.get(case.name)) is None:
            return Answer(
                None, failure="too long for the context", error="a passage does not fit the arbiter's context"
            )
        opinion, usd = referral.opinion(hearing.answers), hearing.usd(case.name)
        if error := next((call.error for call in opinion.calls if call.error), None):
            return Answer(None, list(opinion.calls), "unusable reply", error, usd)
        return Answer(_in_place_of_the_local_model(referral, opinion), list(opinion.calls), usd=usd)

    return answer


def cascade_column(session: Session, draw: str) -> Callable[[Case, Document], Answer]:
    hearing = Hearing.of(session)
    hearing.require_answers()
    if not (local := hearing.local):
        raise NotRun("it needs the local column")
    chosen = hearing.chosen(hearing.plan.share)
    unsent = 0.0 if any(hearing.usd(name) is not None for name in hearing.referrals) else None

    def answer(case: Case, document: Document) -> Answer:
        trial = local[case.name]
        if trial.record is None or case.name not in chosen:
            return Answer(trial.record, trial.calls, trial.failure, trial.error, unsent)
        record = arbitrate(trial.record, hearing.referrals[case.name], hearing.answers, chosen[case.name])
        return Answer(record, trial.calls, usd=hearing.usd(case.name))

    return answer


def _in_place_of_the_local_model(referral: Referral, opinion: Opinion) -> Record:
    """Reconciled with the rules reader as a strong local model is, but with no second question."""
    agreement, standard = referral.agreement, referral.standard
    rules = read_by_rules(agreement).answers
    answers = {
        name: reconcile(name, term, rules[name], opinion.answers[name], UNMEASURED["grounded"])[0]
        for name, term in standard.terms.items()
    }
    record = record_of(agreement, referral.prime, answers)
    return record.model_copy(update={"reader": ARBITER, "readings": {ARBITER: as_said(opinion)}})
