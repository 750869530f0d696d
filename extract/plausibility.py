"""A model's claim, held against the learned odds. They decide only where they are clear, and leave the rest to cues."""

from collections.abc import Sequence

from ..standards import Value
from .agreement import Agreement
from .gravity import is_made_of, is_milder
from .rules.amendments import overtakes
from .rules.learned.odds import Odds, odds_among, odds_of
from .rules.mentions import Mention
from .statements import Statement

# The chance of the place that is cited.
_COULD_STATE_IT, _MAY_WELL_STATE_IT, _DOES_STATE_IT, _SURELY_STATES_IT = 0.05, 0.15, 0.3, 0.7
# The share of the graver readings below which a claim is borne out, and above which it is not.
_LOW_RISK, _HIGH_RISK = 0.25, 0.5


class Plausibility:
    """Of one term. Where it has no lesson, nothing is borne out and nothing is refuted."""

    def __init__(self, agreement: Agreement, name: str) -> None:
        self.agreement = agreement
        self.standard = agreement.standard
        self.name = name
        self.odds = odds_of(agreement).get(name)

    def bearing_out(self, value: Value, cited: Sequence[Statement], *, refuted: bool) -> list[Mention]:
        """The cited places that state the value. It takes more for a figure, or where a cue has `refuted` them."""
        found = self._stating(value, cited, _DOES_STATE_IT if refuted or _is_a_figure(value) else _COULD_STATE_IT)
        odds = self._odds_if(value, cited) if found else None
        return found if odds and self._risk(odds, value) + odds.open + odds.conflict <= _LOW_RISK else []

    def refuting(self, value: Value, cited: Sequence[Statement]) -> Mention | None:
        """The likeliest place that gives a graver reading or leaves the term open, if that risk is high."""
        odds = self._odds_if(value, cited)
        if not odds or (self._risk(odds, value) + odds.open <= _HIGH_RISK and odds.open <= _LOW_RISK):
            return None
        return next(m for m in odds.mentions if m.trouble or m.value is None or self._is_graver(m.value, value))

    def rules_out(self, mention: Mention) -> bool:
        """Whether a figure has next to no chance of being the term's."""
        return self.odds is not None and all(each.figure is not mention.figure for each in self.odds.mentions)

    def finds_too_little(self, value: Value, cited: Sequence[Statement]) -> bool:
        """Whether the cited places are too unlikely to state the value. A sum of money is nearly always labelled."""
        is_a_sum = self.standard.terms[self.name].kind == "amount"
        least = _SURELY_STATES_IT if is_a_sum else _COULD_STATE_IT if _is_a_figure(value) else 0
        return self.odds is not None and not self._stating(value, cited, least)

    def _stating(self, value: Value, cited: Sequence[Statement], least: float) -> list[Mention]:
        numbers = {statement.passage.number for statement in cited}
        likely = (mention for mention in self.odds.stating(value) if mention.chance >= least) if self.odds else ()
        return [mention for mention in likely if any(passage.number in numbers for passage in mention.passages)]

    def _odds_if(self, value: Value, cited: Sequence[Statement]) -> Odds | None:
        """Without what the cited place overtakes, where that may well state the term."""
        places = [mention.passage for mention in self._stating(value, cited, _MAY_WELL_STATE_IT)]
        if not self.odds or not places:
            return self.odds
        left = [m for m in self.odds.mentions if not any(overtakes(self.agreement, at, m.passage) for at in places)]
        return odds_among(self.agreement, self.name, left)

    def _risk(self, odds: Odds, value: Value) -> float:
        return odds.share(lambda other: self._is_graver(other, value))

    def _is_graver(self, other: Value, value: Value) -> bool:
        """Silence is left out: that the weights found nothing is no evidence against a place that is cited."""
        graver = other is not None and is_milder(self.standard, self.name, value, other)
        return graver and not is_made_of(self.standard, self.name, value, other)


def _is_a_figure(value: Value) -> bool:
    """As against words. An agreement has many more figures that look like a term than sentences that do."""
    return bool(value) and not isinstance(value, str)
