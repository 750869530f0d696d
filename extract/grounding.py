"""Code checks what a model claims: the value is in the passages that it cites, and they are about that term.

The two ways of being wrong do not cost the same. Where the agreement could as well be read in a graver way, the
milder claim is not accepted on a model's word.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from ..standards import Candidate, Doubt, Value
from ..standards.names import entity_key, words_of
from ..standards.reading import shorten
from .agreement import Agreement
from .claimed_rates import ClaimedRate, RateClaims
from .gravity import cures_silence, fires_a_rule, is_graver, is_made_of
from .opinion import Answer
from .plausibility import Plausibility
from .quantities import find_quantities
from .quantity import Quantity
from .rules.amendments import makes_a_change, overtakes
from .rules.findings import quotes
from .rules.mentions import Mention, Standing, resemblances, weigh
from .rules.reader import read_by_rules
from .rules.roles import Anchor, judge
from .rules.survey import survey_of
from .statements import Statement, worded
from .topic import Topic

_MONEY = re.compile(r"\b(?:bill|charg|invoic|pay|paid|cost|pric|fee|rate|add|earn|reimburs|amount)")


class Grounder:
    """Each method gives the claimed value with its evidence, or a doubt that says why it was not accepted."""

    def __init__(self, agreement: Agreement, name: str) -> None:
        self.agreement = agreement
        self.name = name
        self.term = agreement.standard.terms[name]
        self.mentions = survey_of(agreement)[name]
        self.topic = Topic(agreement, name)
        self.plausibility = Plausibility(agreement, name)

    def value(self, written: str, passages: Sequence[int]) -> Answer:
        cited = [self.agreement.statements[n] for n in dict.fromkeys(passages) if n in self.agreement.statements]
        if not cited:
            return self._rejected(written, "cites no passage of the agreement")
        if self.term.kind == "party":
            return self._party(written, cited)
        if self.term.kind == "choice":
            return self._in_words(written, written, cited)
        return self._figure(written, cited)

    def silence(self) -> Answer:
        """Where silence would pass, a figure of the term's kind in a sentence about money must have some other role."""
        stray = next(self._strays(), None) if self.term.silence_counts_as is not None else None
        if stray is None:
            return Answer()
        evidence = self.agreement.evidence(stray.passage)
        reason = f"The model calls it silent, and nothing explains {self.term.show(stray.value)} in {evidence.place}"
        candidates = [Candidate(value=stray.value, evidence=evidence)]
        return Answer(None, [evidence], Doubt(field=self.name, reason=reason, origin="readers", candidates=candidates))

    def rates(self, claims: Sequence[ClaimedRate]) -> Answer:
        if not claims:
            return self._doubted("The model says that there are rates, and gives none")
        check = RateClaims(self.agreement, self.mentions)
        for claim in claims:
            if problem := check.add(claim):
                return self._rejected(f"{claim.category} at {claim.rate}", problem)
        if passage := check.left_out():
            return self._doubted(f"The model's rates leave out a price in {self.agreement.evidence(passage).place}")
        return Answer(list(dict.fromkeys(check.lines)), quotes(self.agreement, check.used))

    def _strays(self) -> Iterator[Mention]:
        explained = [m.figure for mentions in survey_of(self.agreement).values() for m in mentions if m.is_live]
        for mention in self.mentions:
            unknown = mention.standing == Standing.UNRELATED and mention.figure not in explained and mention.value
            unknown = unknown and not self.plausibility.rules_out(mention)
            # Several in one sentence are shares of a whole, such as instalments.
            alone = sum(figure.quantity.kind == self.term.kind for figure in mention.statement.figures) == 1
            if unknown and alone and self.term.cues.admits(mention.value) and _MONEY.search(mention.statement.wording):
                yield mention

    def _figure(self, written: str, cited: Sequence[Statement]) -> Answer:
        numbers = {statement.passage.number for statement in cited}
        here = [m for m in self.mentions if m.figure and numbers & {passage.number for passage in m.passages}]
        claimed = self._one_quantity(written)
        same = [m for m in here if _is_copied(written, m) or (claimed and self._is_stated(claimed, m))]
        if not same and (claimed.value == 0 if claimed else self._means_none(written)):
            return self._in_words(written, 0 if self.term.kind == "period" else Decimal(0), cited)
        if not same:
            return self._rejected(written, "is not in the passages that it cites" if claimed else "is not one figure")
        best = max(same, key=lambda mention: (mention.standing, mention.support))
        if best.trouble:
            return self._rejected(written, f"cannot stand: {best.trouble}")
        if agreed := self._as_the_rules_read(best.value):
            return agreed
        unaided = not best.is_sure and self._cures_silence_unaided(best.value, cited)
        borne_out = self.plausibility.bearing_out(best.value, cited, refuted=best.standing == Standing.REFUTED)
        if borne_out and not unaided:
            return Answer(best.value, quotes(self.agreement, borne_out))
        if best.standing == Standing.REFUTED:
            return self._rejected(written, f'belongs to something else ("{best.why}")')
        if unaided or not self.topic.has_figure(best):
            return self._rejected(written, "stands in a passage that is not about this term")
        return self._unless_rivalled(written, [best], self._rivals_of_a_figure(best))

    def _as_the_rules_read(self, value: Value) -> Answer | None:
        """The rules reader has weighed every rival. Where it is sure of the same value, its evidence serves."""
        rules = read_by_rules(self.agreement).answers[self.name]
        return rules if rules.value == value and not rules.doubt else None

    def _cures_silence_unaided(self, value: Value, cited: Sequence[Statement]) -> bool:
        """Whether the claim could turn a deficiency into a pass, from a place that the weights do not bear out."""
        cures = cures_silence(self.agreement.standard, self.name, value)
        return cures and self.plausibility.finds_too_little(value, cited)

    def _one_quantity(self, written: str) -> Quantity | None:
        """A bare number is taken in the term's unit, and "a week" as it would be before "notice"."""
        attempts = (written, f"{written} {self.term.unit or '%'}", f"{written} notice")
        found = next((each for text in attempts if (each := find_quantities(text))), list[Quantity]())
        found = [each for each in found if each.kind == self.term.kind] or found
        return found[0] if len(found) == 1 and found[0].value is not None else None

    def _is_stated(self, claimed: Quantity, mention: Mention) -> bool:
        """The same value; or the same number, as in "110%" or "1.1" for a markup of 10, or "12" for 12 working days."""
        if mention.figure is None or claimed.kind not in ("number", self.term.kind):
            return False
        stated = mention.figure.quantity
        factor = [1 + stated.value / 100] if stated.kind == "percent" and stated.value else []
        unit_agrees = claimed.unit is None or claimed.unit == (stated.unit or "").removeprefix("working ")
        return (claimed.kind != "number" and claimed.converted(self.term.unit) == mention.value) or (
            unit_agrees and claimed.value in (stated.value, mention.value, *factor)
        )

    def _means_none(self, written: str) -> bool:
        cues, wording = self.term.cues, worded(written)[0]
        return any(words.value == 0 and cues.found(words.by, wording) for words in cues.in_words)

    def _rivals_of_a_figure(self, best: Mention) -> Iterator[Mention]:
        for other in self.mentions:
            graver = is_graver(self.agreement.standard, self.name, other.value, best.value)
            if not (graver and other.figure and self.term.cues.admits(other.value)):
                continue
            weaker = best.is_live and other.support < best.support and not _may_override(other, best)
            as_well_tied = other.is_live and (other.on_topic or other.standing >= best.standing) and not weaker
            # Where the cues make little of a sentence, they may have refuted the wrong one of its figures.
            beside = other.statement is best.statement and (
                other.is_live or (other.on_topic and best.standing < Standing.LIKELY)
            )
            if (as_well_tied or beside) and not self._replaces(best, other):
                yield other

    def _replaces(self, one: Mention, other: Mention) -> bool:
        return one.on_topic and overtakes(self.agreement, one.passage, other.passage)

    def _in_words(self, written: str, value: Value, cited: Sequence[Statement]) -> Answer:
        """A class, or a zero that is stated in words. Code can refute these more often than it can confirm them."""
        if value not in (*self.term.options, *(words.value for words in self.term.cues.in_words)):
            return self._rejected(written, "is not a value that this term can have")
        here = [mention for mention in self.mentions if mention.statement in cited]
        refuted = any(mention.value == value and mention.standing == Standing.REFUTED for mention in here)
        if borne_out := self.plausibility.bearing_out(value, cited, refuted=refuted):
            return Answer(value, quotes(self.agreement, borne_out))
        if agreed := self._as_the_rules_read(value):
            return agreed
        if confirming := self._confirming(value, cited):
            return self._unless_rivalled(written, confirming, self._rivals_of_words(value, here, confirmed=True))
        if refuted:
            return self._rejected(written, "is denied there, or belongs to something else")
        whole = [Anchor(each, (0, len(each.starts)), (0, len(each.starts))) for each in cited]
        weighed = [weigh(self.agreement, self.term, anchor, value) for anchor in whole]
        used = [mention for mention in weighed if mention.standing != Standing.REFUTED]
        # A value that silence would give as well gains nothing, if it leaves nothing unexplained.
        as_silence = value == self.term.silence_counts_as
        # Nor does the gravest class, since it fires every rule that another could.
        gravest = bool(self.term.options) and all(
            is_graver(self.agreement.standard, self.name, value, other) for other in self.term.options if other != value
        )
        on_topic = self.topic.has_words([mention.statement for mention in used])
        if not used or not (as_silence or gravest or (on_topic and not self._cures_silence_unaided(value, cited))):
            return self._rejected(written, "cites a passage that is not about this term")
        if self._is_graver_if_denied(value) and any(statement.denies for statement in cited):
            return self._rejected(written, "cites words that deny something, and code cannot tell what")
        rivals = [
            *self._rivals_of_words(value, here, confirmed=False),
            *(self._unexplained(cited) if as_silence else ()),
        ]
        return self._unless_rivalled(written, used, iter(rivals))

    def _is_graver_if_denied(self, value: Value) -> bool:
        """So is a class that passes, and one that is made of a graver: deny a licence, and the title kept is left."""
        standard, options = self.agreement.standard, self.term.options
        parts = (other for other in options if is_made_of(standard, self.name, value, other))
        passes = bool(options) and not fires_a_rule(standard, self.name, value)
        return passes or any(is_graver(standard, self.name, other, value) for other in parts)

    def _confirming(self, value: Value, cited: Sequence[Statement]) -> list[Mention]:
        """In the passages cited, or else surely stated in the clause that they belong to."""
        same = [mention for mention in self.mentions if mention.value == value and mention.is_live]
        sections = {statement.passage.section for statement in cited}
        return [m for m in same if m.statement in cited and not m.trouble] or [
            m for m in same if m.standing == Standing.CLEAR and m.passage.section in sections and not m.trouble
        ]

    def _rivals_of_words(self, value: Value, here: Sequence[Mention], *, confirmed: bool) -> Iterator[Mention]:
        standard = self.agreement.standard
        for other in self.mentions:
            if not other.is_live or other.value == value:
                continue
            part_of_it = is_made_of(standard, self.name, value, other.value) and (confirmed or other not in here)
            graver = not part_of_it and is_graver(standard, self.name, other.value, value)
            figure = not confirmed or ((other.on_topic or other in here) and not self._has_another_role(other))
            if figure if other.figure else graver:
                yield other

    def _has_another_role(self, mention: Mention) -> bool:
        """Whether the nearest cue gives a figure one, as it does to a charge that is waived."""
        cues, figure = self.term.cues, mention.figure
        anchor = figure and Anchor.of_figure(mention.statement, figure)
        return anchor is not None and any(judge(role, cues, anchor, ()).holds is False for role in cues.roles.values())

    def _unexplained(self, cited: Sequence[Statement]) -> Iterator[Mention]:
        """What looks like the term, unless it is the very denial that was cited."""
        for mention in resemblances(self.agreement, self.term):
            statement = mention.statement
            if statement not in cited or not statement.denies:
                yield mention

    def _unless_rivalled(self, written: str, used: Sequence[Mention], rivals: Iterator[Mention]) -> Answer:
        left_open = (m for m in self.mentions if m.trouble and m.standing >= Standing.LIKELY)
        cited = [mention.statement for mention in used]
        rival = self.plausibility.refuting(used[0].value, cited) or next(rivals, None) or next(left_open, None)
        if rival:
            other = f"{self.term.show(rival.value)} in " if rival.value is not None else ""
            return self._rejected(
                written, f"does not account for {other}{self.agreement.evidence(rival.passage).place}"
            )
        return Answer(used[0].value, quotes(self.agreement, used))

    def _party(self, written: str, cited: Sequence[Statement]) -> Answer:
        key = entity_key(written)
        stating = [each for each in cited if len(key) > 2 and key in entity_key(each.passage.text)]
        if not stating:
            return self._rejected(written, "is not in the passages that it cites")
        if key == entity_key(self.agreement.firm) or self.agreement.parties.sides.get(written) in ("firm", "client"):
            return self._rejected(written, "is the firm or its client")
        return Answer(" ".join(written.split()), [self.agreement.evidence(stating[0].passage)])

    def _rejected(self, written: str, problem: str) -> Answer:
        return self._doubted(f'The model\'s answer "{shorten(written, 60)}" {problem}')

    def _doubted(self, reason: str) -> Answer:
        return Answer(doubt=Doubt(field=self.name, reason=reason, origin="readers"))


def _may_override(one: Mention, other: Mention) -> bool:
    """A rider or an exception leaves unsaid what the clause that it changes has said, so it needs fewer cues."""
    apart = one.passage.division != other.passage.division
    return one.is_sure and (apart or one.standing > other.standing or makes_a_change(one.passage))


def _is_copied(written: str, mention: Mention) -> bool:
    return mention.figure is not None and words_of(written) == words_of(mention.statement.written(mention.figure))
