"""Silence is a claim, and is checked."""

from collections.abc import Sequence
from dataclasses import replace

from ..agreement import Agreement
from ..opinion import Answer
from .findings import Findings
from .mentions import Mention, Standing, resemblances
from .references import missing_attachments, missing_conditions, says_it_is_withheld
from .survey import survey_of


def checked_silence(agreement: Agreement, name: str, mentions: Sequence[Mention]) -> Answer:
    """For a term of which the cues found no live mention."""
    findings, term = Findings(agreement, name), agreement.standard.terms[name]
    if others := [m for other in _needing(agreement, name) for m in survey_of(agreement)[other] if m.is_live]:
        reason = f"{findings.place(others[0])} should state it, and no such words were found"
        return findings.doubt(reason, [replace(others[0], value=None)])
    if unattached := _in_a_missing_attachment(agreement, name):
        return unattached
    statements = agreement.statements.values()
    instead = [(sign, each) for sign in term.cues.instead for each in statements if term.cues.shows(sign, each.wording)]
    refuted = (m for m in mentions if m.figure and m.standing == Standing.REFUTED and term.kind == "percent")
    explained = [*(each for _, each in instead), *(mention.statement for mention in refuted)]
    # Beside a fixed fee, "no hourly rates apply" says only what the fee does.
    explained += [each for each in statements if instead and each.denies and not each.figures]
    if alike := [each for each in resemblances(agreement, term) if each.statement not in explained]:
        return findings.unread(alike)
    if instead:
        sign, statement = instead[0]
        return Answer(evidence=[agreement.evidence(statement.passage).model_copy(update={"instead": sign.means})])
    return _in_missing_conditions(agreement, name) or Answer()


def left_unattached(agreement: Agreement, name: str) -> list[Answer]:
    """The doubts, where a term that is not here may stand in a paper that is cited and is not here either."""
    doubts = _in_a_missing_attachment(agreement, name), _in_missing_conditions(agreement, name)
    return [doubt for doubt in doubts if doubt]


def _in_missing_conditions(agreement: Agreement, name: str) -> Answer | None:
    """Such a paper could state any term, whatever the words that cite it."""
    missing = missing_conditions(agreement)
    return replace(Findings(agreement, name).trouble([missing]), by_wording=False) if missing else None


def _in_a_missing_attachment(agreement: Agreement, name: str) -> Answer | None:
    term = agreement.standard.terms[name]
    hints = term.cues.perhaps if term.kind == "rates" else ()
    missing = None if _needing(agreement, name) else next(missing_attachments(agreement, term, hints), None)
    if missing is None:
        return None
    return replace(Findings(agreement, name).trouble([missing]), by_wording=not says_it_is_withheld(missing.passage))


def _needing(agreement: Agreement, name: str) -> list[str]:
    return [other for other, term in agreement.standard.terms.items() if term.needs == name]
