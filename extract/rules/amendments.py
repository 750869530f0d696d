"""What a sentence that amends another clause does to a term's mentions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...standards import Term
from ..agreement import Agreement
from ..assent import needs_assent
from ..passages import Passage
from ..patterns import any_case
from ..quantity import Quantity
from ..statements import Figure, Statement, worded
from .mentions import Mention, Standing
from .references import clauses_cited, is_within
from .reported import is_former
from .rewriting import EXCEPTION, rewrites, strikes_out

_CHANGES = any_case(
    r"""\b (?: (?: is | are | (?<!would\s) be ) \s+ (?:hereby\s+|now\s+)?
               (?: amended | changed | modified | revised | varied | raised | increased | reduced | lowered | extended
                 | shortened | lengthened | cut | halved | doubled | restated | withdrawn | revoked | abolished
                 | lifted | trimmed | curtailed | abridged | enlarged | reset | repealed | reversed | waived )
             | is \s+ now | instead | henceforth | in \s+ (?:its|their) \s+ place | (?<=[,"”]\s) read
             | replac\w+ | supersed\w+ | substitut\w+ | (?:shall|to|now|be) \s+ reads? | (?<!would\s) becomes?
             | notwithstanding | despite | overrid\w+ | prevails? | in \s+ (?:place|lieu) \s+ of | instead \s+ of
             | delet\w+ | struck | stricken | strike | no \s+ longer | (?:does|shall|will) \s+ not \s+ apply ) \b"""
)
_REMOVES = any_case(
    r"""\b (?: delet\w+ | struck | stricken | strike | removed | replac\w+ | supersed\w+ | void\w*
             | (?:is|are) \s+ (?: withdrawn | revoked | abolished | scrapped | restated ) | gives \s+ way
             | no \s+ longer | not \s+ apply | in \s+ (?:place|lieu) \s+ of ) \b"""
)
_SUBSTITUTES = any_case(
    r"""\b (?: substituted | stricken | struck | (?:amended|changed|revised) \s+ to | replaced \s+ (?:by|with)
             | in \s+ (?:place|lieu) \s+ of ) \b"""
)
_PROVISO = any_case(r"\b (?: except | however | provided | but | save ) \b")
_UNDOES = any_case(
    r"\b (?: (?: amendment | change | modification ) \b .{0,20} (?: rescinded | revoked | withdrawn ) | had \s+ \w+ed )"
)
_ONLY_QUALIFIES = any_case(r"\W* (?:\w{1,4}\W+)? (?: notwithstanding | despite ) \b")
_ONLY_IN_PART = any_case(r"\b (?: on \s+ this \s+ point | to \s+ th(?:e|at) \s+ extent | in \s* so \s* far ) \b")
_WITHIN_A_CLAUSE = any_case(
    r"(?<!sentence) \s (?: in | under ) \s+ (?: clause | section | paragraph | article | item ) \b"
)
_ONLY_ADDS = any_case(r"\b (?: supplemented | (?:is|are) \s+ left \s+ as | own \s+ notice ) \b")
_NEW_NUMBER = any_case(r"""\b (?: to | reads? | by | with | becomes? | now | number | figure | numeral ) \s+ ["“]? $""")
_BY_SO_MUCH = any_case(r"\b (?: increased | reduced | raised | lowered | extended | shortened ) \s+ by \s+ $")
_FILLER = "the a an of in is to and for with section clause <amount> <period> <percent> <firm> <sub>"


def amended(agreement: Agreement, term: Term, mentions: Sequence[Mention]) -> list[Mention]:
    """`mentions`, with those that an amending sentence makes added, and those that it replaces refuted."""
    for statement in agreement.statements.values():
        if cited := _clauses_amended(agreement, statement) or _clauses_quoted(statement, mentions):
            mentions = list(_Amendment(agreement, term, statement, cited, mentions).applied())
    return [_if_amending(term, mention) for mention in mentions]


def may_amend(passage: Passage) -> bool:
    return needs_assent(passage.division) or bool(_SUBSTITUTES.search(passage.text))


def amends_elsewhere(agreement: Agreement, term: Term, statement: Statement, mentions: Sequence[Mention]) -> bool:
    """Whether it changes clauses that are found, and that hold none of the `mentions`, without naming the term."""
    cited, division = _clauses_amended(agreement, statement), statement.passage.division
    if not cited or term.cues.found([*term.cues.about, *term.cues.perhaps], statement.wording):
        return False
    are_found = all(_is_found(agreement, clause, statement.passage) for clause in cited)
    others = [mention.passage for mention in mentions if mention.is_live and mention.passage.division != division]
    return are_found and bool(others) and not any(is_within(each, clause) for each in others for clause in cited)


def substitutes_blindly(agreement: Agreement, passage: Passage) -> bool:
    """Whether it puts new words into a clause that cannot be found, and so may change any term."""
    cited = clauses_cited(passage) if _SUBSTITUTES.search(passage.text) and not passage.division.is_body else []
    return bool(cited) and not any(_is_found(agreement, clause, passage) for clause in cited)


def makes_a_change(passage: Passage) -> bool:
    return bool(clauses_cited(passage) or _CHANGES.search(passage.text) or _PROVISO.search(passage.text))


def overtakes(agreement: Agreement, later: Passage, earlier: Passage) -> bool:
    """Whether `earlier` is out of force, if both state one term."""
    if agreement.precedence.prevails(later, earlier) or rewrites(agreement, later, earlier):
        return True
    cites = later.number > earlier.number and any(is_within(earlier, clause) for clause in clauses_cited(later))
    outright = _CHANGES.search(later.text) and not (EXCEPTION.search(later.text) or _ONLY_ADDS.search(later.text))
    apart = later.paragraph != earlier.paragraph
    return cites and apart and bool(outright) and agreement.precedence.assent.is_agreed(later.division)


def _is_found(agreement: Agreement, clause: str, citing: Passage) -> bool:
    return any(is_within(passage, clause) for passage in agreement.live if passage.division != citing.division)


def _clauses_amended(agreement: Agreement, statement: Statement) -> list[str]:
    passage = statement.passage
    if passage.kind == "heading" or (passage.division.is_body and not (statement.figures or strikes_out(passage))):
        return []
    lead_ins = [each.passage for each in agreement.context(statement)[:2] if each.passage.text.rstrip().endswith(":")]
    for source in (passage, *lead_ins):
        changes = _CHANGES.search(source.text)
        if (changes or passage.division.amends) and not _UNDOES.search(source.text) and clauses_cited(source):
            return clauses_cited(source) if changes or statement.figures else []
    return []


def _clauses_quoted(statement: Statement, mentions: Sequence[Mention]) -> list[str]:
    """An amendment that sets a term's figure beside another speaks of that term's clause, cited or not."""
    division = statement.passage.division
    if (
        division.is_body
        or len(statement.figures) < 2
        or not (may_amend(statement.passage) or makes_a_change(statement.passage))
    ):
        return []
    own = [mention.value for mention in mentions if mention.statement is statement and mention.figure]
    earlier = (each for each in mentions if each.standing == Standing.CLEAR and each.passage.division != division)
    return [mention.passage.clause or "" for mention in earlier if mention.value in own] if len(own) > 1 else []


def _if_amending(term: Term, mention: Mention) -> Mention:
    """An amendment exists to change something. It need only name a term's subject, and a stray figure may be any's."""
    passage = mention.passage
    if mention.standing not in (Standing.UNRELATED, Standing.POSSIBLE) or not term.cues.admits(mention.value):
        return mention
    amending = mention.figure and needs_assent(passage.division)
    if mention.figure and mention.is_live and not mention.on_topic and _SUBSTITUTES.search(passage.text):
        return replace(mention, on_topic=True)
    if not amending or not _CHANGES.search(passage.text) or clauses_cited(passage):
        return mention
    if mention.on_topic and len(mention.statement.figures) == 1:
        return replace(mention, standing=Standing.LIKELY)
    return replace(mention, standing=Standing.POSSIBLE, on_topic=True)


class _Amendment:
    """One amending sentence. Its `targets` are the term's sure mentions in the clauses that it cites."""

    def __init__(
        self, agreement: Agreement, term: Term, statement: Statement, cited: Sequence[str], mentions: Sequence[Mention]
    ) -> None:
        self.agreement = agreement
        self.term = term
        self.statement = statement
        self.here = statement.passage
        self.cited = cited
        self.mentions = mentions
        self.own = [mention for mention in mentions if mention.statement is statement]
        self.neighbours = [mention for mention in mentions if self._is_cited(mention)]
        self.targets = [mention for mention in self.neighbours if mention.is_sure]

    def applied(self) -> Iterator[Mention]:
        if not self.targets:
            yield from self._with_no_target()
            return
        here, is_choice = self.here, self.term.kind == "choice"
        made = list(self._inherited())
        later = (m for m in self.mentions if m.passage.division == here.division and m.passage.number >= here.number)
        restated = [mention for mention in later if mention.is_sure and not mention.trouble]
        removes = _REMOVES.search(here.text) and (is_choice or not made)
        rewords = any(figure.quantity.kind != "number" or self._is_new(figure) for figure in self.statement.figures)
        if removes and not (restated or rewords or _ONLY_IN_PART.search(here.text) or self._is_of_another_term()):
            trouble = "the clause that stated it is struck out or replaced"
            made = [Mention(None, self.statement, Standing.LIKELY, trouble=trouble)]
        new = (*made, *(restated if removes and (not rewords or is_choice) else self.own))
        # Outside an amendment, a second figure under a condition is an exception, and replaces nothing.
        outright = here.division.amends or not EXCEPTION.search(here.text)
        replaces = (
            outright and self.agreement.precedence.assent.is_agreed(here.division) and any(m.is_sure for m in new)
        )
        for mention in self.mentions:
            if replaces and mention.is_live and self._is_cited(mention) and (removes or not is_choice):
                yield mention.refuted(f'"{here.division.title}" replaces it')
            elif not (made and mention.figure and mention in self.own):
                yield mention
        yield from made

    def _is_of_another_term(self) -> bool:
        """Whether it names one thing within the cited clause, and that is the subject of another term only."""
        wording = self.statement.wording
        named = [term for term in self.agreement.standard.terms.values() if term.cues.found(term.cues.about, wording)]
        return bool(_WITHIN_A_CLAUSE.search(self.here.text) and named) and all(term is not self.term for term in named)

    def _is_cited(self, mention: Mention) -> bool:
        here, there = self.here, mention.passage
        apart = there.division != here.division or (here.division.is_body and there.number < here.number)
        return apart and not there.division.amends and any(is_within(there, clause) for clause in self.cited)

    def _with_no_target(self) -> Iterator[Mention]:
        """A clause that cannot be found may be this term's, under a number that was not understood."""
        strays = [each for each in self.own if each.figure and each.standing == Standing.UNRELATED]
        found = (_is_found(self.agreement, clause, self.here) for clause in self.cited)
        lost = strays and self.here.division.amends and not any(found)
        for mention in self.mentions:
            yield replace(mention, standing=Standing.POSSIBLE) if lost and mention in strays else mention

    def _inherited(self) -> Iterator[Mention]:
        """A new figure is the term's if, of the cited clause's figures, it is the term's that it replaces."""
        target, former = self.targets[0], self._former()
        replaced = self._likeliest_replaced(former)
        refuted = [] if former else [mention.figure for mention in self.own if mention.standing == Standing.REFUTED]
        for figure in self.statement.figures:
            quantity = self._typed(figure, target)
            if quantity.kind != self.term.kind or any(mention.figure == figure for mention in former):
                continue
            own = [mention for mention in self.own if mention.figure is figure]
            value = own[0].value if own else quantity.converted(self.term.unit)
            if value is not None and not self.term.cues.admits(value):
                continue
            says_so = any(mention.standing == Standing.CLEAR for mention in own)
            if replaced and not says_so and not any(each in self.targets for each in replaced):
                continue
            if figure in refuted and any(mention.standing == Standing.CLEAR for mention in self.own):
                continue
            relative = _BY_SO_MUCH.search(self.here.text, 0, quantity.start)
            aside = _ONLY_QUALIFIES.match(self.here.text) and not any(mention.is_live for mention in own)
            adds = _ONLY_ADDS.search(self.here.text)
            follows = all(each in self.targets for each in replaced) and not (relative or aside or adds)
            standing = Standing.CLEAR if (says_so or follows) and figure not in refuted else Standing.POSSIBLE
            trouble = quantity.trouble and f"the figure {quantity.trouble}"
            also = (target.passage,)
            yield Mention(value, self.statement, standing, figure, trouble, also=also, support=target.support)

    def _former(self) -> list[Mention]:
        """The figures that the sentence quotes only to say what it changes."""
        old = [each.value for each in self.neighbours if each.figure]
        quoted = [mention for mention in self.own if mention.figure and mention.value in old]
        marked = [mention for mention in self.own if mention.figure and is_former(self.statement, mention.figure)]
        return marked or (quoted if len(self.own) > len(quoted) else [])

    def _likeliest_replaced(self, former: Sequence[Mention]) -> list[Mention]:
        """Of the cited clause's figures: one that is quoted, or else those whose words the sentence repeats most."""
        words = set(self.statement.wording.split()) - set(_FILLER.split())

        def likeness(earlier: Mention) -> tuple[bool, int]:
            segment = earlier.passage.text[slice(*earlier.figure.segment)] if earlier.figure else ""
            return any(earlier.value == old.value for old in former), len(words & set(worded(segment)[0].split()))

        figures = [each for each in self.neighbours if each.figure]
        best = max(map(likeness, figures), default=None)
        return [each for each in figures if likeness(each) == best]

    def _typed(self, figure: Figure, target: Mention) -> Quantity:
        """A bare number after "to" has the unit of the figure that it replaces."""
        quantity = figure.quantity
        if quantity.kind == "number" and target.figure and self._is_new(figure):
            return replace(quantity, kind=target.figure.quantity.kind, unit=target.figure.quantity.unit)
        return quantity

    def _is_new(self, number: Figure) -> bool:
        led_to = _NEW_NUMBER.search(self.here.text, 0, number.quantity.start)
        return bool(led_to) and not is_former(self.statement, number)
