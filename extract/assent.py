"""Whether the parties agreed to an amendment, a rider or another part that is bound in with their agreement."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from .forms import ticked
from .passages import Division, Passage
from .patterns import any_case

_NOT_YET = any_case(
    r"""\b (?: unsigned | unexecuted | f[ae]ll(?:s|en)? \s+ away | motion \s+ (?: was \s+ lost | failed )
             | (?:does|will|did) \s+ not \s+ (?: agree | sign | accept )
             | never \s+ (?: came \s+ into | took \s+ effect )
             | (?: not | never ) \s+ (?: (?: yet | been | having ) \s+ ){0,2}
               (?: signed | executed | agreed | accepted | countersigned | adopted | elected | ratified ) ) \b"""
)
_A_DRAFT = any_case(r"\b (?: proposed | draft ) \b")
_TURNED_DOWN = any_case(
    r"\b (?: declined | refused | rejected | withdrawn | withdrew | retract(?:s|ed) | voided | disapproved ) \b"
)
_IS_HYPOTHETICAL = any_case(r"\b (?: if | unless | should | any | may ) \b (?! \s+ \d )")
_IS_APPROVED = any_case(r"\b approved \b")
_SIGNED_BY_BOTH = any_case(r"(?<! not \s ) \b (?: signed | executed ) \s+ by \s+ both | /s/ .* /s/")
# As against a clause that is withdrawn, or an insurer that declined.
_OF_THE_OFFER = any_case(r"\b (?: proposal | offer | request | this \s+ (?: amendment | rider | change ) ) \b")
_UNDONE = any_case(
    r"""\b (?P<name> (?: amendment | change | modification | variation ) (?:\s+order)? \s+ (?:no\.?\s*)? \w{1,3} )
        \s+ is \s+ (?:\w+\s+)? (?: annulled | cancell?ed | rescinded | revoked | withdrawn | void ) \b"""
)
_RIDER = any_case(r"\b (?: rider | addendum | side \s+ letter ) \b")
_A_FEW_WORDS = 6


def needs_assent(division: Division) -> bool:
    """As against an exhibit, which may well speak of a draft."""
    return division.amends or bool(_RIDER.search(division.title))


class Assent:
    def __init__(self, passages: Sequence[Passage]) -> None:
        apart = [passage for passage in passages if not passage.division.is_body]
        texts = ticked(apart)
        self._passages = [replace(passage, text=texts[passage.number]) for passage in apart]

    def is_agreed(self, division: Division) -> bool:
        return division not in self._not_yet and division not in self._turned_down and division not in self._undone

    def is_void(self, division: Division) -> bool:
        """Whether it was turned down and left unsigned, or undone by a later part."""
        return division in self._refused or division in self._undone

    @cached_property
    def _refused(self) -> set[Division]:
        signed = {passage.division for passage in self._passages if _SIGNED_BY_BOTH.search(passage.text)}
        return set(filter(needs_assent, self._turned_down & self._not_yet)) - signed

    @cached_property
    def _not_yet(self) -> set[Division]:
        return {each.division for each in self._passages if _NOT_YET.search(each.text) or _calls_it_a_draft(each)}

    @cached_property
    def _turned_down(self) -> set[Division]:
        saying_so = (each for each in self._stated if _TURNED_DOWN.search(each.text))
        return {each.division for each in saying_so if _OF_THE_OFFER.search(each.text) or _is_a_stamp(each)}

    @cached_property
    def _stated(self) -> list[Passage]:
        """As against a condition, or a form with both answers left standing."""
        return [p for p in self._passages if not (_IS_HYPOTHETICAL.search(p.text) or _IS_APPROVED.search(p.text))]

    @cached_property
    def _undone(self) -> set[Division]:
        undoing = [(each, found["name"].lower()) for each in self._stated if (found := _UNDONE.search(each.folded))]
        return {
            division
            for division in {passage.division for passage in self._passages}
            for passage, name in undoing
            if passage.division != division
            and passage.division not in self._not_yet
            and f"{division.title.lower().replace(',', ' ')} ".startswith(f"{name} ")
        }


def _calls_it_a_draft(passage: Passage) -> bool:
    """A rider holds terms of its own, and those may speak of a draft report."""
    if not _A_DRAFT.search(passage.text):
        return False
    is_of_itself = passage.kind == "heading" or _is_a_stamp(passage) or _RIDER.search(passage.text)
    return bool(is_of_itself) or not _RIDER.search(passage.division.title)


def _is_a_stamp(passage: Passage) -> bool:
    words = passage.text.lower().split()
    return len(words) <= _A_FEW_WORDS and "is" not in words and "are" not in words
