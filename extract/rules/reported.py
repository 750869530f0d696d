"""What a sentence only reports: a figure that was replaced, a term that was asked for, or another deal's."""

import re

from ..patterns import any_case, exact_case
from ..statements import Figure, Statement
from .roles import Anchor

_FORMER_BEFORE = any_case(
    r"""\b (?: (?: instead | in \s+ (?:place|lieu) ) \s+ of | rather \s+ than | (?:up|down) \s+ from | not (?=\s+\W?$)
             | asked \s+ for | sought
             | formerly | previously | originally | currently | was | replac(?:es?|ing) | (?:strik|delet)(?:e|ing) )
        (?: \s+ (?: an? | the | words? | figure | existing | original | stated | provides | reads | set | at ) )*
        \s+ ["“(]? $"""
)
_FORMER_AFTER = any_case(
    r"""["”]? (?:\s+[^\s$]+){0,8}? \s+ (?: is | are | shall \s+ be ) \s+ (?:hereby\s+)?
        (?: replaced | deleted | struck | stricken
          | (?: changed | amended | reduced | increased | raised | extended | shortened ) \s+ to (?!\s+read\s+as) )"""
)
_CHANGED_FROM = any_case(
    r"""\b (?: chang | amend | reduc | increas | rais | extend | shorten | lower | revis | go | mov | cut ) \w* \b
        .{0,80} \b from \s+ ["“]? $"""
)
_THE_PRIME = r"(?: <firm> | prime | head | main ) \s (?: contract | agreement )"
_RECITES_THE_PRIME = exact_case(
    rf"""(?: under | in | by ) \s (?: the | its | <firm> ) \s {_THE_PRIME} \s (?:the\s)? <(?:firm|client)>
       | {_THE_PRIME} \s (?: requires | obliges | gives | provides | allows | lets )"""
)
_OF_OTHER_DEALS = exact_case(
    r"""^ whereas \s
      | (?P<others> (?: some | many | most | other ) \s (?:\w+\s)?
                    (?: (?:sub)?contracts | agreements | firms | forms | companies | shops | primes | vendors ) \s
                    (?: say | provide | make | have | pay | use | let | allow | add | charge | mark | raise | keep ) \s
                  | (?: another | last | previous ) \s (?: <firm> | <sub> | firm | prime | contractor ) \s
                    (?: once | kept | made | took | paid ) \s )
      | (?: considered | proposed | discussed ) \s .* \b (?:and|but) \s (?:\S+\s){0,2}
        (?: rejected | declined | decided \s against ) \s (?:\S+\s)? $"""
)
_TURNS_TO_THIS_DEAL = exact_case(r"(?: \b (?: but | yet | whereas | however | here ) | ; | (?:and|while) \s <\w+> ) \s")
_ONLY_ASKED_FOR = exact_case(
    r"(?:\S+\s){1,3} (?: asked | proposed | suggested | requested | sought | wanted ) \s (?: that | for | an? ) \s"
)


def is_of_other_deals(anchor: Anchor) -> bool:
    """A sentence may tell what others do, and then turn to what is agreed."""
    wording = anchor.statement.wording
    found = _OF_OTHER_DEALS.search(wording)
    turn = found and found["others"] and _TURNS_TO_THIS_DEAL.search(wording, found.end())
    return bool(found) and not (turn and anchor.statement.words_of(turn)[0] < anchor.words[0])


def only_reports(statement: Statement) -> bool:
    """Whether it tells of terms that were asked for, or that other agreements have."""
    return only_asks(statement) or bool(_OF_OTHER_DEALS.search(statement.wording))


def is_former(statement: Statement, figure: Figure) -> bool:
    """Whether the figure is quoted only as what a change replaces."""
    text, quantity = statement.passage.text, figure.quantity
    later = [other for other in statement.figures if other.quantity.kind == quantity.kind and other.at > figure.at]
    if _FORMER_BEFORE.search(text, max(0, quantity.start - 50), quantity.start):
        return len(statement.figures) > 1
    if not later:
        return False
    between = text[quantity.end : later[0].quantity.start]
    changed_from = _CHANGED_FROM.search(text, max(0, quantity.start - 120), quantity.start)
    return bool(_FORMER_AFTER.match(between) or (changed_from and re.search(r"\bto\s+\W?$", between)))


def only_asks(statement: Statement) -> bool:
    return bool(_ONLY_ASKED_FOR.match(statement.wording))


def recites_the_prime(statement: Statement) -> bool:
    return bool(_RECITES_THE_PRIME.search(statement.wording)) and "<sub>" not in statement.wording
