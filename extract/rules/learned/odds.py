"""From the chances of single places to the odds of each reading of the whole agreement."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ....standards import Value
from ...agreement import Agreement, once_for_each_agreement
from ...gravity import is_made_of
from ..amendments import may_amend
from ..mentions import Mention, points_back
from ..rewriting import rewrites
from .chances import chances_of

# Weights that were fitted to single sentences are a little too sure.
_MODESTY = 0.85
# The odds, against one value being stated, that two are, and that none is. In a long agreement, some sentence will
# look like the term by accident.
_CONFLICT = 0.01
_SILENCE, _SILENCE_FOR_EACH_SENTENCE = 0.02, 1 / 170


@dataclass(frozen=True)
class Odds:
    """The share of each value, of None for silence, of the term's being left `open`, and of a `conflict`. They make 1.

    `mentions` has the likeliest first.
    """

    shares: dict[Value, float]
    open: float
    conflict: float
    mentions: Sequence[Mention]

    def share(self, counts: Callable[[Value], bool]) -> float:
        return sum(share for value, share in self.shares.items() if counts(value))

    def stating(self, value: Value) -> list[Mention]:
        return [mention for mention in self.mentions if _value_of(mention) == value]


@once_for_each_agreement
def odds_of(agreement: Agreement) -> dict[str, Odds]:
    """For each figure or choice that has a lesson."""
    return {name: odds_among(agreement, name, mentions) for name, mentions in chances_of(agreement).items()}


def odds_among(agreement: Agreement, name: str, mentions: Sequence[Mention]) -> Odds:
    """A value is the reading where it is stated, and no other is that it does not outrank.

    The weights already pass over what is said of other things, so a class that fires no rule outranks nothing here.
    """
    standard, silence = agreement.standard, _SILENCE + len(agreement.statements) * _SILENCE_FOR_EACH_SENTENCE
    ranked = sorted(mentions, key=lambda mention: -mention.chance)
    stated = {_value_of(mention): _modest(mention.chance) for mention in reversed(ranked)}

    def unrivalled(value: Value) -> float:
        rivals = (other for other in stated if other != value and not is_made_of(standard, name, value, other))
        return math.prod(1 - stated[other] for other in rivals)

    weights = {value: chance * unrivalled(value) for value, chance in stated.items()}
    nothing = math.prod(1 - chance for chance in stated.values())
    in_conflict = max(0.0, 1 - nothing - sum(weights.values()))
    # Two values are no surprise where one of them is there to change the other.
    changing = (_value_of(each) for each in ranked if each.on_topic and _may_change(agreement, each, ranked[0]))
    expected = any(stated[value] < max(stated.values()) for value in changing)
    left_open, conflict = weights.get(None, 0.0), (1 if expected else _CONFLICT) * in_conflict
    weights[None] = silence * nothing
    whole = left_open + conflict + sum(weights.values())
    shares = {value: weight / whole for value, weight in weights.items()}
    return Odds(shares, left_open / whole, conflict / whole, ranked)


def _may_change(agreement: Agreement, one: Mention, other: Mention) -> bool:
    later, earlier = one.passage, other.passage
    qualifies = points_back(one.statement) and later.paragraph == earlier.paragraph
    overtakes = rewrites(agreement, later, earlier) or agreement.precedence.prevails(later, earlier)
    return may_amend(later) or qualifies or overtakes


def _value_of(mention: Mention) -> Value:
    return None if mention.trouble else mention.value


def _modest(chance: float) -> float:
    holds, fails = chance**_MODESTY, (1 - min(chance, 0.9999)) ** _MODESTY
    return holds / (holds + fails)
