"""Defined terms that stand for a figure or a date, and definitions that change what every figure means."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from .passages import Passage
from .patterns import any_case, exact_case
from .quantity import FOREIGN, Quantity

_DEFINES = exact_case(
    r"""["“‘] (?P<quoted> [A-Z][^"“”‘’]{2,40} ) ["”’] \s* (?: , [^,"“]{1,50} , \s* (?=mean) )?
        (?: means? | shall \s+ (?:mean|be) | is | are | refers \s+ to | equals | denotes | signifies | [:=–—-] )
      | \b (?!The\b) (?P<bare> [A-Z][a-z]+ (?:[\s-][A-Z][a-z]+){1,3} )
        (?: \s+ (?: means | shall \s+ mean )
          | (?: (?<=Period) | (?<=Margin) | (?<=Factor) | (?<=Percentage) ) \s* [:|] )"""
)
_US_DOLLARS = any_case(r"\b (?: usd? (?![a-z]) | u\.s\. | united \s+ states )")
_COUNTED_SO = any_case(
    r"""[\s,(]+ (?: counting | counted \s+ (?:in|as) | meaning | being | that \s+ is ,? ) \s+ (?:only\s+)?
        (?: business | working ) \s+ days"""
)
_NAMED_AFTER = exact_case(r"""[^()\dA-Z]{0,80} \( (?:the\s+)? ["“‘] (?P<quoted> [A-Z][^"“”‘’]{2,40} ) ["”’] \)""")
_NAMES_ANOTHER_THING = any_case(
    r"\b (?: days? | terms? | week | month | year | agreement | services | work | (?:sub)?contract ) $"
)
_IS_A_UNIT = any_case(r"^ (?: (?: business | working | contract ) \s )? (?: day | week | month | year | term ) $")
_DAYS_ARE_WORKING = any_case(
    r"""(?<!business\s) (?<!working\s) (?<!calendar\s) (?<!\d\s) \b days? ["”’]? \s+
        (?: (?:in|under) \s+ this \s+ \w+ \s+ )?
        (?: means? | shall \s+ (?:mean|be) | are | is | refers? \s+ to ) \s+ (?:an?\s+|to\s+)?
        (?: business | working ) \s+ days?
      | ["“‘] days? ,? ["”’] (?: (?!calendar) [^."“] ){0,80}?
        \b (?: means? | denotes | signifies ) \s+ (?: an? \s+ | any \s+ )?
        (?: (?: business | working ) \s+ day | weekday | monday | day \s+ (?: other | on \s+ which \s+ banks ) )"""
)
_IN_ONE_PLACE = any_case(
    r"\b (?:in|for|under|of) \s+ (?:the\s+|this\s+)? (?: paragraph | clause | section | article ) s? \b"
)
_ALL_MONEY_IS_FOREIGN = any_case(
    r"""\b (?: amounts? | sums? | prices? | figures? | rates | fees | charges | money | currency | dollars? | payments?
             | quoted | stated | means ) \b [^.;$]{0,60}?
        \b (?: (?: canadian | australian | new \s+ zealand | singapore | hong \s+ kong ) \s+ (?:dollars|currency|funds)
             | (?: money | currency | dollars ) \s+ of \s+ (?: canada | australia | new \s+ zealand )
             | (?-i: AUD | NZD | SGD | HKD | CDN ) | (?-i:CAD) (?!\s+[a-z]) ) \b"""
)
_THAT_IS_FOREIGN = any_case(
    r"""(?: (?! \b (?: not | never | rather ) \b ) [^.;$\d] ){0,60}
        \b in \s+ (?: canadian | australian | new \s+ zealand | singapore | hong \s+ kong ) \s+ (?:dollars|funds)"""
)
_DENIES = any_case(
    r"\b (?: not | never | rather \s+ than ) \s+ (?:in\s+)? (?: canadian | australian | new \s+ zealand | CAD | AUD )"
)
_A_TIME = exact_case(r"\s (?: Date | Day | Period | Event ) $")
_ASIDE_ON_A_TIME = any_case(r", [^;]{1,200}? , \s+ the (?= \s+ (?:first\s+)? (?: day | date | time | moment ) \b )")
_OF_PAYMENT = any_case(r"\b (?: invoice | bill | pay | paid | fund | remit | recei[pv] )")
_LONGEST_GLOSS, _MOST_GLOSSES = 200, 6


class Definitions:
    def __init__(self, passages: Sequence[Passage], quantities: Mapping[int, Sequence[Quantity]]) -> None:
        working = [passage.text for passage in passages if _DAYS_ARE_WORKING.search(passage.text)]
        self._working = bool(working)
        self._only_in_capitals = all("capital" in text for text in working)
        self._only_in_places = any(_IN_ONE_PLACE.search(text) for text in working)
        self._foreign = any(_ALL_MONEY_IS_FOREIGN.search(p.text) and not _DENIES.search(p.text) for p in passages)
        self._figures: dict[str, list[tuple[Passage, Quantity]]] = {}
        self._defining: dict[tuple[int, int], str] = {}
        self._glosses: dict[str, tuple[Passage, str, str]] = {}
        for passage in passages:
            figures = [quantity for quantity in quantities[passage.number] if quantity.kind != "number"]
            self._glosses |= {name: (passage, *gloss) for name, gloss in _glosses_in(passage, figures)}
            for name, quantity in self._defined_by(passage, figures):
                self._figures.setdefault(name, []).append((passage, self.applied(passage, quantity)))
        self._use, self._glossed = _any_of(self._figures), _any_of(self._glosses)
        used = {name for passage in passages for name, _ in self._uses(passage)}
        self._defining = {place: name for place, name in self._defining.items() if name in used}

    def applied(self, passage: Passage, quantity: Quantity) -> Quantity:
        """`quantity`, as the agreement's general definitions would have it."""
        span = slice(quantity.start, quantity.end)
        written = passage.text[span].lower()
        plain_days = quantity.unit == "day" and "calendar" not in written
        if plain_days and self._working and not (self._only_in_capitals and "day" in passage.text[span]):
            unsure = replace(quantity, trouble=quantity.trouble or "may count working days")
            return unsure if self._only_in_places else replace(quantity, unit="working day")
        if plain_days and _COUNTED_SO.match(passage.text, quantity.end):
            return replace(quantity, unit="working day")
        foreign = self._foreign or _THAT_IS_FOREIGN.match(passage.text, quantity.end)
        if foreign and quantity.kind == "amount" and not _US_DOLLARS.search(written):
            return replace(quantity, trouble=quantity.trouble or FOREIGN)
        return quantity

    def only_defines(self, passage: Passage, quantity: Quantity) -> bool:
        """Whether the figure counts where its name is used, rather than here."""
        return (passage.number, quantity.start) in self._defining

    def uses(self, passage: Passage) -> Iterator[tuple[Quantity, Passage]]:
        for name, use in self._uses(passage):
            for definition, quantity in self._figures[name]:
                yield replace(quantity, start=use.start(), end=use.end()), definition

    def glosses(self, passage: Passage) -> Iterator[tuple[int, str]]:
        """The words of a definition, each with the offset at which they stand before or after a use of its name."""
        for use, before, after in self._glossed_uses(passage):
            yield from ((use.start(), before), (use.end(), after))

    def without_names(self, passage: Passage, text: str) -> str:
        """A name that is glossed is blanked out, since an "Invoice Date" may be the day on which the client pays."""
        for use, _, _ in self._glossed_uses(passage):
            text = text[: use.start()] + " " * len(use[0]) + text[use.end() :]
        return text

    def _glossed_uses(self, passage: Passage) -> Iterator[tuple[re.Match[str], str, str]]:
        for use in islice(self._glossed.finditer(passage.text), _MOST_GLOSSES):
            name = " ".join(use[0].split())
            definition, before, after = self._glosses[name]
            is_glossed = len(self._figures.get(name, ())) == 1 or (_A_TIME.search(name) and _OF_PAYMENT.search(after))
            if is_glossed and definition is not passage and passage.kind != "heading":
                yield use, before, after

    def _uses(self, passage: Passage) -> Iterator[tuple[str, re.Match[str]]]:
        for use in self._use.finditer(passage.text) if passage.kind != "heading" else ():
            name = " ".join(use[0].split())
            if all(definition is not passage for definition, _ in self._figures[name]):
                yield name, use

    def _defined_by(self, passage: Passage, figures: Sequence[Quantity]) -> Iterator[tuple[str, Quantity]]:
        definitions = list(_definitions_in(passage)) if figures else []
        for name, start, end in definitions:
            own = [figure for figure in figures if start <= figure.start < end]
            # One word may well be a thing that merely has a figure in its description.
            reach = 80 if " " in name else 3
            if len(own) == 1 and own[0].start - start < reach and not _IS_A_UNIT.search(name):
                self._defining[passage.number, own[0].start] = name
                yield name, own[0]
        for figure in () if definitions else figures:
            named = _NAMED_AFTER.match(passage.text, figure.end)
            if named and not _NAMES_ANOTHER_THING.search(named["quoted"]):
                yield " ".join(named["quoted"].split()), figure


def _definitions_in(passage: Passage) -> Iterator[tuple[str, int, int]]:
    """Each name, with where its meaning starts and ends."""
    found = list(_DEFINES.finditer(passage.text))
    ends = [*(each.start() for each in found[1:]), len(passage.text)]
    for defines, end in zip(found, ends, strict=False):
        yield " ".join((defines["quoted"] or defines["bare"]).split()), defines.end(), end


def _glosses_in(passage: Passage, figures: Sequence[Quantity]) -> Iterator[tuple[str, tuple[str, str]]]:
    """Of a time or a figure: the words before the figure, if there is one, and those after."""
    for name, start, end in _definitions_in(passage):
        own = [figure for figure in figures if start <= figure.start < end]
        aside = _ASIDE_ON_A_TIME.match(passage.text, start, end)
        before, after = (
            (passage.text[start : own[0].start], own[-1].end) if own else ("", aside.end() if aside else start)
        )
        if own or _A_TIME.search(name):
            yield name, (before[-_LONGEST_GLOSS:], passage.text[after:end].partition(";")[0][:_LONGEST_GLOSS])


def _any_of(names: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(names, key=len)[::-1][:200]
    either = "|".join(r"\s+".join(map(re.escape, name.split())) for name in longest_first)
    return re.compile(rf"""(?<!["“‘\w])(?:{either or "(?!)"})\b""")
