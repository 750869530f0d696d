"""Tells headings and table rows from prose, and joins the lines of wrapped prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .patterns import any_case, exact_case
from .quantities import find_quantities

MARKER = exact_case(
    r"""[\s#*]{0,12}?
        (?: (?: (?i: section | article | clause | paragraph | item | box | block | para\.? | sec\. | art\. ) \s+
              | §\s* ) (?=[\dIVX])
          | (?= \d{1,2} (?:\.\d{1,2})+ [.)]? \s+ [^\s\da-z%] | \d{1,2} [.)] (?: \s | [A-Z]{2} )
              | \d{1,2} \s{1,3} [A-Z][a-z]+ [^\d$]* $
              | [A-Z]{1,3} [-.]? \d{1,2} (?:\.\d+)? [.)]? \s (?!\s*\$) | (?: [A-Z] | [IVX]{2,4} ) [.)] \s ) )
        (?P<number> [A-Z]{1,3} [-.]? \d{1,2} (?:\.\d+)? | \d{1,3} (?:\.\d{1,3})* | [IVX]{1,5}\b | [A-Z]\b )
        (?: [.):] | \s[-–—] )? (?: \s+ | $ | (?=[A-Z]) )
      | \s* (?! \(X\) ) \(? (?P<item> [a-z] | [ivx]{1,4} | (?<=\() (?: \d{1,2} (?=\)\s+[A-Z]) | [A-Z] ) )
        (?: \) | \.(?=\s) ) \s+
      | \s* (?P<bullet> [•●▪◦‣·*–—-] ) \s+"""
)
_FURNITURE = any_case(
    r"""\W{0,8} (?: page \s+ \d+ (?:\s+of\s+\d+)? | page \s+ break | <page> | \d{1,3} | \{[\d.]+\} \s+ \d+
                  | docusign \s+ envelope \s+ id .{0,50} ) \W{0,8}"""
)
_RULED_LINE = re.compile(r"[\s|:+=*─━┄-]*")
_COLUMN_GAP = exact_case(
    r"""(?<!<) \| (?!>) | \S \t+ \S | [^\s.,;] \s{3,} \S | \. \s{4,} \S
      | \.{4,} | \s \.{3} \s+ [$\d] | (?:\.[ ]){4}                 # leader dots
      | ^ [^/]{3,50} \s/\s \$? \d[\d,.]* $                        # a name, a stroke and a price
      | [\w)] \s\s [$€£]? \s? \d[\d,.]* (?: \s* / \s* \w+ )? $     # two spaces and a price"""
)
_BOX = re.compile(r"[☐☒☑]|\[[ xX]\]|\([ X]\)|[\[(] [XYN] [\])]")
_LABELLED = re.compile(r"[A-Z][\w'’/&() -]{1,40}:(?:\s|$)")
_FILLED_IN = exact_case(r"[A-Z] [^:.,;]{1,70} \s? (?: ::? | -> ) \s+ \S")
_DANGLING = any_case(
    r"""(?: [,(/$&-]
          | (?<!/) \b (?: the | an? | of | to | and | or | in | by | for | with | within | at | on | from | than | per
                        | is | are | be | shall | will | may | not | no | times | plus ) ) $"""
)
_ONLY_SEEMS_TO_DANGLE = exact_case(r"(?: [a-z] \s A | ; \s (?:and|or) | [.?:] \s+ N[Oo] ) $")
_TITLED_PART = any_case(
    r"(?: exhibit | schedule | annex | appendix | attachment | part | amendment | rider | addendum ) \s+ \w+ \W* [:–—-]"
)
_ENDS_IN_A_PRICE = exact_case(r"\d (?: \s* (?: / | per\s ) \s* \w+ )? $")
_NAME_AND_NUMBER = exact_case(r"\D{3,50} [a-z.] (?: , \s | \s{2} ) \d{2,3}")
_VERB = any_case(
    r"""\b (?: shall | will | must | may | is | are | agrees? | has | have | means
             | pays | assigns | owns | belongs? ) \b"""
)
_SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}


@dataclass(frozen=True)
class Unit:
    start: int
    end: int
    kind: Literal["heading", "row", "sentence"]
    after_gap: bool


@dataclass(frozen=True)
class _Line:
    start: int
    text: str
    after_gap: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def units_of(text: str, start: int, end: int) -> Iterator[Unit]:
    """Each heading, row and run of prose between `start` and `end`."""
    lines = list(_lines(text, start, end))
    lengths = sorted(len(line.text) for line in lines)
    # The width at which the text was wrapped. Lines that are whole paragraphs were never wrapped.
    width = lengths[len(lengths) * 4 // 5] if lengths else 0
    first = 0
    for index, line in enumerate(lines):
        following = lines[index + 1] if index + 1 < len(lines) else None
        if following and _runs_on(line, following, width):
            continue
        head = lines[first]
        body = without_marker(head.text)
        alone = first == index
        kind = "row" if _is_row(body) else "heading" if alone and _is_heading(head.text) else "sentence"
        yield Unit(head.start, line.end, kind, head.after_gap)
        first = index + 1


def is_title(text: str) -> bool:
    """Whether `text` is a few words in capitals or title case, with no verb and no figure."""
    body = without_marker(text).strip("*# ")
    words = [word for word in re.findall(r"[^\W\d_][\w'’]*", body) if word not in _SMALL_WORDS]
    if not 0 < len(words) <= 8 or _VERB.search(body) or re.search(r":.", body) or _states_a_figure(body):
        return False
    return all(word[0].isupper() for word in words) or (len(words) <= 3 and body != text.strip("*# "))


def is_run_in_title(text: str) -> bool:
    """Whether the first sentence of a paragraph only names its subject. It need not be in title case."""
    words = text.rstrip(".* ")
    return is_title(words) or (len(without_marker(words).split()) <= 3 and is_title(words.title()))


def _states_a_figure(text: str) -> bool:
    return any(each.kind != "number" or re.search(r"\.\d\d$", text[: each.end]) for each in find_quantities(text))


def _lines(text: str, start: int, end: int) -> Iterator[_Line]:
    gap = True
    for line in re.finditer(r"[^\n\f]*[\n\f]?", text[start:end]):
        bare = line[0].strip()
        if not bare:
            gap = True
        elif not _RULED_LINE.fullmatch(bare) and not (gap and _FURNITURE.fullmatch(bare)):
            yield _Line(start + line.start() + len(line[0]) - len(line[0].lstrip()), bare, gap)
            gap = False


def without_marker(text: str) -> str:
    marker = MARKER.match(text[:200])
    return text[marker.end() :] if marker else text


def _is_row(body: str) -> bool:
    return len(body) < 2000 and _COLUMN_GAP.search(body) is not None


def _is_heading(text: str) -> bool:
    marker = MARKER.match(text[:200])
    if len(text) > 110 or (marker and marker["bullet"]) or _BOX.match(text):
        return False
    body = without_marker(text).strip("*# ")
    if _states_a_figure(body) or _NAME_AND_NUMBER.fullmatch(body):
        return False
    if not body or is_title(text.rstrip(".:* ")):
        return True
    stated = re.search(r":.|[.,;:]$|/s/", body)
    titled = _TITLED_PART.match(body)
    return bool(titled) or (not stated and len(body.split()) <= 6 and body[0].isupper() and not _VERB.search(body))


def _stands_alone(line: str, following: str) -> bool:
    """The lines of a form: a question of its own, or one label and answer under another."""
    is_a_question = following[0].isupper() and following.endswith("?") and "." not in following
    return is_a_question or bool(_FILLED_IN.match(line) and _FILLED_IN.match(following))


def _runs_on(line: _Line, following: _Line, width: int) -> bool:
    """Whether `following` carries on the sentence of `line`."""
    ends = line.text.rstrip('"”’)*')[-1:] in (".", ":", ";", "!", "?")
    marker = MARKER.match(following.text[:200])
    dangles = _DANGLING.search(line.text[-12:]) is not None and not _ONLY_SEEMS_TO_DANGLE.search(line.text[-6:])
    if following.text.startswith("|") and following.text.endswith("|"):
        return False
    if _is_row(without_marker(following.text)) and (not dangles or "|" in line.text):
        return False
    if not dangles and _stands_alone(line.text, following.text):
        return False
    if _BOX.match(following.text) or (marker and not (dangles and marker["number"] and not following.after_gap)):
        return False
    lower = following.text[0].islower() or re.match(r"\(\$?\d", following.text) is not None
    if following.after_gap:
        return not ends and (lower or dangles) and len(line.text) > 40 and not _is_heading(line.text)
    if dangles:
        return True
    if _is_row(without_marker(line.text)):
        return lower and "|" not in line.text
    if lower:
        return not (_is_heading(line.text) and len(line.text) < 30)
    full = len(line.text) + len(following.text.split(maxsplit=1)[0]) >= 0.8 * width and 40 <= len(line.text) <= 160
    priced = _ENDS_IN_A_PRICE.search(line.text[-20:]) and re.search(r"[$€£]", following.text[:80])
    shouting = line.text.isupper() and following.text.isupper()
    titled = _is_heading(line.text) and not (shouting and len(line.text) > 60)
    return full and not titled and not priced and not _LABELLED.match(following.text)
