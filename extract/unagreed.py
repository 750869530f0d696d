"""A value that was read from an amendment or a rider which may never have been agreed."""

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
        quote = next(iter(answer.evidence), None)
        if quote and quote.start in parts and not (answer.doubt or answer.is_silent):
            reason = f'It is stated in "{parts[quote.start].title}", which may not have been agreed ({quote.place})'
            yield Doubt(field=name, reason=reason, candidates=[Candidate(value=answer.value, evidence=quote)])
