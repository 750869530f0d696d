"""Every place where an agreement may state a term, and how sure the cues are of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import IntEnum

from ...standards import Term, Value
from ...standards.cues import Cues, InWords, Role
from ..agreement import Agreement
from ..layout import is_title
from ..passages import Passage
from ..patterns import exact_case
from ..quantity import BLANK
from ..statements import Figure, Statement
from .reported import is_former, is_of_other_deals, only_asks, recites_the_prime
from .roles import Anchor, Verdict, judge

_CONDITIONAL = exact_case(r"(?:\w{1,3}\s){0,2} (?: if | should | where | in \s the \s event ) \s")
_POINTS_BACK = exact_case(r"(?: that | this | such ) \s (?: \w+ \s ){1,2} (?: is | does | shall | will ) \s")


class Standing(IntEnum):
    REFUTED = 0  # a cue gives it another role, or it is no longer in force
    UNRELATED = 1  # no cue ties it to the term
    POSSIBLE = 2
    LIKELY = 3  # every role is borne out, and the topic is only hinted at, or given by its paragraph or heading
    CLEAR = 4


@dataclass(frozen=True)
class Mention:
    """`trouble` says why it leaves the term open, and `why` what speaks against it. It rests on `also` too.

    It is `on_topic` where its own sentence ties it to the term, and `astray` where that says nothing of it and what
    governs it is of another topic. `support` counts the roles that a cue bears out, less
    one if any cue speaks against the topic, and one if it holds only under a condition. A rate has a `unit`, and
    may have prices for `later` years. Its `chance` of stating the term is given only by learned weights.
    """

    value: Value
    statement: Statement
    standing: Standing
    figure: Figure | None = None
    trouble: str | None = None
    why: str = ""
    also: tuple[Passage, ...] = ()
    on_topic: bool = True
    astray: bool = False
    support: int = 0
    denied: bool = False
    unit: str | None = None
    later: tuple[Decimal, ...] = ()
    chance: float = 0.0

    @property
    def passage(self) -> Passage:
        return self.statement.passage

    @property
    def passages(self) -> tuple[Passage, ...]:
        return (self.passage, *self.also)

    @property
    def is_live(self) -> bool:
        return self.standing >= Standing.POSSIBLE

    @property
    def is_sure(self) -> bool:
        return self.standing >= Standing.LIKELY

    @property
    def is_the_other_partys(self) -> bool:
        return self.standing == Standing.REFUTED and ("<sub>" in self.why or "<firm>" in self.why)

    def at_most(self, standing: Standing) -> "Mention":
        return replace(self, standing=min(self.standing, standing))

    def refuted(self, why: str) -> "Mention":
        return replace(self, standing=Standing.REFUTED, why=why)


def find_mentions(agreement: Agreement, term: Term) -> list[Mention]:
    """For a period, an amount, a percentage or a choice."""
    mentions: list[Mention] = []
    for statement in agreement.statements.values():
        if statement.passage.kind != "heading" and not statement.passage.text.endswith("?"):
            mentions += _figures(agreement, term, statement)
            mentions += (m for words in term.cues.in_words for m in _in_words(agreement, term, statement, words))
            mentions += open_signs(agreement, term, statement)
    figured = {m.passage.number: m for m in mentions if m.figure and m.is_live and not m.trouble}
    return [m for m in mentions if not _is_closed_by(term, m, figured.get(m.passage.number + 1))]


def _is_closed_by(term: Term, mention: Mention, following: Mention | None) -> bool:
    """Whether wording that leaves the term open is answered by the next sentence, as an index is by its cap.

    Where it has a figure of its own, such as a spread or a floor, the cap may be on only a part of the sum.
    """
    if following is None or not following.on_topic or following.passage.paragraph != mention.passage.paragraph:
        return False
    signs = (sign for sign in term.cues.open if sign.means == mention.trouble)
    closing = [phrase for sign in signs for phrase in sign.unless if f"<{term.kind}>" in phrase]
    has_its_own = any(figure.quantity.kind == term.kind for figure in mention.statement.figures)
    return not has_its_own and term.cues.found(closing, following.statement.wording)


def weigh(agreement: Agreement, term: Term, anchor: Anchor, value: Value = None) -> Mention:
    """What the cues make of one place as a statement of `term`."""
    cues, statement, figure = term.cues, anchor.statement, anchor.figure
    context = agreement.context(statement)
    topic = judge(cues.topic, cues, anchor, context)
    near = topic.where == "sentence"
    also = (figure.defined_in,) if figure and figure.defined_in else ()
    astray = topic.holds is False and not near
    mention = Mention(value, statement, Standing.UNRELATED, figure, also=also, on_topic=False, astray=astray)
    if figure and recites_the_prime(statement):
        return mention.refuted("it recites the prime contract")
    if is_of_other_deals(anchor):
        return mention.refuted("it is a recital, or speaks of terms that were not agreed here")
    if topic.holds is None and not figure and not cues.found(cues.perhaps, statement.wording):
        return mention

    roles = [role for role in cues.roles.values() if figure or not role.figures_only]
    verdicts = [(role, judge(role, cues, anchor, context)) for role in roles]
    # A sentence with a condition of its own gains nothing from its neighbours.
    held = sum(
        bool(verdict.holds) and (verdict.where == "sentence" or not cues.found(role.perhaps, statement.wording))
        for role, verdict in verdicts
    )
    against = [verdict for _, verdict in verdicts if verdict.holds is False and verdict.where != "paragraph"]
    against += [topic] if topic.holds is False and near else []
    if not against:
        standing = _standing(cues, anchor, topic, verdicts)
        standing = min(standing, Standing.POSSIBLE) if only_asks(statement) else standing
        support = held - topic.contested - bool(figure and _CONDITIONAL.match(statement.wording))
        return replace(mention, standing=standing, support=support, on_topic=near and bool(topic.holds))
    # Where cues in one sentence disagree, the nearest is a guess. It must not turn a stated term into silence.
    guessed = (topic.holds or (near and topic.holds is not None)) and all(verdict.contested for verdict in against)
    # Nor must one word of another topic, where the sentence bears out every role.
    outweighed = (
        against == [topic] and near and len(roles) > 2 and all(v.holds and v.where == "sentence" for _, v in verdicts)
    )
    if figure and (guessed or outweighed):
        return replace(mention, standing=Standing.POSSIBLE, support=held - 1, why=against[0].cue)
    return mention.refuted(against[0].cue)


def _standing(cues: Cues, anchor: Anchor, topic: Verdict, verdicts: Sequence[tuple[Role, Verdict]]) -> Standing:
    wording = anchor.statement.wording
    hinted = cues.found(cues.perhaps, wording)
    held = [role for role, verdict in verdicts if verdict.holds]
    assumed = [
        r for r, verdict in verdicts if verdict.holds is None and r.assumed and not cues.found(r.perhaps, wording)
    ]
    complete = topic.holds and len(held) + len(assumed) == len(verdicts)
    in_its_sentence = all(verdict.holds and verdict.where == "sentence" for _, verdict in verdicts)
    borne_out = anchor.figure and len(verdicts) > 1 and in_its_sentence
    if complete and topic.where == "sentence":
        return Standing.CLEAR
    half_assumed = len(verdicts) == 2 and any(not role.assumed for role in held)
    little_assumed = not assumed or half_assumed or (len(verdicts) == 1 and not anchor.figure)
    inherited = complete and little_assumed and not (anchor.figure and topic.spent)
    if inherited or (hinted and borne_out):
        return Standing.LIKELY
    suggestive = anchor.figure and len(held) > 1
    if topic.holds or ((topic.holds is None or topic.where == "paragraph") and (hinted or suggestive)):
        return Standing.POSSIBLE
    return Standing.UNRELATED


def open_signs(agreement: Agreement, term: Term, statement: Statement) -> Iterator[Mention]:
    for sign in term.cues.open:
        found = term.cues.pattern(sign.by).search(statement.wording)
        if found and not term.cues.found(sign.unless, statement.wording):
            mention = weigh(agreement, term, Anchor.of_match(statement, found))
            if mention.is_live:
                yield replace(mention, trouble=sign.means, standing=max(mention.standing, Standing.LIKELY))


def resemblances(agreement: Agreement, term: Term) -> Iterator[Mention]:
    """Sentences that look like the term, and that no cue gives another role."""
    for statement in agreement.statements.values():
        if statement.passage.kind == "heading" or is_title(statement.passage.text.rstrip(".")):
            continue
        for found in term.cues.pattern(term.cues.resembles).finditer(statement.wording):
            mention = weigh(agreement, term, Anchor.of_match(statement, found))
            if mention.standing != Standing.REFUTED:
                yield mention
                break


def points_back(statement: Statement) -> bool:
    """As "That fee is waived" does, and so qualifies what was just said."""
    return bool(_POINTS_BACK.match(statement.wording))


def _figures(agreement: Agreement, term: Term, statement: Statement) -> Iterator[Mention]:
    for figure in statement.figures:
        quantity = figure.quantity
        untyped_blank = quantity.kind == "number" and quantity.trouble == BLANK and term.kind != "choice"
        if quantity.kind != term.kind and not untyped_blank:
            continue
        value = quantity.converted(term.unit)
        if isinstance(value, Decimal) and value >= 100 and _includes_base(term, statement, figure, value):
            value -= 100
        mention = weigh(agreement, term, Anchor.of_figure(statement, figure), value)
        if value is not None and not term.cues.admits(value):
            yield mention.at_most(Standing.UNRELATED)
        elif _is_a_share(statement, figure):
            yield mention.refuted("a share of a whole")
        elif is_former(statement, figure):
            yield mention.refuted("a figure that is replaced")
        elif quantity.trouble:
            troubled = replace(mention, trouble=f"the figure {quantity.trouble}")
            yield troubled.at_most(Standing.UNRELATED) if untyped_blank and not mention.on_topic else troubled
        else:
            yield mention


def _is_a_share(statement: Statement, figure: Figure) -> bool:
    shares = [each.quantity.value or 0 for each in statement.figures if each.quantity.kind == "percent"]
    return figure.quantity.kind == "percent" and len(shares) > 1 and sum(shares) == 100


def _includes_base(term: Term, statement: Statement, figure: Figure, value: Decimal) -> bool:
    """By the words after it, or because it is only a little over the whole."""
    after = statement.wording.split(" ", figure.at + 1)[-1]
    if term.cues.of_base and 100 < value < 125:
        return True
    return term.cues.pattern(term.cues.of_base).match(after) is not None


def _in_words(agreement: Agreement, term: Term, statement: Statement, words: InWords) -> Iterator[Mention]:
    cues = term.cues
    value = words.value if isinstance(words.value, str) or term.kind != "period" else int(words.value)
    sure = list(cues.pattern(words.by).finditer(statement.wording))
    matches = sure or list(cues.pattern(words.perhaps).finditer(statement.wording))
    denials = [found.span() for found in cues.pattern(words.unless).finditer(statement.wording)] if matches else []
    for found in matches:
        mention = weigh(agreement, term, Anchor.of_match(statement, found), value)
        if any(start < found.end() and found.start() < end for start, end in denials):
            yield replace(mention.refuted("a denial"), denied=True)
        else:
            yield mention if sure else mention.at_most(Standing.POSSIBLE)
