"""Whether the parties agreed to an amendment, a rider or another part that is bound in with their agreement."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from .forms import ticked
from .passages import Division, Passage
from .patterns import any_case

_NOT_YET = any_case(
    r"""\b (?: proposed | draft | unsigned | unexecuted | voided | disapproved | f[ae]ll(?:s|en)? \s+ away
             | (?: (?:does|will|did) \s+ not | cannot | can['’]t ) \s+ (?: agree | sign | accept )
             | never \s+ (?: came \s+ into | took \s+ effect ) | motion \s+ (?: was \s+ lost | failed )
             | (?: not | never ) \s+ (?: (?: yet | been | having ) \s+ ){0,2}
               (?: signed | executed | agreed | accepted | countersigned | adopted | elected | ratified ) ) \b"""
)
_TURNED_DOWN = any_case(
    r"\b (?: declined | refused | rejected | withdr[ae]wn? | retract\w+ | voided | disapproved ) \b"
)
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
        return (needs_assent(division) and division in self._turned_down & self._not_yet) or division in self._undone

    @cached_property
    def _not_yet(self) -> set[Division]:
        return {passage.division for passage in self._passages if _NOT_YET.search(passage.text)}

    @cached_property
    def _turned_down(self) -> set[Division]:
        saying_so = (passage for passage in self._passages if _TURNED_DOWN.search(passage.text))
        return {each.division for each in saying_so if _OF_THE_OFFER.search(each.text) or _is_a_stamp(each)}

    @cached_property
    def _undone(self) -> set[Division]:
        undoing = [(each, found["name"].lower()) for each in self._passages if (found := _UNDONE.search(each.folded))]
        return {
            division
            for division in {passage.division for passage in self._passages}
            for passage, name in undoing
            if passage.division != division
            and passage.division not in self._not_yet
            and f"{division.title.lower().replace(',', ' ')} ".startswith(f"{name} ")
        }


def _is_a_stamp(passage: Passage) -> bool:
    words = passage.text.lower().split()
    return len(words) <= _A_FEW_WORDS and "is" not in words and "are" not in words
