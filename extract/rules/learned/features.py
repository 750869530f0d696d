"""What is noticed of a sentence or a figure. Learning and reading both start here, so a change needs a new `learn`."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, repeat

from ....standards.learned import SCALE, Weights
from ....standards.reading import rate_lines
from ...agreement import Agreement
from ...statements import Figure, Statement
from ..mentions import Mention
from ..reported import is_former
from .excerpts import Excerpt, excerpt_of, question_before

ALWAYS = "always"

_PARTIES = ("<firm>", "<sub>", "<client>")
_DENIALS = frozenset({"no", "not", "never", "nor", "neith", "nothi", "witho", "none", "wheth", "regar", "irres"})
_STEM = 5  # letters
_NEAR = 4  # words
_CUES_COUNT = 2.0
_SUREST = 20  # log-odds


@dataclass(frozen=True)
class Features:
    """Of the place's `own` words, of those `around` it, and of what the `cues` made of it.

    The encoder is shown the `excerpt` instead.
    """

    own: frozenset[str]
    around: frozenset[str]
    excerpt: Excerpt
    cues: frozenset[str] = frozenset()

    def groups(self) -> Iterator[tuple[frozenset[str], float]]:
        """Each with how much its features count. A word counts for less in a long sentence than in a short one."""
        yield self.own, math.sqrt(60 / max(len(self.own), 20))
        yield self.around, math.sqrt(5 / max(len(self.around), 10))
        yield self.cues | {ALWAYS}, _CUES_COUNT

    def log_odds(self, outcomes: Mapping[str, Weights]) -> dict[str, float]:
        """Of each outcome, against doing nothing to the term."""
        groups = list(self.groups())
        scores = {
            outcome: sum(counts_for * sum(map(weights.get, names, repeat(0))) for names, counts_for in groups) / SCALE
            for outcome, weights in outcomes.items()
        }
        return {outcome: max(-_SUREST, min(score, _SUREST)) for outcome, score in scores.items()}

    def chances(self, outcomes: Mapping[str, Weights]) -> dict[str, float]:
        return chances_from(self.log_odds(outcomes))

    def chance(self, weights: Weights) -> float:
        return self.chances({"": weights})[""]


def chances_from(log_odds: Mapping[str, float]) -> dict[str, float]:
    """What they leave of 1 is the chance that the place does nothing to the term."""
    odds = {outcome: math.exp(min(score, _SUREST)) for outcome, score in log_odds.items()}
    return {outcome: each / (1 + sum(odds.values())) for outcome, each in odds.items()}


def of_sentence(agreement: Agreement, statement: Statement) -> Features:
    words = [*_lead_in(agreement, statement), *_stems(statement.wording)]
    own = [*_words_and_pairs("w", ["^", *words]), f"parties:{' '.join([w for w in words if w in _PARTIES][:2])}"]
    for at, word in enumerate(words):
        own += [f"{party}>{word}" for party in words[max(0, at - _NEAR) : at] if party in _PARTIES]
        own += [f"{word}>{party}" for party in words[at + 1 : at + 1 + _NEAR] if party in _PARTIES]
        own += [] if _DENIALS.isdisjoint(words[max(0, at - _NEAR - 1) : at]) else [f"not>{word}"]
    for figure in statement.figures:
        if figure.quantity.kind == "period":
            after = statement.wording.split()[figure.at + 1 :]
            own += [*(f"then:{_stem(word)}" for word in after[: 2 * _NEAR]), f"then party:{_first_party(after)}"]
    return Features(frozenset(own), _around(agreement, statement), excerpt_of(agreement, statement))


def of_figure(agreement: Agreement, statement: Statement, figure: Figure) -> Features:
    """Its segment is the stretch that belongs to it rather than to a neighbour of its kind."""
    words, at, quantity = _stems(statement.wording), figure.at, figure.quantity
    lead_in = _lead_in(agreement, statement)
    start, end = map(statement.word_at, figure.segment)
    left, right = [*reversed(words[:at]), "^"], [*words[at + 1 :], "$"]
    own = [
        *(f"{side}:{' '.join(each[:count])}" for side, each in (("l", left), ("r", right)) for count in (1, 2, 3)),
        *(f"{side}:{word}" for side, each in (("near l", left), ("near r", right)) for word in each[:_NEAR]),
        *_words_and_pairs("before", words[start:at]),
        *_words_and_pairs("after", words[at + 1 : end]),
        *(f"s:{word}" for word in (*words[start:end], *_stems(figure.column))),
        *(f"w:{word}" for word in (*lead_in, *words, *_stems(figure.defined_as))),
        *(f"{_first_party(left)}>{word}" for word in words[start:end]),
        f"last party:{_first_party(left)}",
        f"first party:{_first_party([*lead_in, *words])}",
        f"own party:{_first_party(words[start:end])}",
        f"unit:{quantity.unit}",
        f"size:{quantity.unit} {int(2 * math.log2((quantity.value or 0) + 1))}",
        f"former:{is_former(statement, figure)}",
    ]
    return Features(frozenset(own), _around(agreement, statement), excerpt_of(agreement, statement, figure))


def of_price(agreement: Agreement, mention: Mention, figure: Figure) -> Features:
    """Names of people tend to end alike, and to have capitals."""
    features = of_figure(agreement, mention.statement, figure)
    names = [line.category.split() for line in rate_lines(mention.value)]
    named = names[0] if names else re.findall(r"[^\W\d]{3,}", mention.passage.text[slice(*figure.segment)])
    own = [f"name:{_stem(word.casefold())}" for word in named]
    own += [f"name ends:{word[-count:].casefold()}" for word in named[-1 if names else 0 :] for count in (2, 3, 4)]
    shape = "".join("U" if word.isupper() else "T" if word[0].isupper() else "l" for word in named)
    cues = {f"cue:{mention.standing.name}", f"cue:{mention.unit}", f"shape:{shape[-3:] if names else 'T' in shape[1:]}"}
    return Features(features.own | frozenset(own), features.around, features.excerpt, frozenset(cues))


def cues_on_figure(mention: Mention) -> frozenset[str]:
    standing = f"cue:{mention.standing.name}"
    supported, against = f"{standing} {mention.support}", f"cue against:{mention.why.partition(' ')[0]}"
    return frozenset(
        {standing, supported, f"{supported} {mention.on_topic}", against, *["cue:astray"] * mention.astray}
    )


def cues_on_sentence(mentions: Sequence[Mention], signs: Sequence[str]) -> frozenset[str]:
    found = (f"cue:{'open' if m.trouble else 'figure' if m.figure else m.value} {m.standing.name}" for m in mentions)
    against = (f"cue against:{m.why.partition(' ')[0]}" for m in mentions if m.why)
    figures = ["cue:no figure"] * all(mention.figure is None for mention in mentions)
    figures += ["cue:plain figure"] * any(mention.figure is not None and not mention.trouble for mention in mentions)
    figures += ["cue:astray"] * any(mention.astray for mention in mentions)
    return frozenset([*found, *against, *figures, f"cue:signs {' '.join(signs)}"])


def _around(agreement: Agreement, statement: Statement) -> frozenset[str]:
    """Its headings, and the sentence before it."""
    context = agreement.context(statement)
    headings = [each for each in context if each.passage.kind == "heading"]
    before = [each for each in context if each.passage.kind != "heading"][:1]
    return frozenset(
        [
            *(f"h:{word}" for each in headings for word in _stems(each.wording)[: 3 * _NEAR]),
            *(f"p:{word}" for each in before for word in _stems(each.wording)),
        ]
    )


def _lead_in(agreement: Agreement, statement: Statement) -> list[str]:
    """An answer is read as one with its question."""
    return [stem for question in question_before(agreement, statement) for stem in _stems(question.wording)]


def _first_party(words: Iterable[str]) -> str:
    return next((word for word in words if word in _PARTIES), "")


def _words_and_pairs(kind: str, words: Sequence[str]) -> list[str]:
    return [*(f"{kind}:{word}" for word in words), *(f"{kind}:{one} {other}" for one, other in pairwise(words))]


def _stems(wording: str) -> list[str]:
    return [_stem(word) for word in wording.split()]


def _stem(word: str) -> str:
    if word.isdigit():
        return "0"
    if word.startswith("<") or len(word) <= 3:
        return word
    return word[:_STEM] if len(word) > _STEM else word.removesuffix("s")
