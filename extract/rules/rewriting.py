"""A sentence that words a term afresh in place of an earlier one, whether or not it cites that by number."""

from ..agreement import Agreement
from ..passages import Passage
from ..patterns import any_case

EXCEPTION = any_case(r"\b (?: if | where | when | unless | only | final | (?: first | last ) (?! \s+ sentence ) ) \b")

_A_PROVISION = r"""(?: sentence | paragraph | clause | section | provision | article | condition | term | item | line
    | period | figure | number | percentage | (?-i: [A-Z]{1,2} [.-]? \d+ ) ) s? \b"""
_STRIKES_OUT = any_case(
    rf"""\b {_A_PROVISION} [^:;"“]{{0,60}}
         (?: \b (?:is|are) \s+ (?:\w+\s+){{0,2}}?
             (?: struck | stricken | deleted | withdrawn | replaced | superseded | revoked | rescinded | abolished
               | scrapped | restated | amended \s+ to \s+ read )
           | \b gives \s+ way \s+ to | : \s+ delete ) \b"""
)
_IN_ITS_PLACE = any_case(
    r"""\b (?: instead (?!\s+of) | in \s+ (?:its|their) \s+ (?:place|stead) | in \s+ lieu \s+ thereof | henceforth
             | from \s+ now \s+ on | (?: is | are ) \s+ (?: cut | halved | doubled | lengthened | shortened ) \s+ to
             | shortened \s+ to | becomes (?= \s+ [$\d] ) ) \b"""
)
_IN_PART = any_case(r"\b sentence \b")


def strikes_out(passage: Passage) -> bool:
    return bool(_STRIKES_OUT.search(passage.text))


def rewrites(agreement: Agreement, later: Passage, earlier: Passage) -> bool:
    """Where both state one term. The body of an agreement has many an "instead" that changes nothing."""
    precedence = agreement.precedence
    if later.paragraph <= earlier.paragraph or not precedence.assent.is_agreed(later.division):
        return False
    if EXCEPTION.search(later.text.partition('"')[0]) or precedence.prevails(earlier, later):
        return False
    apart = later.division != earlier.division
    return any(map(strikes_out, _with_lead(agreement, later))) or (apart and bool(_IN_ITS_PLACE.search(later.text)))


def rewrites_in_part(agreement: Agreement, later: Passage) -> bool:
    return any(_IN_PART.search(each.text) for each in _with_lead(agreement, later))


def _with_lead(agreement: Agreement, passage: Passage) -> list[Passage]:
    """With the sentence before it, if that is of its paragraph or leads in to it."""
    before = [agreement.passages[number] for number in passage.context[:1] if number == passage.number - 1]
    return [passage, *before]
