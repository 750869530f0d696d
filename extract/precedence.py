"""Which of two passages prevails: by what the agreement's precedence clauses say, or else as amendments do."""

import re
from collections.abc import Sequence
from functools import cached_property

from .assent import Assent, needs_assent
from .part_names import names_another_part, places_of
from .passages import Division, Passage
from .patterns import any_case

_RANKS = any_case(
    r"""\b (?: (?P<wins> prevail(?:s|ing)? | overrid(?:es?|ing) | governs? | control(?:s|ling)? | supersedes? | wins?
                       | outranks? | displaces? | defeats? | supplants? | pre-?empts? | beats | trumps?
                       | (?: has | have ) \s+ the \s+ last \s+ word | ranks? \s+ (?: above | ahead | before )
                       | (?:is|are) \s+ to \s+ be \s+ (?: followed | obeyed ) | in \s+ preference \s+ to
                       | alone \s+ has \s+ effect | (?: takes? | taking | has | have ) \s+ (?: precedence | priority ) )
             | yields? | defers? (?= \s+ to ) | gives? \s+ way | (?:is|are) \s+ subordinate ) \b"""
)
_IN_ORDER = any_case(
    r"""\b (?: order \s+ of \s+ (?:precedence|priority) | (?:following|this|descending) \s+ order
             | rank \s+ as \s+ follows | giving \s+ precedence \s+ to ) \b | ^\W* precedence :"""
)
_IN_THE_ORDER_ABOVE = any_case(
    r"\b in \s+ (?: that \s+ (?:order|sequence) | the \s+ order \s+ (?: listed | given | named | shown ) ) \b"
)
_NO_RANK = any_case(
    r"""\b (?: neither | equal(?:ly)? | ascending | except | save | however | stricter
             | more \s+ (?: stringent | favou?rable | restrictive )
             | not \s+ (?: prevail | override | govern | control | supersede | take | yield | give ) ) \b"""
)
_OVER_FORMER_DEALS = any_case(r"\s+ (?:all\s+)? (?: prior | previous | earlier )")
_IN_CONFLICT = any_case(
    r"""conflict | inconsisten | differ | disagree | contrary | repugnant | departs | other | same \s+ subject
      | \b (?: anything | any \s+ line | everything ) \b | cannot \s+ both"""
)
_AGAINST = any_case(r"\s+ (?: over | to | any | anything | the \s+ (?: printed | numbered | stand\w+ ) | it ) \b")
_SPEAKS_OF_ITSELF = any_case(r"^\W* (?: (?: these | they | it | applies ) \b | $ )")
_NUMBERED = any_case(r"\w+ \s+ (?: no\.?\s* | \# )? (\d+) \b")
_LONGEST_LIST = 8  # passages

_Part = tuple[Division, int, str | None]


class Precedence:
    def __init__(self, passages: Sequence[Passage], live: Sequence[Passage]) -> None:
        self._passages = passages
        self._live = live
        self._prevails: dict[tuple[_Part, _Part], bool] = {}
        self.assent = Assent(live)

    def prevails(self, one: Passage, other: Passage) -> bool:
        parts = (one.division, one.section, one.clause), (other.division, other.section, other.clause)
        if parts not in self._prevails:
            self._prevails[parts] = self._ranks_higher(one, other) and not self._ranks_higher(other, one)
        return self._prevails[parts]

    def may_rank(self, one: Passage, other: Passage) -> bool:
        """Whether some clause ranks the parts of the agreement, in words that may not have been understood."""
        apart = (one.division, one.section) != (other.division, other.section)
        return apart and any(_IN_CONFLICT.search(clause.text) for clause in self._clauses)

    @cached_property
    def _clauses(self) -> list[Passage]:
        signs = (_RANKS, _IN_ORDER, _IN_THE_ORDER_ABOVE)
        ranking = (each for each in self._live if any(sign.search(each.text) for sign in signs))
        return [
            each for each in ranking if not _NO_RANK.search(each.text) and (each.kind != "heading" or _titles(each))
        ]

    def _ranks_higher(self, one: Passage, other: Passage) -> bool:
        named = {self._first_named(clause, one, other) for clause in self._clauses} - {None}
        own, others, is_agreed = one.division, other.division, self.assent.is_agreed(one.division)
        if named or own == others or not (own.amends or others.amends):
            return named == {one} and (is_agreed or not needs_assent(own))
        if own.amends != others.amends:
            return own.amends and is_agreed
        numbers = _NUMBERED.search(own.title), _NUMBERED.search(others.title)
        later = int(numbers[0][1]) > int(numbers[1][1]) if numbers[0] and numbers[1] else own.number > others.number
        return later and is_agreed

    def _listed(self, clause: Passage) -> str | None:
        """The text that lists the parts in order, where the clause points to one."""
        if _IN_THE_ORDER_ABOVE.search(clause.text):
            return " ".join(each.text for each in self._passages[max(0, clause.number - 1) : clause.number + 1])
        if ordered := _IN_ORDER.search(clause.text):
            following = self._passages[clause.number : clause.number + _LONGEST_LIST]
            return " ".join(each.text for each in following if each.section == clause.section)[ordered.end() :]
        return None

    def _first_named(self, clause: Passage, one: Passage, other: Passage) -> Passage | None:
        if (listed := self._listed(clause)) is not None:
            places = self._named(clause, listed, one, other)
            if len(places) > 1:
                return min(places, key=lambda each: places[each][0])
        verb = _RANKS.search(clause.text)
        if verb is None or _OVER_FORMER_DEALS.match(clause.text, verb.end()):
            return None
        subject = self._subject(clause, verb, one, other)
        rest = other if subject is one else one
        is_named = rest in self._named(clause, clause.text, one, other)
        against = is_named or _IN_CONFLICT.search(clause.text)
        if subject is None or not (against or _AGAINST.match(clause.text, verb.end())):
            return None
        after = clause.text[verb.end() :].partition(";")[0]
        if not is_named and names_another_part(after, subject):
            return None
        return subject if verb["wins"] else rest

    def _subject(self, clause: Passage, verb: re.Match[str], one: Passage, other: Passage) -> Passage | None:
        """Of the two, that which the verb is said of."""
        before = clause.text[: verb.start()]
        subject = re.split(r"[,;]", before.replace(", which", "").rstrip(", "))[-1]
        places = {} if _titles(clause) else self._named(clause, subject, one, other)
        if len(places) > 1 and subject.endswith(" and"):  # the verb is the second of one subject's
            return min(places, key=lambda each: places[each][0])
        if places:  # with no comma, the subject is the last that is named
            return max(places, key=lambda each: places[each][-1])
        if not clause.division.is_body and (_titles(clause) or _SPEAKS_OF_ITSELF.match(before)):
            own = [each for each in (one, other) if each.division == clause.division]
            return own[0] if len(own) == 1 else None
        # "An entry on the face controls the printed conditions": the body goes by many names.
        beaten = self._named(clause, clause.text[verb.end() :].partition(";")[0], one, other)
        left = [each for each in (one, other) if each not in beaten and each.division.is_body]
        return left[0] if len(beaten) == len(left) == 1 and not names_another_part(subject, left[0]) else None

    def _named(self, clause: Passage, text: str, one: Passage, other: Passage) -> dict[Passage, list[int]]:
        """Where `text` names each of the two, in words that do not name them both."""
        own, others = (places_of(each, self._passages, clause, text) for each in (one, other))
        apart = {one: sorted(own - others), other: sorted(others - own)}
        return {passage: places for passage, places in apart.items() if places}


def _titles(passage: Passage) -> bool:
    return not passage.division.is_body and passage.folded.startswith(passage.division.title[:30])
