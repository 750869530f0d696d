"""Of a term's mentions in several parts of an agreement, those that are in force."""

from collections.abc import Sequence

from ...standards import Term
from ...standards.names import same_category
from ...standards.reading import rate_lines
from ..agreement import Agreement
from ..gravity import fires_a_rule
from ..patterns import any_case
from .mentions import Mention, Standing
from .rewriting import rewrites, rewrites_in_part

_IN_ITS_PLACE = any_case(r"\b (?: in \s+ (?:its\s+|their\s+)? (?:place|lieu|stead) | without\s+regard | regardless )\b")
_REPLACES_A_TABLE = any_case(
    r"\b (?: table | schedule | exhibit | attachment | rates ) \b .{0,80} \b (?: replaced | superseded | deleted ) \b"
)


def in_force(agreement: Agreement, term: Term, mentions: Sequence[Mention]) -> list[Mention]:
    """Refutes each mention that one in a later amendment, or in a part that prevails, replaces."""
    is_void = agreement.precedence.assent.is_void
    mentions = [m.refuted("it was not agreed, or was undone") if is_void(m.passage.division) else m for m in mentions]
    leaders = {(m.passage.division, str(m.value), m.trouble): m for m in mentions if m.is_sure}.values()
    return [
        mention.refuted("another clause takes its place")
        if mention.is_live and any(_displaces(agreement, term, leader, mention, mentions) for leader in leaders)
        else mention
        for mention in mentions
    ]


def _displaces(agreement: Agreement, term: Term, one: Mention, other: Mention, mentions: Sequence[Mention]) -> bool:
    """Whether `other` is out of force, if `one` does state the term."""
    if (one.value, one.trouble) == (other.value, other.trouble):
        return False
    if agreement.precedence.prevails(one.passage, other.passage) and not _survives(
        agreement, term, other, one, mentions
    ):
        return True
    if term.kind == "rates" or not rewrites(agreement, one.passage, other.passage):
        return False
    # A class may be spread over several sentences, of which the rewriting may leave some standing.
    earlier = {each.passage for each in mentions if each.is_sure and each.passage.paragraph < one.passage.paragraph}
    places = earlier if rewrites_in_part(agreement, one.passage) else {each.paragraph for each in earlier}
    return term.kind != "choice" or len(places) <= 1


def rates_in_force(agreement: Agreement, term: Term, mentions: Sequence[Mention]) -> list[Mention]:
    """A later rate replaces that of its own category only, unless its part replaces the whole table."""
    ranked = [mention for group in _by_category(mentions) for mention in in_force(agreement, term, group)]
    divisions = [mention.passage.division for mention in ranked if mention.standing == Standing.CLEAR]
    replacing = {passage.division: passage for passage in agreement.live if _REPLACES_A_TABLE.search(passage.text)}
    tables = [passage for division, passage in replacing.items() if divisions.count(division) > 1]

    def unless_replaced(mention: Mention) -> Mention:
        replaced = any(agreement.precedence.prevails(table, mention.passage) for table in tables)
        return mention.refuted("its table is replaced") if replaced else mention

    return sorted(map(unless_replaced, ranked), key=lambda m: (m.passage.number, m.figure.at if m.figure else 0))


def _by_category(mentions: Sequence[Mention]) -> list[list[Mention]]:
    groups: dict[str, list[Mention]] = {}
    alone: list[list[Mention]] = []
    for mention in mentions:
        if mention.is_live and (lines := rate_lines(mention.value)):
            category = lines[0].category
            groups.setdefault(next((k for k in groups if same_category(category, k)), category), []).append(mention)
        else:
            alone.append([mention])
    return [*groups.values(), *alone]


def _survives(agreement: Agreement, term: Term, mention: Mention, winner: Mention, mentions: Sequence[Mention]) -> bool:
    """A graver class, such as a condition on payment, outlives a later part that does not expressly deny it."""
    if not term.cues.outranks(mention.value, winner.value) or _IN_ITS_PLACE.search(winner.passage.text):
        return False
    standard = agreement.standard
    if not any(fires_a_rule(standard, name, mention.value) for name, each in standard.terms.items() if each is term):
        return False
    return not any(each.denied and each.passage.division == winner.passage.division for each in mentions)
