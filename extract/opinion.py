"""What one reader says of an agreement, before the readers are reconciled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..serve import Call
from ..standards import Candidate, Doubt, Evidence, Reading, Term, Value
from ..standards.names import entity_key, same_category
from ..standards.reading import is_stated, rate_lines


@dataclass(frozen=True)
class Answer:
    """A value with its evidence; silence; or a doubt. Only rate lines can have both a value and a doubt.

    `confidence` is the share of samples that gave this answer, where several were drawn. A reader that `failed`
    gave no usable reply at all. A doubt goes `by_wording` where no figure bears it out, only a word such as "index".
    """

    value: Value = None
    evidence: Sequence[Evidence] = ()
    doubt: Doubt | None = None
    confidence: float | None = None
    failed: bool = False
    by_wording: bool = False

    @property
    def is_silent(self) -> bool:
        return self.doubt is None and not is_stated(self.value)


@dataclass(frozen=True)
class Opinion:
    """A term that the reader was not asked about has no answer."""

    answers: Mapping[str, Answer]
    calls: Sequence[Call] = ()


def as_said(opinion: Opinion) -> Reading:
    """Only the terms on which the reader gave its word."""
    return Reading.model_validate({name: each.value for name, each in opinion.answers.items() if not each.doubt})


def doubt_among(name: str, term: Term, reason: str, *answers: Answer) -> Answer:
    """Rate lines that were read stay in the reading, so that a breach among them is still shown."""
    candidates: list[Candidate] = []
    for answer in answers:
        for candidate in (*_as_candidates(answer), *(answer.doubt.candidates if answer.doubt else ())):
            if not any(same_value(term, candidate.value, each.value) for each in candidates):
                candidates.append(candidate)
    evidence = list(dict.fromkeys(quote for answer in answers for quote in answer.evidence))
    doubt = Doubt(field=name, reason=reason, origin="readers", candidates=candidates)
    return Answer(answers[0].value if term.kind == "rates" else None, evidence, doubt, answers[-1].confidence)


def _as_candidates(answer: Answer) -> list[Candidate]:
    stated = is_stated(answer.value)
    return [Candidate(value=answer.value, evidence=next(iter(answer.evidence), None))] if stated else []


def same_value(term: Term, one: Value, other: Value) -> bool:
    if term.kind == "party" and isinstance(one, str) and isinstance(other, str):
        return entity_key(one) == entity_key(other)
    if term.kind != "rates":
        return one == other

    def within(lines: Value, others: Value) -> bool:
        return all(
            any(
                (a.rate_usd, a.unit) == (b.rate_usd, b.unit) and same_category(a.category, b.category)
                for b in rate_lines(others)
            )
            for a in rate_lines(lines)
        )

    return within(one, other) and within(other, one)
