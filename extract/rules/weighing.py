"""What the cues make of a figure or a choice: a value where its mentions speak with one voice, and else a doubt."""

from collections.abc import Sequence
from functools import cached_property

from ..gravity import fires_a_rule, is_graver
from ..opinion import Answer
from .amendments import makes_a_change
from .findings import Findings, quotes
from .mentions import Mention, Standing, points_back, resemblances
from .silence import checked_silence


class Weighing:
    """`live` are those of the `mentions` that stand, the best first."""

    def __init__(self, findings: Findings, mentions: Sequence[Mention], live: Sequence[Mention]) -> None:
        self.findings = findings
        self.agreement, self.name, self.term = findings.agreement, findings.name, findings.term
        self.all = mentions
        self.live = live

    def answer(self) -> Answer:
        findings = self.findings
        live = [mention for mention in self.live if not self._gives_way(mention)]
        sure = [mention for mention in live if mention.is_sure]
        if troubled := [
            m for m in live if m.trouble and (m in sure or not sure) and not self._is_beside_the_point(m, sure)
        ]:
            plain = any(mention.on_topic and mention.is_sure for mention in troubled)
            return findings.trouble([*troubled, *sure], "document" if plain else "readers")
        if not live:
            return checked_silence(self.agreement, self.name, self.all)
        if not sure:
            return findings.unclear(live)
        best = next(mention for mention in sure if not mention.trouble)
        rivals = [m for m in live if m.value != best.value and not m.trouble and self._rivals(best, m)]
        if not rivals and not best.figure and self.term.silence_counts_as is not None:
            # Words that mean none would pass as silence does, so they too must leave nothing unexplained.
            explained = [mention.statement for mention in self.all]
            # A question is explained by the words that answer it.
            explained += [each for each in self.agreement.context(best.statement) if each.passage.text.endswith("?")]
            if alike := [each for each in resemblances(self.agreement, self.term) if each.statement not in explained]:
                return findings.doubt(f"{findings.place(alike[0])} may add to it, with no figure", [best, *alike])
        if not rivals and best.figure and not best.on_topic and self.term.silence_counts_as is not None:
            # Only its neighbour speaks of the term, and a premium for night work stands beside "rates are fixed" too.
            return findings.unclear([best])
        if not rivals and (closer := self._closer_to_the_term(best)):
            return findings.gainsaid(closer, [best, closer])
        if not rivals:
            agreeing = [mention for mention in sure if mention.value == best.value]
            # What it outranks is quoted too: a redline must deal with that sentence as well.
            outranked = [
                m for m in self.live if m.standing == Standing.CLEAR and self.term.cues.outranks(best.value, m.value)
            ]
            return Answer(best.value, quotes(self.agreement, [*agreeing[:3], *outranked[:1]]))
        conflict = rivals[0].standing == Standing.CLEAR and rivals[0].passage.paragraph != best.passage.paragraph
        ranked = self.agreement.precedence.may_rank(best.passage, rivals[0].passage)
        changed = any(map(makes_a_change, (best.passage, rivals[0].passage)))
        if conflict and self._say_the_same_thing(best, rivals[0]) and not (ranked or changed):
            return findings.doubt(
                f"Two clauses conflict: {findings.said(best, rivals[0])}", [best, *rivals], "document"
            )
        return findings.rivalled(best, rivals[0], [best, *rivals])

    def _closer_to_the_term(self, best: Mention) -> Mention | None:
        """A class that passes may be said of something else, where an unread sentence bears out more of the roles."""
        if self.term.kind != "choice" or not self._passes(best):
            return None
        read = [mention.statement for mention in self.all]
        unread = (each for each in resemblances(self.agreement, self.term) if each.statement not in read)
        return next((each for each in unread if each.on_topic and each.support > max(best.support, 0)), None)

    def _gives_way(self, mention: Mention) -> bool:
        """To a graver class that is surely stated; or, as mere words, to a figure beside them that they let stand."""
        if self.term.kind == "choice":
            if not any(self.term.cues.outranks(value, mention.value) for value in self._sure_classes):
                return False
            sure = [other for other in self._sure if not self._each_sets_the_clock(mention, other)]
            return any(self._silences(other, mention) for other in sure if not self._is_outranked(other, sure))
        beside = self._figures_by_paragraph.get(mention.passage.paragraph, ())
        return (
            not mention.figure
            and not mention.trouble
            and not points_back(mention.statement)
            and any(other.on_topic or (other in self._sure and self.term.kind == "percent") for other in beside)
        )

    @cached_property
    def _sure(self) -> list[Mention]:
        return [mention for mention in self.live if mention.is_sure and not mention.trouble]

    @cached_property
    def _sure_classes(self) -> set[str]:
        return {str(mention.value) for mention in self._sure}

    @cached_property
    def _figures_by_paragraph(self) -> dict[int, list[Mention]]:
        figures: dict[int, list[Mention]] = {}
        for mention in self.live:
            if mention.figure:
                figures.setdefault(mention.passage.paragraph, []).append(mention)
        return figures

    def _each_sets_the_clock(self, one: Mention, other: Mention) -> bool:
        """Whether two clauses each give the figure that the class stands beside, and so conflict."""
        tied = any(words.beside and words.value == one.value for words in self.term.cues.in_words)
        figured = all("<period>" in each.statement.wording and each.standing == Standing.CLEAR for each in (one, other))
        return tied and figured and one.passage.paragraph != other.passage.paragraph

    def _is_beside_the_point(self, mention: Mention, sure: Sequence[Mention]) -> bool:
        return any(
            not each.trouble and (each.standing, each.support) > (mention.standing, mention.support) and mention.figure
            for each in sure
        )

    def _is_outranked(self, mention: Mention, sure: Sequence[Mention]) -> bool:
        return any(self._silences(other, mention) for other in sure)

    def _silences(self, one: Mention, other: Mention) -> bool:
        """A class that passes must be better borne out than the one that it outranks; any other, only uncontested."""
        enough = min(other.support + 1, 1) if self._passes(one) else min(other.support, 0)
        return self.term.cues.outranks(one.value, other.value) and one.support >= enough

    def _rivals(self, best: Mention, other: Mention) -> bool:
        """Whether `other` is well enough tied to the term to stand against `best`."""
        if other.passage.division.amends or (other.is_sure and points_back(other.statement)):
            return True
        if self.term.kind == "choice":
            return (other.is_sure and not self._is_carved_out(other, best)) or self.term.cues.outranks(
                other.value, best.value
            )
        if other.why and best.standing == Standing.CLEAR and other.passage.paragraph != best.passage.paragraph:
            return False
        if other.figure and not best.figure:
            passes = self.term.silence_counts_as is not None
            return (passes and other.support > 0) or other.is_sure or (other.on_topic and other.support >= 0)
        if other.figure and other.support > best.support and not other.why:
            return True
        elsewhere = other.passage.division != best.passage.division
        beside = other.passage.section == best.passage.section
        if best.figure and not other.figure and other.standing == Standing.CLEAR and not beside:
            return self.term.silence_counts_as is not None or elsewhere or other.support >= best.support
        if other.support < best.support:
            graver = is_graver(self.agreement.standard, self.name, other.value, best.value)
            close = other.support == best.support - 1 and (other.support > 0 or beside or elsewhere)
            return other.on_topic and close and (elsewhere or graver)
        return other.on_topic or (other.is_sure and (elsewhere or best.standing == Standing.LIKELY))

    def _is_carved_out(self, other: Mention, best: Mention) -> bool:
        """Whether `other` is said of something else. Beside a class that passes, a cue must show that it is."""
        if best.standing < Standing.CLEAR:
            return False
        if self._passes(best):
            return best.support > 0 and (other.support < 0 or (other.standing < Standing.CLEAR and other.support < 1))
        return other.standing < Standing.CLEAR or other.support < max(best.support, 0)

    def _passes(self, mention: Mention) -> bool:
        return not fires_a_rule(self.agreement.standard, self.name, mention.value)

    def _say_the_same_thing(self, one: Mention, other: Mention) -> bool:
        """Whether two sentences are so alike that no better reader could tell them apart."""
        words, others = (set(each.statement.wording.split()) for each in (one, other))
        return len(words & others) >= 0.35 * len(words | others)
