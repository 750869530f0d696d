"""Where a sentence names the part of the agreement that a passage stands in."""

import re
from collections.abc import Iterator, Sequence

from .layout import MARKER, without_marker
from .passages import Passage
from .patterns import any_case

_THE_BODY = r"""(?:this|the|these) \s+ (?: (?:main|base|printed) \s+ )?
    (?: agreement | subcontract | contract | order | body | form | text | terms | articles | letter | face )"""
_TITLE = any_case(
    r"""\W* (?: (?: [\w'’]+ \s+ ){1,3} (?=rider|addendum|standard) | \w{1,4} \. \s+ | typed \s+ )? (?P<kind> [a-z]+ )
        (?: \s+ (?:no\.?\s*)?
            (?P<name> terms | conditions | provisions | order | letter
                    | \d+ | [ivx]+ | [a-z] | one | two | three ) \b )?"""
)
_A_SET_OF_TERMS = any_case(
    r"""\b (?P<which> [a-z]{3,} ) (?:['’]s)? \s+
        (?P<what> term | condition | provision | clause | particular | specification | form | sheet ) s? \b"""
)
_CLAUSES_FROM_TO = any_case(
    r"\b (?: clause | paragraph | section | article | item ) s \s+ (\d+) \s* (?: to | through | - ) \s* (\d+)"
)
_LETTERED_PART = any_case(r"\b (?: part | section ) \s+ ( (?-i: [IVX]+ | [A-Z] ) ) \b")
_ANY_PART = any_case(
    r"""\b (?: (?: exhibit | schedule | attachment | annex | appendix | part ) \s+ (?: \d+ | (?-i:[A-Z]+) ) \b
             | rider | addendum | amendment | statement \s+ of \s+ work | (?: task | work ) \s+ order | proposal
             | prime | laws? | regulations? )"""
)


def places_of(passage: Passage, passages: Sequence[Passage], speaker: Passage, text: str) -> set[int]:
    """By its division's title or kind, as the body, by a heading over it, or by its clause's number."""
    headings = [passages[number] for number in passage.context if passages[number].kind == "heading"]
    sources = [_division_name(passage, speaker), *_set_names(passage, headings)]
    if passage.section == speaker.section:
        sources.append(r"\b this \s+ section \b")
    places = {found.end() for source in sources for found in any_case(source).finditer(text)}
    return places | set(_by_number(passage, headings, text))


def names_another_part(text: str, passage: Passage) -> bool:
    title = passage.division.title.lower()
    return any(" ".join(found[0].lower().split()) not in title for found in _ANY_PART.finditer(text))


def _division_name(passage: Passage, speaker: Passage) -> str:
    division = passage.division
    title = None if division.is_body else _TITLE.match(division.title)
    if not title:
        return _THE_BODY
    kind, name = title["kind"], title["name"]
    by_title = rf"\b{kind} \s+ (?:no\.?\s*)? {name}\b" if name else rf"\b{kind}s?\b"
    from_within = rf"\b (?: (?:this|these) \s+ {kind}s? | the \s+ following \s+ (?:provisions|terms) )"
    from_outside = rf"\b(?:the|any|an?) \s+ {kind}s?\b (?!\s+\w\b)"
    return f"{by_title} | {from_within if speaker.division == division else from_outside}"


def _set_names(passage: Passage, headings: Sequence[Passage]) -> Iterator[str]:
    """Such as "the Special Conditions". A title may go on to name the part that it prevails over."""
    division = passage.division
    for title in ("" if division.is_body else division.title, *(without_marker(each.text) for each in headings)):
        if found := _A_SET_OF_TERMS.search(re.split(r"[,(]", title)[0]):
            yield rf"\b {found['which']} (?:['’]s)? \s+ {found['what']} s? \b"


def _by_number(passage: Passage, headings: Sequence[Passage], text: str) -> Iterator[int]:
    number = re.match(r"\d+|[IVX]+(?=\.)|[A-Z](?![A-Z])", passage.clause or "")
    markers = (MARKER.match(each.text) for each in headings)
    labels = {number and number[0], *(marker["number"] for marker in markers if marker)}
    yield from (found.end() for found in _LETTERED_PART.finditer(text) if found[1] in labels)
    if number and number[0].isdigit() and passage.division.is_body:
        ranges = _CLAUSES_FROM_TO.finditer(text)
        yield from (found.end() for found in ranges if int(found[1]) <= int(number[0]) <= int(found[2]))
