"""The legal entities that a passage names, and the roles that it gives them."""

import re
from collections.abc import Iterable, Iterator

from ..standards.names import words_of
from .patterns import any_case, exact_case

_FORM = r"""(?=[A-Z])
    (?: (?i: p\.?l\.?l\.?c | l\.?\s?l\.?\s?[cp] | incorporated | inc | corporation | corp | plc | gmbh | ltée
           | limited \s+ liability \s+ (?:company|partnership) | limited \s+ partnership
           | (?: pty\.?\s+ | pvt\.?\s+ | co\.,?\s+ )? (?:limited|ltd) )
      | Company | COMPANY | Co | CO(?=\.) | L\.?P | P\.?C | P\.?A | B\.?V | N\.?V | S\.?A | AG | ULC | Cooperative
      | AB | ApS | A/S | S\.L | Oy | S\.?A\.?R\.?L | S\.?[Rr]\.?[Ll] | S\.p\.A | K\.K
    ) \b \.?"""
_WORD = (
    r"(?: (?:[A-Z]\.){1,3} | [A-ZÀ-Þ][\w'’&+*-]* (?<!\*) | (?: St | Dr | DR ) \. | \d+[A-Za-z]\w* | [a-z]+[A-Z]\w* )"
)
_SPACE = r"(?: [ ]{1,2} | [ ]?\n[ ]* )"
_LINK = r"(?: & | \+ | and | of (?:[ ]the)? | the | de | van )"
_NAME = rf"{_WORD} (?: ,? {_SPACE} (?: {_LINK} {_SPACE} )? (?: {_WORD} | \([A-Z][\w-]*\) ) ){{0,8}}?"
_ROLE = r"(?: [A-Z][\w&-]* (?:\s[A-Z][\w&-]*){0,2} )"

_ENDS_IN_A_FORM = exact_case(rf",? \s+ {_FORM} $")
_WITH_FORM = exact_case(
    rf"""(?<![\w'’-]) {_NAME} ,? {_SPACE} {_FORM} (?: ,? {_SPACE} {_FORM} )?
         (?! [\w-] | [ ] (?:of[ ])? [A-Z][a-z]+ [ ] {_FORM} )"""
)
_WITHOUT_FORM = exact_case(rf"(?<![\w'’-]) {_WORD} (?: ,? {_SPACE} (?:(?:&|of){_SPACE})? {_WORD} ){{1,7}}")
_PERSON_THEN_NAME = exact_case(r"[A-Z][\w.]+ (?:\s[A-Z][\w-]+){1,2} , \s+ (?= [A-Z]\S* \s+ [A-Z] )")
# Capitalised words that stand before a name and are no part of it.
_PREAMBLE = any_case(
    r"""^.* \b (?: between | among | by | for | with | to | from | dear | attn | behalf \s+ of | whereas | 20\d\d
                 | signed | signatory | executed | agreed | accepted | acknowledged
                 | hires | engages | retains | is | means?
                 | agreement | subcontract | order | name | subcontractor | subconsultant | vendor | supplier | seller
                 | buyer | (?: provider | contractor | consultant | principal | architect | engineer ) (?=,)
                 | (?: and | for ) \s+ the
                 | P\.E\. | CEO | COO | CFO | founder | president | director | manager | member | owner | partner
               ) \b [\s,]+ (?: (?-i:and|AND) \s+ )? (?= \S+ [\s,]+ \S )
      | ^ (?: and | each | this | if | when | [\w-]+ (?:\s[\w-]+)? , \s+ and ) \s+"""
)
# As an affiliate's name may hold the firm's.
_OPENS_A_LONGER_NAME = exact_case(r"\b between \s (?! The \s | Messrs ) [A-Z][a-z]+ [ ] $")
_DESCRIBED_AS = any_case(r"\b an? \s+ $")
_LABELLED_AS_HIRED = any_case(
    r"""(?: sub-? (?:con|recip|award)\w+ | vendor | supplier | seller | provider | consultant | freelancer )
        \W{0,3} [:|\t] [\s*]* $"""
)
_NAMES_THE_PARTIES = any_case(
    r"""\b (?: between | entered | engages? | retains? | hires? | here(?:in)?after | issue[sd] | awards? ) \b
      | ^\W* and \b"""
)
_INTRODUCED = any_case(
    r"""(?: \b between | \b and | (?: order | award | contract ) \s+ to | engages? | retains? | hires? )
        [:*]* \s+ (?:the\s+)? \** $"""
)

_ROLE_AFTER = exact_case(
    rf"""[^()"“”;]{{0,200}}? (?P<bracket> \( [^()]{{0,60}}? ["“‘] [^()]{{1,120}} \) )
       | [^()"“”;]{{0,160}}? (?i: here(?:in)?after | called | styled | referred \s+ to \s+ as ) [a-z\s]{{0,30}} ["“]?
         (?P<called> {_ROLE} )
       | \s* \( (?:the\s+)? (?P<short> {_ROLE} ) \)
       | ,? \s+ (?: the | as | as \s+ (?:the|its|your) ) \s+ (?P<apposed> {_ROLE} | sub-?con\w+ )"""
)
_SHORTER_ROLE = exact_case(r"""(?: \s* \( ["“]? | , \s ["“] ) ([A-Z]\w*) (?: ["”]? \) | ,? ["”] )""")
_ROLE_BEFORE = exact_case(
    rf"""(?: (?P<label> {_ROLE} ) (?: \s \( (?P<short>[A-Z]\w*) \) )? \W{{0,3}}
             (?: :\s* | \s{{2,}} | \t | (?<=[A-Z]{{4}}) \n | \s\|\s | ,\s | \s[-–—]\s )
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


def without_form(name: str) -> str:
    return _ENDS_IN_A_FORM.sub("", name)


def occurrences(name: str, text: str) -> Iterator[tuple[int, int]]:
    """Where a known entity is named, with or without its legal form."""
    if words := re.findall(r"[^\W_]+|&", without_form(name).removeprefix("The ").lower()):
        stem = r"\W{0,12}".join("(?:and|&)" if word in ("and", "&") else word for word in words)
        found = exact_case(rf"\b(?i:{stem})\b (?:,?\s+{_FORM})?").finditer(text)
        yield from (each.span() for each in found if not _OPENS_A_LONGER_NAME.search(text, 0, each.start()))


def unknown_entities(text: str, *, early: bool) -> Iterator[tuple[int, int]]:
    """Names with a legal form; and, among the opening passages, any name that is given a role."""
    taken: list[tuple[int, int]] = []
    for found in (*_WITH_FORM.finditer(text), *(_WITHOUT_FORM.finditer(text) if early else ())):
        preamble = _PREAMBLE.match(found[0]) or _PERSON_THEN_NAME.match(found[0])
        start, end = found.start() + (preamble.end() if preamble else 0), found.end()
        if not _could_be_a_name(text[start:end]) or _DESCRIBED_AS.search(text, max(0, start - 8), start):
            continue
        if any(low < end and start < high for low, high in taken):
            continue
        if found.re is _WITH_FORM or _is_introduced(text, start, end):
            taken.append((start, end))
            yield start, end


def roles_of(text: str, start: int, end: int, usual: set[str]) -> tuple[list[str], list[str]]:
    """The roles that `text` defines for the entity at `start`, and the labels that merely stand before it.

    `usual` are the roles of any agreement.
    """
    defined, labels = _roles_after(text, end), _roles_before(text, start, usual)
    return _tidied(defined), _tidied(labels)


def _tidied(roles: Iterable[str]) -> list[str]:
    return [" ".join(role.split()) for role in roles if role[0].isalpha() and not _NO_ROLE.search(role)]


def _could_be_a_name(text: str) -> bool:
    words = words_of(text)
    if len(words) < 2 or len("".join(words[:-1])) < 2:
        return False
    return words[0] not in ("a", "an", "to", "by", "of") and (words[0] != "the" or len(words) > 2)


def _is_introduced(text: str, start: int, end: int) -> bool:
    before = text[max(0, start - 30) : start]
    introduced = _INTRODUCED.search(before) and _ROLE_AFTER.match(text, end) and _NAMES_THE_PARTIES.search(text)
    return bool(introduced or _LABELLED_AS_HIRED.search(before))


def _roles_after(text: str, end: int) -> Iterator[str]:
    after = _ROLE_AFTER.match(text, end)
    # A role that stands beyond the next party's name is that party's.
    if not after or any(unknown_entities(re.split(r'[(“"]', after[0])[0], early=False)):
        return
    named = after["called"] or after["short"] or after["apposed"]
    yield from [named] if named else _quoted(after["bracket"])
    if shorter := _SHORTER_ROLE.match(text, after.end()):
        yield shorter[1]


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
