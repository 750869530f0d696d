"""The roles that a passage gives an entity, such as "the Consultant"."""

import re
from collections.abc import Iterable, Iterator

from .entities import names_with_a_form
from .patterns import any_case, exact_case

_ROLE = r"(?: [A-Z][\w&-]* (?:\s[A-Z][\w&-]*){0,2} )"
_OWNS_THE_ONE_BEFORE = any_case(r"\b (?: subsidiary | affiliate | member ) \s+ of \s+ $")
_ROLE_AFTER = exact_case(
    rf"""[^()"“”;]{{0,200}}? (?P<bracket> \( [^()]{{0,60}}? ["“‘] [^()]{{1,120}} \) )
       | [^()"“”;]{{0,160}}? (?i: here(?:in)?after | called | styled | referred \s+ to \s+ as ) [a-z\s]{{0,30}} ["“]?
         (?P<called> {_ROLE} )
       | (?: [^()"“”;]{{0,120}}? (?= \(the\s ) | [\s*]* ) \( (?:the\s+)? \** (?P<short> {_ROLE} ) \** \)
       | \s* \( (?P<pronoun> we | you ) (?: (?: , | \s or | \s and | \s? / ) \s? (?: us | our | your ) )* \)
       | \s+ is \s+ (?:the\s+)? ["“] (?P<is> {_ROLE} ) [.,]? ["”]
       | ,? \s+ (?: the | as | as \s+ (?:the|its|your) ) \s+ (?P<apposed> {_ROLE} | sub-?con\w+ )"""
)
_SHORTER_ROLE = exact_case(r"""(?: \s* \( ["“]? | , \s ["“] ) ([A-Z]\w*) (?: ["”]? \) | ,? ["”] )""")
_ROLE_BEFORE = exact_case(
    rf"""(?: (?P<label> {_ROLE} ) (?: \s (?i: of \s record ) )? (?: \s \( (?P<short>[A-Z]\w*) \) )? \W{{0,3}}
             (?: : [\s*]* (?: \( [^()]{{0,40}} \) \s* )? | \]\s
               | \s{{2,}} | \t | (?<=[A-Z]{{4}}) \n | \s\|\s | ,\s | \s[-–—]\s )
           | (?P<pronoun> We | You ) (?: ['’]re | \s+are | , ) \s+
           | (?P<quoted> (?: ["“] [^"“”]{{1,30}} ["”] [\s,]* (?:and|or)? \s* ){{1,4}} )
             (?: means? | is | are | refers? \s+ to ) \s+
         ) (?:the\s+)? $"""
)
_QUOTED = exact_case(r"""["“‘] (?:[Tt]he\s+)? ([^"“”‘’]{1,40}) ["”’]""")
_NO_ROLE = any_case(
    r"""\b (?: (?<! (?:ing|ted|red|ied) \s ) part(?:y|ies) | agreement | contract | project | date
             | to | from | for | by | and | between | re | cc | attn | subject | name | signed | agreed | accepted
             | issued ) $"""
)


def roles_of(text: str, start: int, end: int, usual: set[str]) -> tuple[list[str], list[str]]:
    """The roles that `text` defines for the entity at `start`, and the labels that merely stand before it.

    `usual` are the roles of any agreement.
    """
    if _OWNS_THE_ONE_BEFORE.search(text, max(0, start - 20), start):
        return [], []
    defined, labels = roles_after(text, end), _roles_before(text, start, usual)
    return defined, _tidied(labels)


def _tidied(roles: Iterable[str]) -> list[str]:
    return [" ".join(role.split()) for role in roles if role[0].isalpha() and not _NO_ROLE.search(role)]


def roles_after(text: str, end: int) -> list[str]:
    after = _ROLE_AFTER.match(text, end)
    # A role that stands beyond the next party's name is that party's.
    between = re.split(r'[(“"]', after[0])[0] if after else ""
    others = (start for start, _ in names_with_a_form(between))
    if not after or any(not _OWNS_THE_ONE_BEFORE.search(between, 0, at) for at in others):
        return []
    named = after["called"] or after["short"] or after["pronoun"] or after["is"] or after["apposed"]
    shorter = _SHORTER_ROLE.match(text, after.end())
    return _tidied([*([named] if named else _quoted(after["bracket"])), *(shorter.groups() if shorter else ())])


def _roles_before(text: str, start: int, usual: set[str]) -> Iterator[str]:
    before = _ROLE_BEFORE.search(text, max(0, start - 90), start)
    if not before:
        return
    yield from _quoted(before["quoted"] or "")
    # Any word may label a party at the head of a line. Elsewhere it is likelier a greeting or a date.
    heads_line = before.start() < 12 and ":" in before[0]
    label = re.sub(r"(?i)^(?:and\s)?the\s", "", before["label"] or "")
    if label and (heads_line or label.lower() in usual):
        yield label
    yield from filter(None, (before["short"], before["pronoun"]))


def _quoted(text: str) -> list[str]:
    return [role.strip(" ,.") for role in _QUOTED.findall(text) if role.strip(" ,.")]
