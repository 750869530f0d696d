"""Each sentence and figure that could state a term, with its features."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ....standards import Term
from ...agreement import Agreement
from ...statements import Statement
from ..amendments import substitutes_blindly
from ..found import found_by_cues
from ..mentions import Mention, Standing, resemblances
from .features import Features, cues_on_figure, cues_on_sentence, of_figure, of_sentence


@dataclass(frozen=True)
class Place:
    """A sentence, as it bears on one term. `figures` are the mentions of those of the term's kind.

    `worded` are the cues' other mentions in it, and `context` is what governs it.
    """

    statement: Statement
    features: Features
    figures: list[tuple[Mention, Features]]
    worded: list[Mention]
    context: list[Statement]
    may_change_any_term: bool


class Places:
    """The features of the words are the same for every term, and are found once."""

    def __init__(self, agreement: Agreement) -> None:
        self.agreement = agreement
        statements = (each for each in agreement.statements.values() if each.passage.kind != "heading")
        self._sentences = [(s, of_sentence(agreement, s)) for s in statements if not s.passage.text.endswith("?")]
        self._blind = {s.passage.number for s, _ in self._sentences if substitutes_blindly(agreement, s.passage)}
        self._figures = {
            id(figure): of_figure(agreement, statement, figure)
            for statement, _ in self._sentences
            for figure in statement.figures
            if figure.quantity.kind != "number" or figure.quantity.trouble
        }

    def of(self, name: str) -> Iterator[Place]:
        term: Term = self.agreement.standard.terms[name]
        mentions: dict[int, list[Mention]] = {}
        for mention in found_by_cues(self.agreement, name):
            mentions.setdefault(mention.passage.number, []).append(mention)
        alike = {mention.passage.number for mention in resemblances(self.agreement, term)}
        clear = [m for here in mentions.values() for m in here if m.standing == Standing.CLEAR and m.support > 0]
        classes = {mention.value for mention in clear if isinstance(mention.value, str)}
        for statement, features in self._sentences:
            here = mentions.get(statement.passage.number, [])
            signs = {
                "resembles": statement.passage.number in alike,
                "about": term.cues.found(term.cues.about, statement.wording),
                "perhaps": term.cues.found(term.cues.perhaps, statement.wording),
                # Beside an assignment, a licence is seldom of the work.
                "outranked": any(term.cues.outranks(value, mention.value) for value in classes for mention in here),
            }
            cues = cues_on_sentence(here, [sign for sign, is_there in signs.items() if is_there])
            figures = [(m, replace(self._figures[id(m.figure)], cues=cues_on_figure(m))) for m in here if m.figure]
            worded = [mention for mention in here if not mention.figure]
            context, blind = self.agreement.context(statement), statement.passage.number in self._blind
            yield Place(statement, replace(features, cues=cues), figures, worded, context, blind)
