"""What a passage points at: clauses of the agreement, and attachments that may not be there."""

import re
from collections.abc import Iterator, Sequence

from ...standards import Term
from ...standards.cues import Cues
from ..agreement import Agreement
from ..passages import Passage
from ..patterns import any_case, exact_case
from ..statements import Statement
from .mentions import Mention, Standing

_CLAUSE = exact_case(
    r"""(?: \b (?i: (?:sub)? (?: sections? | clauses? | paragraphs? ) | articles? | items? | box | condition | term
                  | (?: para | sec | art | cl ) s? \.? ) \s+
          | [§¶] \s* )
        (?P<number> \(\w{1,4}\) | (?:[A-Z]{1,3}[-.]?)? \d+(?:\.\d+)* | [IVX]+\b | [ivx]{1,4} (?=[:.,]|\s+is)
                  | [A-Z]\b )
        (?P<item> \s? \(\w{1,4}\) )?
      | \b (?P<coded> [A-Z]{1,3}-\d{1,2} | [A-Z]{1,2} \.? \d{1,2} (?= \s (?:is|does) \s ) ) \b"""
)
_SENTENCE_GOES_ON = exact_case(r"\s+ (?: \(.{0,40}\) \s+ )? [a-z]")
_ATTACHMENT = exact_case(
    r"""\b (?P<kind> (?i: exhibit | schedule | attachment | annex(?:ure)? | appendix | enclosure ) ) \s+
        (?i:no\.?\s*)? ["“]? (?P<name> \d{1,2}\b (?![.,]\d) | [IVX]{1,4}\b | [A-Z]\b )"""
)
_WITHHELD = any_case(
    r"""\b (?: omitted | redacted | reserved | to \s+ follow | left \s+ blank | not \s+ (?:attached|included)
             | to \s+ be \s+ (?: attached | provided | supplied | inserted ) ) \b | \[\*+\]"""
)
_SAID_TO_BE_ABSENT = any_case(
    r"\b (?: not \s+ (?:yet\s+)? (?:been\s+)? (?: attached | enclosed ) | to \s+ follow | separate \s+ cover ) \b"
)
_OTHER_TERMS = any_case(
    r"""general \s+ (?:conditions|terms) | standard \s+ (?:\w+\s+)? (?:terms|conditions)
      | master \s+ (?:\w+\s+){0,2} agreement"""
)
_BROUGHT_IN = any_case(
    r"""\b (?: incorporated | governed \s+ by | subject \s+ to | appl(?:y|ies) | consists? \s+ of | issued \s+ under
             | form \s+ part | inconsistent ) \b"""
)
_NOT_MISSING = any_case(
    r"\b (?: (?:prime|head|main) \s+ contract | (?: not | no | rejected | excluded ) \b | below | overleaf | follow )"
)
_THIS = any_case(r"\b (?:this|these) \s+ $")
_STATES_A_TERM = exact_case(
    r"< (?: period | amount | percent ) > | < (?: firm | sub ) > \s (?: shall | will | must | may )"
)
_SUPPLEMENT = any_case(r"supplementa\w+ \s+ general")
_A_SUBTITLE = any_case(r"^ (?: part \s+ (?: 1 | A | I | one ) \b | (?: \w+ \s+ ){1,2} (?: terms | conditions ) $ )")
_NEARBY = 20  # words


def clauses_cited(passage: Passage) -> list[str]:
    """A clause's own number is no citation, unless it is the subject of the sentence."""
    cited = list(_CLAUSE.finditer(passage.text, 2))
    opening = _CLAUSE.match(passage.text)
    if opening and opening["number"] and _SENTENCE_GOES_ON.match(passage.text, opening.end()):
        cited.append(opening)
    return [found["coded"] or found["number"] + (found["item"] or "").strip() for found in cited]


def is_within(passage: Passage, cited: str) -> bool:
    clause = passage.clause or ""
    return clause.strip("()") == cited.strip("()") or clause.startswith((cited + ".", cited + "("))


def missing_attachments(agreement: Agreement, term: Term, hints: Sequence[str] = ()) -> Iterator[Mention]:
    """Sentences about the term, or with one of `hints`, that cite an attachment which is absent, empty or withheld."""
    for statement in agreement.statements.values():
        for cited in _ATTACHMENT.finditer(statement.passage.text) if statement.passage.kind != "heading" else ():
            words = term.cues.perhaps if says_it_is_withheld(statement.passage) else hints
            if _speaks_of(term.cues, statement, cited, words) and not _is_attached(agreement, cited):
                name = f"{cited['kind'].title()} {cited['name']}"
                yield Mention(None, statement, Standing.LIKELY, trouble=f"{name} is cited and not attached")


def says_it_is_withheld(passage: Passage) -> bool:
    return bool(_SAID_TO_BE_ABSENT.search(passage.text))


def missing_conditions(agreement: Agreement) -> Mention | None:
    """A sentence that brings in a whole set of terms which is not there, and which could state any silent term."""
    # A cover sheet has a title and no terms, and a supplement is not what it supplements.
    stating = {s.passage.division.title for s in agreement.statements.values() if _STATES_A_TERM.search(s.wording)}
    titles = {title for title in stating if not _SUPPLEMENT.search(title)}
    titles |= {passage.folded for passage in agreement.live[:3] if passage.kind == "heading"}
    for statement in agreement.statements.values():
        text = statement.passage.text
        other = _OTHER_TERMS.search(text)
        if not other or not _BROUGHT_IN.search(text) or _NOT_MISSING.search(text):
            continue
        name = " ".join(other[0].split())
        if not _THIS.search(text, 0, other.start()) and not any(name.lower() in title.lower() for title in titles):
            return Mention(None, statement, Standing.LIKELY, trouble=f"the {name} cited there are not attached")
    return None


def _speaks_of(cues: Cues, statement: Statement, cited: re.Match[str], hints: Sequence[str]) -> bool:
    at = statement.word_at(cited.start())
    return cues.found(
        [*cues.about, *hints],
        "".join(f"{word} " for word in statement.wording.split()[max(0, at - _NEARBY) : at + _NEARBY]),
    )


def _is_attached(agreement: Agreement, cited: re.Match[str]) -> bool:
    name = any_case(rf"""\W* {cited["kind"]} [\s_-]+ (?:no\.?\s*)? ["“]? {cited["name"]} (?![a-z0-9])""")
    if any(name.search(part.name) for part in agreement.document.parts[1:]):
        return True
    for passage in agreement.live:
        if name.match(passage.text) and (passage.kind == "heading" or passage.division.title == passage.folded[:100]):
            following = agreement.passages[passage.number : passage.number + 4]
            # A title straight under its own may open a division, as "Part 1" does.
            under = [e.division for e in following[1:2] if e.kind == "heading" and _A_SUBTITLE.search(e.text)]
            body = [each for each in following if each.division in (passage.division, *under)]
            if len(body) > 1 and not any(_WITHHELD.search(each.text) for each in body):
                return True
    return False
