"""Splits a document into numbered passages: its headings, table rows and sentences, verbatim."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from ..standards.names import is_an_abbreviation, same_word, shortens, words_of
from .document import Document
from .layout import MARKER, Unit, is_run_in_title, units_of
from .patterns import any_case, exact_case

MAX_PASSAGE = 1500
MAX_CONTEXT = 10

_AMENDMENT = r"""(?: amendment | modification | change (?: \s+order | (?=\s+no\b) ) | variation
    | (?: deed | memorandum ) \s+ of \s+ (?:variation|amendment) | change \s+ request
    | supplemental \s+ agreement | schedule \s+ of \s+ amendments
    | (?: revision | supplement ) (?= \s+ (?: no\b | \d | (?-i:[A-Z])\b ) ) )"""
_DIVISION = any_case(
    rf"""^\W* (?:
        (?: (?: part \s+ \w+ | (?:\w+\s+)? attachment | subject ) : \s+ )?
        (?P<amends> (?: (?: first | second | third | fourth | fifth | proposed | draft | unsigned | (?:sub)?contract
                          | order | letter (?:\s+of)? ) \s+ ){{1,3}} {_AMENDMENT} \b
                  | {_AMENDMENT} (?= \W*$ | \W+ (?: no\b | number | \d | (?-i:[A-Z])\b | one | two | three | to\b
                                                  | dated | effective | signed | agreement | letter ) ) )
      | (?: (?! \d | (?: and | with | accepted | signed ) \s ) [\w'’]+ \s+ ){{0,3}} (?: rider | addendum ) \b
      | side \s+ letter | typed \s+ (?: conditions | terms )
      | (?: (?: \d{{1,2}} | [ivx]{{1,4}} ) \. | typed ) \s+ (?: general | special | particular ) \s+ conditions
      | exhibit (?!\s+\d+\.\d) | schedule \s+ (?: \d+ | [a-z] | [ivx]+ ) \b | attachment | annex | appendix
      | part \s+ \w+ | statement \s+ of \s+ work | (?:task|work) \s+ order
      | (?:[\w'’]+\s+(?=standard))?
        (?: general | special | supplementa\w+ | standard | particular | additional | printed | job | project | site
          | commercial ) (?:[\s-]+\w+)? \s+ (?: terms | conditions | provisions ) )"""
)
# A title in capitals, which says that what follows it prevails.
_CLAIMS_TO_PREVAIL = exact_case(
    r"""\W* [A-Z][A-Z'’-]+ (?: \s [A-Z][A-Z'’\d-]* ){1,4} \s? [(,] [^.]{0,70}
        (?<! (?i:not) \s ) \b (?i: controlling | prevails? | governs? | overrid(?:es?|ing) ) \b [^.]* $"""
)
_RUN_IN_AMENDMENT = exact_case(rf"(?=[A-Z]{{4}}) (?i:{_AMENDMENT}) \s+ (?i:no\.?\s*)? \d+ , \s (?: signed | dated )")
_BARE_AMENDMENT = any_case(rf"\W* {_AMENDMENT} \W*")
_ATTACHED_PART = any_case(r"\W* (?: exhibit | schedule | attachment | part )")
_SIGNED = any_case(r"/s/ | \b (?: by \s* : | signed | signatures? | in \s+ witness | executed )")
# After an amendment, the agreement that it amends may follow under its own title.
_BODY_TITLE = any_case(
    r"""^\W* (?!\d) (?:[\w-]+\s+){0,4} (?: agreement | (?:sub)?contract | order ) \b
        (?! \s+ (?: remains | term | sum | price | doc ) )"""
)
_SENTENCE_END = exact_case(
    r"""[.!?] ["”’')\]*]{0,3} (?P<gap>\s+) (?= ["“‘'(\[*§$]{0,2} [A-Z0-9] | [<{] | \([a-z]{1,4}\)\s )"""
)
_ABBREVIATED = any_case(
    r"""(?: \b (?: inc | corp | co | ltd | nos? | mrs? | ms | dr | st | sec | art | ea | occ | agg | para | approx | est
                 | min | max | incl | excl | attn | vs | adv | exh? | sched | cl | liab | ins | prof | comm | sup
                 | loc )
          | (?<![\w'’]) (?<!exhibit\s) (?<!schedule\s) (?<!annex\s) (?<!attachment\s) (?<!appendix\s) [a-z] ) $"""
)
_MORE_CELLS = re.compile(r"\||\t|[^\s] {3,}|\.\s?\.\s?\.")
_LEGAL_FORM = any_case(r"\b (?: inc | corp | co | ltd ) $")
_OPENS_A_SENTENCE = exact_case(
    r"(?: (?i: the | this | these | they | we | you | all | each | our | your ) | It | If ) [\s'’] | An? \s [a-z]"
)
_LAST_WORD, _NEXT_WORD = re.compile(r"\b[^\W\d_]{2,}$"), re.compile(r"[^\W\d_]+")
_A_RATE_ALONE = any_case(
    r"""\(? (?:US)? \$ (?: \d , )? \d{2,3} (?: \.\d\d )?
        (?: [.,;)] (?!\d) | \s* $ | \s+ and \b | (?: \s+ (?: an? | per ) \s+ | \s? / ) (?: hour | hr | day ) )"""
)
_PRICED_TITLE = exact_case(r"\$ \d [^$;]{0,30} \s for \s (?: [a-z]+ \s )? (?: [A-Z][\w.-]* \s ){1,3} [A-Z]\w+ $")
_SUBJECT_AND_MORE = exact_case(
    r"[A-Z][a-z]+ \s (?! (?: and | or | per | at | for | who | with | of | on | in ) \b ) [a-z]"
)
_LONGEST_ABBREVIATION = 6


@dataclass(frozen=True)
class Division:
    """The body of a file, or an exhibit, rider or amendment within it."""

    number: int
    title: str
    amends: bool = False
    is_body: bool = True


@dataclass(frozen=True)
class Passage:
    """`context` numbers the passages that govern this one, nearest first: its paragraph, its lead-in, its heading."""

    number: int
    start: int
    end: int
    text: str
    kind: Literal["heading", "row", "sentence"]
    clause: str | None
    paragraph: int
    section: int
    division: Division
    context: tuple[int, ...]

    @property
    def folded(self) -> str:
        return " ".join(self.text.split())


def split_passages(document: Document, categories: Sequence[str] = ()) -> list[Passage]:
    """The labour `categories` help to tell a stop that ends a sentence from one that cuts a word short."""
    splitter = _Splitter(document.text, [pair for name in categories for pair in pairwise(words_of(name))])
    for part in document.parts:
        for index, unit in enumerate(units_of(document.text, part.start, part.end)):
            splitter.add(unit, opens_file=index == 0)
    return splitter.passages


class _Splitter:
    def __init__(self, text: str, neighbours: Sequence[tuple[str, str]]) -> None:
        self.text = text
        self.neighbours = neighbours
        self.passages: list[Passage] = []
        self.division = Division(0, "")
        self.clause: str | None = None
        self.numbered: str | None = None
        self.paragraph = self.section = 0
        self.earlier: list[int] = []
        self.lead_in: list[int] = []
        self.headings: list[int] = []

    def add(self, unit: Unit, *, opens_file: bool) -> None:
        text = self.text[unit.start : unit.end]
        marker = MARKER.match(text)
        self._divide(unit, text, opens_file=opens_file)
        listed = unit.kind == "row" or bool(marker and not marker["number"])
        last = self.passages[-1] if self.passages else None
        if last and last.text.rstrip("* ").endswith(":"):
            self.lead_in = self.earlier[-2:]
        elif not listed and not (marker and marker["number"]) and unit.after_gap:
            self.lead_in = []
        after_stop = last is None or last.text.rstrip('"”’)* ').endswith((".", "!", "?"))
        if unit.kind == "heading" or (marker and not marker["bullet"]) or (unit.after_gap and after_stop):
            self.paragraph += 1
            self.earlier = []
        spans = [(unit.start, unit.end)] if unit.kind == "heading" else list(self._sentences(unit))
        for index, (start, end) in enumerate(spans):
            words = self.text[start:end]
            run_in = index == 0 and len(spans) > 1 and unit.kind != "row" and is_run_in_title(words)
            self._number(words, inline=index > 0)
            self._append(start, end, "heading" if run_in else unit.kind)

    def _divide(self, unit: Unit, text: str, *, opens_file: bool) -> None:
        alone = unit.after_gap or text[:8].isupper()
        titled = unit.kind == "heading" or (alone and len(text) < 100 and not text.rstrip().endswith("."))
        titled = titled or bool(unit.after_gap and _RUN_IN_AMENDMENT.match(text))
        named = _DIVISION.match(text) if titled else None
        if named and _BARE_AMENDMENT.fullmatch(text) and not opens_file:
            # Before the signatures, the bare word heads the clause on how to amend.
            named = named if any(_SIGNED.search(passage.text) for passage in self.passages[-12:]) else None
        under_way = self.clause or (len(text.split()) > 2 and all(p.kind != "heading" for p in self.passages[-3:]))
        resumes = titled and self.division.amends and under_way and not MARKER.match(text) and _BODY_TITLE.match(text)
        prevails = alone and self.passages and len(text) < 120 and _CLAIMS_TO_PREVAIL.match(text)
        if not (named or opens_file or resumes or prevails):
            return
        title = " ".join(text.split())[:100]
        # An amendment's own exhibits and schedules amend as it does.
        inherits = self.division.amends and not opens_file and _ATTACHED_PART.match(title)
        amends = bool(prevails or (named and (named["amends"] or inherits)))
        self.division = Division(self.division.number + 1, title, amends, is_body=not (named or prevails))
        self.clause = self.numbered = None
        self.earlier, self.lead_in, self.headings = [], [], []

    def _number(self, words: str, *, inline: bool) -> None:
        marker = MARKER.match(words)
        if marker and marker["number"] and not inline:
            self.clause = self.numbered = marker["number"].rstrip(".")
            marker = MARKER.match(words, marker.end()) if words.startswith("(", marker.end()) else None
        if marker and marker["item"]:
            self.clause = f"{self.numbered or ''}({marker['item']})"

    def _append(self, start: int, end: int, kind: Literal["heading", "row", "sentence"]) -> None:
        number = len(self.passages)
        if kind == "heading":
            # A heading straight under another is its sub-heading.
            self.headings = [*self.headings[-1:], number] if self.headings[-1:] == [number - 1] else [number]
            self.section += 1
            self.lead_in = []
        governing = [*reversed(self.earlier[-MAX_CONTEXT:]), *reversed(self.lead_in), *reversed(self.headings)]
        context = tuple(dict.fromkeys(each for each in governing if each != number))
        text = self.text[start:end]
        self.passages.append(
            Passage(number, start, end, text, kind, self.clause, self.paragraph, self.section, self.division, context)
        )
        self.earlier.append(number)

    def _sentences(self, unit: Unit) -> Iterator[tuple[int, int]]:
        text, start = self.text, unit.start
        for stop in _SENTENCE_END.finditer(text, unit.start, unit.end):
            if self._only_abbreviates(text[max(start, stop.start() - 80) : stop.start()], stop):
                continue
            marker = MARKER.match(text[start : min(stop.end(), start + 40)])
            if marker and start + marker.end() >= stop.start():
                continue
            # Only a row's last cell can hold sentences of its own.
            if unit.kind == "row" and _MORE_CELLS.search(text, stop.start() - 4, unit.end - 2):
                continue
            yield from _bounded(text, start, stop.start("gap"))
            start = stop.end()
        yield from _bounded(text, start, unit.end)

    def _only_abbreviates(self, before: str, stop: re.Match[str]) -> bool:
        """A rate that is cut off from its category would be lost, so a stop between the two is no end."""
        text, at = self.text, stop.end()
        opens = _OPENS_A_SENTENCE.match(text, at)
        if _ABBREVIATED.search(before, max(0, len(before) - 12)):
            return not (opens and _LEGAL_FORM.search(before))
        last, following = _LAST_WORD.search(before), _NEXT_WORD.match(text, at)
        if opens or not last or not stop[0].startswith("."):
            return False
        word, after = last[0].casefold(), following[0].casefold() if following else ""
        if any(shortens(word, one) and same_word(after, other) for one, other in self.neighbours):
            return True
        if is_an_abbreviation(word):
            return not (_PRICED_TITLE.search(before) and _SUBJECT_AND_MORE.match(text, at))
        is_short = last[0][0].isupper() and len(word) <= _LONGEST_ABBREVIATION
        return is_short and bool(_A_RATE_ALONE.match(text[at : at + 30].partition("\n")[0]))


def _bounded(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cuts a sentence that runs on, at a semicolon if there is one, so that no pattern meets an unbounded text."""
    while end - start > MAX_PASSAGE:
        limit = start + MAX_PASSAGE
        cuts = (text.rfind(mark, start + MAX_PASSAGE // 3, limit) + 1 for mark in ("; ", ". ", ", ", " "))
        cut = next((cut for cut in cuts if cut), limit)
        yield start, cut
        start = cut + (text[cut] == " ")
    yield start, end
