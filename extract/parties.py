"""Who is who: the words by which an agreement calls the firm, the subcontractor and the client."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ..standards.names import entity_key, words_of
from .bare_names import bare_names
from .conduct import conduct_of, writer_hires
from .entities import names_with_a_form, occurrences, without_form
from .layout import MARKER
from .party_roles import roles_of
from .passages import Passage
from .patterns import any_case, exact_case

Side = Literal["firm", "sub", "client"]

# What each word means where the agreement does not say. Those in lower case count in any letter case.
_USUAL: dict[Side, str] = {
    "sub": """subcontractor, sub-contractor, subconsultant, sub-consultant, subrecipient, Sub, vendor, supplier, seller,
        Provider, Service Provider, Trade Contractor, Consultant""",
    "firm": """Firm, Prime, prime contractor, prime consultant, main contractor, head contractor, head consultant,
        general contractor, lead consultant, Company, buyer, purchaser, Contractor, Construction Manager, Architect,
        Design-Builder, GC, Hirer, hiring firm, hiring party, hiring company, contracting company""",
    "client": """client, Owner, Employer, customer, end client, end customer, Agency, Government, Sponsor, Authority,
        City, County, District, Department, Board, Utility, Council, Commission, Developer, Funder, Grantor, Trust,
        University, Town, State, College, Hospital, Institution, Association, Fund""",
}
_USUAL_WORDS: dict[str, Side] = {
    " ".join(word.split()): side for side, words in _USUAL.items() for word in words.split(",")
}
_USUAL_SIDE: dict[str, Side] = {word.lower(): side for word, side in _USUAL_WORDS.items()}
_ANY_CLIENT = {"client", "owner", "customer", "agency", "authority"}
_SURELY_THE_CLIENT = {"client", "owner", "customer", "employer", "sponsor"}
_PUBLIC_BODIES = {"City", "County", "District", "Town", "Authority", "Agency", "State", "University", "College"}
_ORGANS = ("Board", "Department", "Council")
_SELLERS = {"vendor", "supplier", "seller"}
_EITHER_SIDE = {"Consultant", "Provider", "Developer", "Agency"}

_WE, _YOU = ("we", "us", "our", "ours", "i", "me", "my"), ("you", "your", "yours")
# "US" is a country, and "I" is as often a numeral.
_ONLY_AS_PRONOUNS = {
    "us": "[Uu]s",
    "i": r"I(?=['’]|,?\s+[a-z])",
}
_IS_NUMBERED = re.compile(r"\b[A-Z]\w{3,}\s+$")
_WE_ACT = re.compile(r"\b(?:[Ww]e|[Yy]ou) (?:will|shall|may)\b")
_WRITES = any_case(r"(?: ^ | \n ) \W* from \b [^\n]* $")
_IS_WRITTEN_TO = any_case(r"(?: ^ | \n ) \W* (?: to | accepted | countersigned | so \s agreed ) \b [^\n]* $")
_A_PERSON = exact_case(r"(?: Dr\. \s )? [A-Z]\S+ (?: \s [A-Z]\. )? \s [A-Z]\S+")
_SIGNED_FOR = any_case(r"\b (?: by | per ) \s? :")
_STOP_IS_PART_OF_IT = any_case(r"(?: \b(?:inc|corp|co|ltd) | \.\w ) \. $")
_OPENING_PASSAGES = 50
_BESIDE = 4  # passages
_SHORT_LINE = 80
_PASSAGES_FOR_PRONOUNS = 400


@dataclass(frozen=True)
class Naming:
    """One place where an entity is named. `side` is None for anyone but the firm and the client.

    Its `roles` are defined there, or are among the `labels` that stand before it.
    """

    name: str
    passage: Passage
    roles: tuple[str, ...]
    side: Side | None
    labels: tuple[str, ...]

    @property
    def is_bare(self) -> bool:
        """A stranger with no legal form, for whom no role is defined."""
        return self.side is None and self.roles == self.labels and without_form(self.name) == self.name


class Parties:
    def __init__(self, passages: Sequence[Passage], firm: str, client: str) -> None:
        self._known: dict[Side, str] = {"firm": firm, "client": client}
        self.namings = _without_signatories([naming for passage in passages for naming in self._namings(passage)])
        self.sides = self._sides(" \n ".join(passage.text for passage in passages[:_PASSAGES_FOR_PRONOUNS]))
        names = "|".join(map(_pattern_of, sorted(self.sides, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![\w-])(?:{names})(?![\w-])")
        self._by_words: dict[tuple[str, ...], Side] = {tuple(words_of(n)): side for n, side in self.sides.items()}

    def find(self, text: str) -> Iterator[tuple[int, int, Side]]:
        for found in self._pattern.finditer(text):
            is_a_numeral = found[0] == "I" and _IS_NUMBERED.search(text, max(0, found.start() - 30), found.start())
            if not is_a_numeral and (side := self._by_words.get(tuple(words_of(found[0])))):
                yield found.start(), found.end(), side

    def called(self, side: Side) -> str | None:
        """The agreement's own short name for a party."""
        roles = (role for naming in self.namings for role in naming.roles if self.sides.get(role) == side)
        return next((role for role in roles if role.lower() not in (*_WE, *_YOU)), None)

    def _namings(self, passage: Passage) -> Iterator[Naming]:
        text = rest = passage.text.replace("_", " ")  # a name typed on a form's line
        spans: list[tuple[int, int, Side | None]] = [
            (start, end, side) for side, name in self._known.items() for start, end in occurrences(name, text)
        ]
        # On a short line, a letter is as likely an initial as a clause's number.
        marker = MARKER.match(text[:40]) if len(text) > _SHORT_LINE else None
        for start, end in [*((start, end) for start, end, _ in spans), (0, marker.end() if marker else 0)]:
            rest = rest[:start] + ";" * (end - start) + rest[end:]
        strangers = list(names_with_a_form(rest))
        strangers += list(bare_names(rest, strangers)) if passage.number < _OPENING_PASSAGES else []
        spans += [(start, end, None) for start, end in strangers]
        for start, end, side in sorted(spans, key=lambda span: span[0]):
            name = " ".join(text[start:end].split())
            name = name if _STOP_IS_PART_OF_IT.search(name) else name.rstrip(".")
            defined, labels = roles_of(rest, start, end, set(_USUAL_SIDE))
            yield Naming(name, passage, (*defined, *labels), side, tuple(labels))

    def _sides(self, text: str) -> dict[str, Side]:
        """What the agreement says of a word comes before what the word usually means."""
        pronouns, bound = self._pronouns(text), dict[str, Side]()
        for name, side in self._bindings():
            if name.lower() in (*_WE, *_YOU):
                pronouns = _speaking_as(side if name.lower() in _WE else _opposite(side))
            elif name.lower() not in map(str.lower, bound):
                bound[name] = side
        sides = dict(_USUAL_WORDS)
        known: dict[str, Side] = {name: side for side, name in self._known.items()}
        for name, side in (*bound.items(), *known.items()):
            for short in _first_words(name, text):
                sides.setdefault(short, side)
        for side in ("client", "firm"):
            for short in _common_nouns(self._known[side], text):
                sides.setdefault(short, side)
        # A firm that is itself a district or a county is what the word means, unless its client is one too.
        sides |= {
            short: "firm"
            for short in _common_nouns(self._known["firm"], text)
            if sides[short] == "client" and short not in self._known["client"] and short.lower() not in _ANY_CLIENT
        }
        conduct = conduct_of(text)
        sides |= _by_conduct(conduct, sides | bound, settled={name.lower() for name in (*bound, *known)})
        if not any(naming.side == "client" for naming in self.namings):
            sides |= _without_a_client(text, conduct, sides | bound)
        taken = {name.lower() for name in bound}
        # Where the subcontractor goes by another word, a "supplier" is whoever it buys from.
        taken |= _SELLERS if any(sides.get(name) == "sub" for name in taken) and taken.isdisjoint(_SELLERS) else set()
        free: dict[str, Side] = {name: side for name, side in sides.items() if name.lower() not in taken}
        return free | bound | pronouns

    def _pronouns(self, text: str) -> dict[str, Side]:
        parties = [each for each in self.namings if each.side != "client"]
        we_hire = writer_hires(text) + next((writes for each in parties if (writes := _as_writer(each))), 0)
        # With nothing else to go by, a letter is from the party at its head.
        we_hire = we_hire or next((1 if each.side else -1 for each in parties), 0)
        return _speaking_as("firm" if we_hire > 0 else "sub") if we_hire else {}

    def _bindings(self) -> Iterator[tuple[str, Side]]:
        """Each entity's name and roles, with its side.

        The subcontractor is the stranger who is introduced with the firm, or else the one who is named most.
        """
        strangers = Counter(entity_key(naming.name) for naming in self.namings if naming.side is None)
        opposite = self._opposite_the_firm()
        likeliest = entity_key(opposite.name) if opposite else max(strangers, key=lambda k: strangers[k], default=None)
        named = {naming.side for naming in self.namings}
        # In a signature block of two columns, a label may stand before the other party's name.
        for naming in sorted(self.namings, key=lambda naming: bool(naming.labels)):
            hinted: list[Side] = [_USUAL_SIDE[role.lower()] for role in naming.roles if role.lower() in _USUAL_SIDE]
            may_be_the_client = "client" in hinted and "client" not in named and len(strangers) > 1 and not opposite
            if naming.side:
                side = naming.side
            elif "sub" in hinted or (entity_key(naming.name) == likeliest and not may_be_the_client):
                side = "sub"
            elif hinted and hinted[0] not in named:
                side = hinted[0]
            else:
                continue
            for name in (naming.name, *naming.roles):
                yield name, side

    def _opposite_the_firm(self) -> Naming | None:
        """The first stranger who is called a seller, or else the one whose role is given nearest to the firm."""
        opening = [each for each in self.namings if each.roles and each.passage.number < _OPENING_PASSAGES]
        firms = [
            each for each in self.namings if each.side == "firm" and any(e.passage is each.passage for e in opening)
        ]
        firm = firms[0].passage.number if firms else None
        strangers = [e for e in opening if e.side is None and _SURELY_THE_CLIENT.isdisjoint(map(str.lower, e.roles))]
        hired = [each for each in strangers if any(_USUAL_SIDE.get(role.lower()) == "sub" for role in each.roles)]
        if hired or firm is None:
            return next(iter(hired), None)
        beside = [each for each in strangers if abs(each.passage.number - firm) <= _BESIDE]
        return min(beside, key=lambda each: abs(each.passage.number - firm), default=None)


def _without_signatories(namings: Sequence[Naming]) -> list[Naming]:
    """Once a party has been named in full, a person's name under a label is that of who signs for it."""
    first = next((each for each in namings if each.side is None and not each.is_bare), None)
    first = first or next((each for each in namings if each.side is None), None)
    later = [each for each in namings if first and each.is_bare and each.passage.number > first.passage.number]
    people = [each for each in later if _A_PERSON.fullmatch(each.name) and not _SIGNED_FOR.search(each.passage.text)]
    return [each for each in namings if each not in people]


def _as_writer(naming: Naming) -> int:
    """1 where the place of a name shows that the firm writes, and -1 where it shows that the other party does."""
    before = naming.passage.text.partition(naming.name)[0]
    writes = 1 if _WRITES.search(before) else -1 if _IS_WRITTEN_TO.search(before) else 0
    return writes * (1 if naming.side else -1) * (len(before) < _SHORT_LINE)


def _opposite(side: Side) -> Side:
    return "firm" if side == "sub" else "sub"


def _speaking_as(side: Side) -> dict[str, Side]:
    return {word: side if word in _WE else _opposite(side) for word in (*_WE, *_YOU)}


def _pattern_of(name: str) -> str:
    def spaced(words: str) -> str:
        return r"\s+".join(map(re.escape, words.split()))

    if name.islower():
        return _ONLY_AS_PRONOUNS.get(name) or f"(?i:{spaced(name)})"
    # In capitals "FIRM" may be a price that is firm.
    return "|".join(map(spaced, [name] if name == "Firm" else [name, name.upper(), name.title()]))


def _first_words(name: str, text: str) -> Iterator[str]:
    """A party is also called by its first words, or by its initials."""
    words = without_form(name).removeprefix("The ").split()
    shorts = [" ".join(words[:count]) for count in range(1, len(words) + 1)]
    for short in (*shorts, "".join(word[0] for word in words if word[0].isupper())) if " " in name else ():
        ordinary = " " not in short and f" {short.lower()} " in text
        if len(short) > 2 and short[0].isupper() and not ordinary and not short.endswith(("&", " of", " and")):
            yield short.rstrip(",")


def _common_nouns(name: str, text: str) -> Iterator[str]:
    """A body is also called by what it is: "the College", "the Park Authority", "the Museum" of something."""
    for part in without_form(name).split(" of ")[:1]:
        words = part.split()
        for short in (" ".join(words[start:]) for start in range(len(words))):
            if short[0].isupper() and re.search(rf"\b[Tt]he\s+{re.escape(short)}\b(?!\s[A-Z])", text):
                yield short


def _without_a_client(text: str, conduct: Mapping[str, int], sides: Mapping[str, Side]) -> dict[str, Side]:
    """A public body acts through its board or department. Where no word for the firm acts, an owner who pays is it."""
    side_of = {name.lower(): side for name, side in sides.items()}
    firms = [word for word in conduct if side_of.get(word.lower()) == "firm"]
    if any(word.title() in _PUBLIC_BODIES for word in firms):
        return dict.fromkeys(_ORGANS, "firm")
    paying = [word for word, leaning in conduct.items() if leaning < -1 and side_of.get(word.lower()) == "client"]
    return dict.fromkeys(paying[:1] if not firms and not _WE_ACT.search(text) else (), "firm")


def _by_conduct(conduct: Mapping[str, int], sides: Mapping[str, Side], settled: set[str]) -> dict[str, Side]:
    """The side of each word that is used and never defined. A client also pays, and must not pass for the firm."""
    side_of = {name.lower(): side for name, side in sides.items()}
    firm_acts = any(side_of.get(word.lower()) == "firm" and leaning <= 0 for word, leaning in conduct.items())
    firm_is_named = any(side_of.get(word.lower()) == "firm" and word.lower() in settled for word in conduct)
    found: dict[str, Side] = {}
    for word, leaning in conduct.items():
        usual = side_of.get(word.lower())
        if word.lower() in settled or not leaning or (usual and word.lower() not in _USUAL_SIDE):
            continue
        if leaning > 0 and (usual is None or leaning > 1 or (usual == "firm" and firm_is_named)):
            found[word] = "sub"
        elif leaning < 0 and not firm_acts and word not in _USUAL_WORDS.keys() - _EITHER_SIDE:
            found[word] = "firm"
    return found
