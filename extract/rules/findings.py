"""Turns mentions into what a person sees: quotes, places, and doubts with their candidates."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from ...standards import Candidate, Doubt, Evidence
from ...standards.reading import is_stated
from ..agreement import Agreement
from ..opinion import Answer, same_value
from .mentions import Mention

MAX_CANDIDATES = 6


def quotes(agreement: Agreement, mentions: Iterable[Mention]) -> list[Evidence]:
    passages = {passage.number: passage for mention in mentions for passage in mention.passages}
    return [agreement.evidence(passage) for passage in passages.values()]


class Findings:
    """On one term."""

    def __init__(self, agreement: Agreement, name: str) -> None:
        self.agreement = agreement
        self.name = name
        self.term = agreement.standard.terms[name]

    def doubt(
        self, reason: str, mentions: Sequence[Mention], origin: Literal["document", "readers"] = "readers"
    ) -> Answer:
        candidates: list[Candidate] = []
        for mention in mentions:
            is_new = not any(same_value(self.term, mention.value, each.value) for each in candidates)
            if is_stated(mention.value) and not mention.trouble and is_new:
                candidates.append(Candidate(value=mention.value, evidence=self.agreement.evidence(mention.passage)))
        sentence = reason[0].upper() + reason[1:]
        doubt = Doubt(field=self.name, reason=sentence, origin=origin, candidates=candidates[:MAX_CANDIDATES])
        return Answer(None, quotes(self.agreement, mentions[:MAX_CANDIDATES]), doubt)

    def trouble(self, mentions: Sequence[Mention], origin: Literal["document", "readers"] = "document") -> Answer:
        """The doubt that the first of them raises."""
        answer = self.doubt(f"{mentions[0].trouble} ({self.place(mentions[0])})", mentions, origin)
        figure = mentions[0].figure
        return replace(answer, by_wording=figure is None or figure.quantity.kind == "number")

    def unclear(self, mentions: Sequence[Mention]) -> Answer:
        return self.doubt(f"{self.place(mentions[0])} may state it, in words that are not clear", mentions)

    def unread(self, mentions: Sequence[Mention]) -> Answer:
        reason = f"{self.place(mentions[0])} looks like this term, and gives no value that could be read"
        return self.doubt(reason, mentions)

    def rivalled(self, best: Mention, rival: Mention, mentions: Sequence[Mention]) -> Answer:
        return self.doubt(f"There is more than one reading: {self.said(best, rival)}", mentions)

    def gainsaid(self, by: Mention, mentions: Sequence[Mention]) -> Answer:
        return self.doubt(f"{self.place(by)} may say otherwise, in words that are not clear", mentions)

    def said(self, *mentions: Mention) -> str:
        return " and ".join(f"{self.term.show(each.value)} in {self.place(each)}" for each in mentions)

    def place(self, mention: Mention) -> str:
        evidence = self.agreement.evidence(mention.passage)
        division = mention.passage.division
        within = f' of "{division.title}"' if not division.is_body and division.number > 1 and evidence.clause else ""
        return evidence.place + within + (f" in {evidence.file}" if len(self.agreement.document.parts) > 1 else "")
