"""A sentence as the encoder is shown it. Learning and reading both start here, so a change needs a new encoder."""

import re
from dataclasses import dataclass

from ....standards.fields import plain
from ...agreement import Agreement
from ...statements import Figure, Statement

_CALLED = {"<firm>": "Contractor", "<sub>": "Subcontractor", "<client>": "Client"}
_ENDING = re.compile(r"(?:['’]s)?\W{0,8}$")
_KEPT = re.compile(r"""'s|[.,:?"()|/%-]""")
_STRAIGHT = str.maketrans("’“”–—", '\'""--')
_HEADING_LETTERS, _BEFORE_LETTERS = 80, 300


@dataclass(frozen=True)
class Excerpt:
    """`context` is the headings and the sentence before. A figure stands `at` that character of the sentence."""

    context: str
    sentence: str
    at: int | None = None


def excerpt_of(agreement: Agreement, statement: Statement, figure: Figure | None = None) -> Excerpt:
    context = agreement.context(statement)
    headings = [_text(each)[:_HEADING_LETTERS] for each in context if each.passage.kind == "heading"]
    before = [each for each in context if each.passage.kind != "heading"] or question_before(agreement, statement)
    words = _words(statement)
    at = sum(len(word) + 1 for word in words[: figure.at]) if figure else None
    return Excerpt(" ".join([*headings[:2], *(_text(e)[-_BEFORE_LETTERS:] for e in before[:1])]), " ".join(words), at)


def question_before(agreement: Agreement, statement: Statement) -> list[Statement]:
    """The one that it answers, if any."""
    before = agreement.statements.get(statement.passage.number - 1)
    return [before] if before and before.passage.text.rstrip("* ").endswith("?") else []


def _text(statement: Statement) -> str:
    return " ".join(_words(statement))


def _words(statement: Statement) -> list[str]:
    """Its wording with the punctuation put back, one name for each party, and each figure in digits."""
    text, words = statement.passage.text, statement.wording.split()
    figures = {figure.at: figure for figure in statement.figures if figure.quantity.kind != "number"}
    shown: list[str] = []
    for at, (word, start, end) in enumerate(zip(words, statement.starts, [*statement.starts[1:], None], strict=False)):
        ending = _ENDING.search(text[start:end][-10:])
        marks = "".join(_KEPT.findall(ending[0].translate(_STRAIGHT) if ending else ""))[:4]
        if at in figures and word.startswith("<"):
            shown.append(_figure(statement, figures[at]) + marks.lstrip("%)"))
        else:
            shown.append(_CALLED.get(word, word.strip("<>")) + marks)
    return shown


def _figure(statement: Statement, figure: Figure) -> str:
    quantity = figure.quantity
    if quantity.trouble or quantity.value is None:
        return re.sub(r"([_.])\1+", r"\1\1", statement.written(figure).casefold())
    if quantity.kind == "period":
        return f"{plain(quantity.value)} {quantity.unit}{'s' * (quantity.value != 1)}"
    return f"${quantity.value.normalize():,f}" if quantity.kind == "amount" else f"{plain(quantity.value)}%"
