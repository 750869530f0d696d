"""How the name of a legal entity is spelt, and where such names stand in a passage."""

import re
from collections.abc import Iterator

from ..standards.names import words_of
from .patterns import any_case, exact_case

_FORM = r"""(?=[A-Z])
    (?: (?i: p\.?l\.?l\.?c | l\.?\s?l\.?\s?[cp] | incorporated | inc | corporation | corp | plc | gmbh | ltée
           | limited \s+ liability \s+ (?:company|partnership) | limited \s+ partnership
           | (?: pty\.?\s+ | pvt\.?\s+ | co\.,?\s+ )? (?:limited|ltd) )
      | Company | COMPANY | Co | CO(?=\.) | L\.?P | P\.?C | P\.?A | B\.?V | N\.?V | S\.A\.S | S\.?A | AG | ULC
      | Co-?operative | PBC | AB | ApS | A/S | S\.L | Oy | S\.?A\.?R\.?L | S\.?[Rr]\.?[Ll] | S\.p\.A | K\.K
    ) \b \.?"""
_WORD = (
    r"(?: (?:[A-Z]\.){1,3} | [A-ZÀ-Þ][\w'’&+*-]* (?<!\*) | (?: St | Dr | DR ) \. | \d+[A-Za-z]\w* | [a-z]+[A-Z]\w* )"
)
_SPACE = r"(?: [ ]{1,2} | [ ]?\n[ ]* )"
_LINK = r"(?: & | \+ | and | of (?:[ ]the)? | the | de | van )"
_NAME = rf"""(?: \d{{6,8}} [ ] )? {_WORD}
    (?: ,? {_SPACE} (?: {_LINK} {_SPACE} )? (?: {_WORD} | \([A-Z][\w-]*\) ) ){{0,8}}? (?: [ ] & (?= [ ] C[Oo] ) )?"""
# After any other word, "of" gives an address.
_BODY = r"""(?i: university | institute | college | school | board | regents | trustees | offices? | association
    | society | council | foundation | cent(?:er|re) | city | county | state | friends | club | bank | museum )"""

_ENDS_IN_A_FORM = exact_case(rf"(?: , | \s+ & )? \s+ {_FORM} $")
_WITH_FORM = exact_case(
    rf"""(?<![\w'’-]) {_NAME} ,? {_SPACE} {_FORM} (?: ,? {_SPACE} {_FORM} )?
         (?! [\w-] | [ ] (?:of[ ])? [A-Z][a-z]+ [ ] {_FORM} )"""
)
# A comma belongs to it only in a list of partners, or before a degree.
_WITHOUT_FORM = exact_case(
    rf"""(?<![\w'’-]) (?: (?: {_BODY} {_SPACE} (?: of | for ) (?: {_SPACE} the )?
                          | {_WORD} (?: {_SPACE} [&+] | , (?= (?: {_SPACE} {_WORD} ,? ){{1,4}} {_SPACE} & ) )? )
                       {_SPACE} (?= {_WORD} ) ){{0,7}}
         {_WORD} (?: , [ ] (?: Ph\.\s?D\. | M\.D\. | [JS]r\. ) )?"""
)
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


def without_form(name: str) -> str:
    return _ENDS_IN_A_FORM.sub("", name)


def occurrences(name: str, text: str) -> Iterator[tuple[int, int]]:
    """Where a known entity is named, with or without its legal form."""
    if words := re.findall(r"[^\W_]+|&", without_form(name).removeprefix("The ").lower()):
        stem = r"\W{0,12}".join("(?:and|&)" if word in ("and", "&") else word for word in words)
        found = exact_case(rf"\b(?i:{stem})\b (?:(?:,|\s+&)?\s+{_FORM})?").finditer(text)
        yield from (each.span() for each in found if not _OPENS_A_LONGER_NAME.search(text, 0, each.start()))


def names_with_a_form(text: str) -> Iterator[tuple[int, int]]:
    return ((start, end) for start, end in _names(_WITH_FORM, text) if could_be_a_name(text[start:end]))


def capitalised_runs(text: str) -> Iterator[tuple[int, int]]:
    """Whatever may be a name with no legal form."""
    return _names(_WITHOUT_FORM, text)


def _names(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, int]]:
    for found in pattern.finditer(text):
        preamble = _PREAMBLE.match(found[0]) or _PERSON_THEN_NAME.match(found[0])
        start = found.start() + (preamble.end() if preamble else 0)
        if not _DESCRIBED_AS.search(text, max(0, start - 8), start):
            yield start, found.end()


def could_be_a_name(text: str) -> bool:
    words = words_of(text)
    if len(words) < 2 or len("".join(words[:-1])) < 2:
        return False
    return words[0] not in ("a", "an", "to", "by", "of") and (words[0] != "the" or len(words) > 2)
