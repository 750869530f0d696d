"""A value that stands only in an amendment or a rider which may never have been agreed."""

from collections.abc import Iterator, Mapping

from ..standards import Candidate, Doubt
from .agreement import Agreement
from .assent import needs_assent
from .opinion import Answer


def doubts_on_assent(agreement: Agreement, answers: Mapping[str, Answer]) -> Iterator[Doubt]:
    """Whichever reader found it, and whatever the rest of the agreement says or leaves unsaid."""
    is_agreed = agreement.precedence.assent.is_agreed
    parts = {p.start: p.division for p in agreement.live if needs_assent(p.division) and not is_agreed(p.division)}
    for name, answer in answers.items():
        if answer.doubt is None and not answer.is_silent and answer.evidence and answer.evidence[0].start in parts:
            quote = answer.evidence[0]
            if all(each.start in parts for each in answer.evidence) or agreement.standard.terms[name].options:
                reason = f'It is stated in "{parts[quote.start].title}", which may not have been agreed ({quote.place})'
                yield Doubt(field=name, reason=reason, candidates=[Candidate(value=answer.value, evidence=quote)])
