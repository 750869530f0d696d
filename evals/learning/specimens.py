"""Specimens: agreements in which a mark follows each sentence that states a term. Many stand in one text file."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from typing import Literal

from ...bounded_file import read_bounded
from ...errors import UsageError
from ...extract.agreement import Agreement
from ...extract.document import Document
from ...standards import Standard, Term
from ...strict_yaml import decoded

MAX_BYTES = 5_000_000
_STARTS, _TEXT_STARTS, _LISTS = "=====", "-----", "terms:"
_HEADER = ("firm", "client", "skip")
_MARK = re.compile(r"[ \t]*\[\[([^\[\]\n]{0,200})\]\]")
_CONTENT = re.compile(r"\?(?P<open>\w+)|(?P<replaced>~)?(?P<term>\w+)=(?P<value>.+)")
_FIGURE = re.compile(r"\d{1,12}(\.\d{1,6})?")

_Terms = Mapping[str, Term | None]


@dataclass(frozen=True)
class Mark:
    """`at` is where it stood in the text. One that leaves the term `open` has no value."""

    term: str
    at: int
    state: Literal["in force", "replaced", "open"]
    value: Decimal | str | None = None


@dataclass(frozen=True)
class Specimen:
    """Nothing is learned from it, or scored, on the terms in `skip`."""

    firm: str
    client: str
    skip: tuple[str, ...]
    text: str
    marks: tuple[Mark, ...]

    def agreement(self, standard: Standard) -> Agreement:
        return Agreement(Document.of_text(self.text), standard, self.firm, self.client)


def can_be_learned(term: Term) -> bool:
    return term.kind != "party"


def load_specimens(folder: Path, standard: Standard) -> list[Specimen]:
    """Those of each .txt file that stands in the folder itself."""
    return [each for path in sorted(folder.glob("*.txt")) for each in _specimens_in(path, standard)]


def _specimens_in(path: Path, standard: Standard) -> list[Specimen]:
    """A file teaches the terms that it lists, or else those that it marks. It may well state others, unmarked."""
    lines = _text_of(path).splitlines()
    starts = [at for at, line in enumerate(lines) if line.rstrip() == _STARTS]
    if not starts:
        raise UsageError(f"{path}: it holds no specimen; start each with a line of {_STARTS}")
    listed = [name for line in lines[: starts[0]] if line.startswith(_LISTS) for name in _names(line[len(_LISTS) :])]
    terms = {name: term for name, term in standard.terms.items() if can_be_learned(term)}
    # A term that the file lists, and that the standard has since dropped, is no mistake.
    known: dict[str, Term | None] = dict.fromkeys(listed) | terms
    spans = zip(starts, [*starts[1:], len(lines)], strict=True)
    specimens = [_specimen(path, lines, start, end, known) for start, end in spans]
    taught = listed or [mark.term for specimen in specimens for mark in specimen.marks]
    untaught = tuple(name for name in terms if name not in taught)
    return [replace(specimen, skip=specimen.skip + untaught) for specimen in specimens]


def _specimen(path: Path, lines: Sequence[str], start: int, end: int, terms: _Terms) -> Specimen:
    place = f"{path}, line {start + 1}"
    divide = next((at for at in range(start, end) if lines[at].rstrip() == _TEXT_STARTS), None)
    if divide is None:
        raise UsageError(f"{place}: this specimen has no text; put a line of {_TEXT_STARTS} first")
    header = dict(_header(f"{path}, line {at + 1}", lines[at], terms) for at in range(start + 1, divide))
    if not header.get("firm"):
        raise UsageError(f'{place}: this specimen names no firm; add a line "firm: NAME"')
    text, marks = "", list[Mark]()
    for at in range(divide + 1, end):
        for index, piece in enumerate(_MARK.split(f"{lines[at]}\n")):
            if index % 2:
                marks += _marks(f"{path}, line {at + 1}", piece, text, terms)
            elif "[[" in piece:
                raise UsageError(f"{path}, line {at + 1}: a mark is not closed; end it with ]]")
            else:
                text += piece
    return Specimen(header["firm"], header.get("client", ""), _names(header.get("skip", "")), text, tuple(marks))


def _text_of(path: Path) -> str:
    try:
        return decoded(read_bounded(path, MAX_BYTES, "split it, or move it away"))
    except UnicodeError:
        raise UsageError(f"{path}: not UTF-8; save it as UTF-8") from None


def _header(place: str, line: str, terms: _Terms) -> tuple[str, str]:
    key, _, value = (piece.strip() for piece in line.partition(":"))
    if key and key not in _HEADER:
        raise UsageError(f"{place}: this is no line of a specimen's header; start it with one of: {', '.join(_HEADER)}")
    for name in _names(value) if key == "skip" else ():
        _term(place, name, terms)
    return key, value


def _marks(place: str, content: str, before: str, terms: _Terms) -> list[Mark]:
    """One, or none for a term that was dropped."""
    found = _CONTENT.fullmatch(content)
    if not found:
        raise UsageError(f"{place}: [[{content}]] is no mark; write [[TERM=VALUE]], [[~TERM=VALUE]] or [[?TERM]]")
    if not before.strip():
        raise UsageError(f"{place}: [[{content}]] follows no text; put it after the sentence that it marks")
    name, written = found["open"] or found["term"], found["value"]
    term = _term(place, name, terms)
    if term is None:
        return []
    if found["open"]:
        return [Mark(name, len(before), "open")]
    if not (written in term.options if term.options else _FIGURE.fullmatch(written)):
        cure = f"one of: {', '.join(term.options)}" if term.options else "a plain number, in the term's unit"
        raise UsageError(f'{place}: "{written}" is no value of {name}; give {cure}')
    value = written if term.options else Decimal(written)
    return [Mark(name, len(before), "replaced" if found["replaced"] else "in force", value)]


def _term(place: str, name: str, terms: _Terms) -> Term | None:
    if name not in terms:
        names = ", ".join(each for each, term in terms.items() if term)
        raise UsageError(f'{place}: "{name}" is no term that can be learned; use one of: {names}')
    return terms[name]


def _names(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text))
