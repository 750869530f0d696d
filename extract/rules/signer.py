"""Which entity signs on the other side from the firm."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...standards.names import entity_key, words_of
from ..agreement import Agreement
from ..entities import occurrences, without_form
from ..parties import Naming
from ..patterns import any_case, exact_case
from .mentions import Mention, Standing

_SIGNING = any_case(
    r"""/s/ | ^\W* (?:by|for) \b
      | \b (?: signed | signatures? | executed | in \s+ witness | by \s* : | agreed | accepted | acknowledged
             | countersigned | sincerely | regards | faithfully ) \b"""
)
_ANOTHER_PART_BEFORE = any_case(
    r"""\b (?: guarant | surety | insur | underwrit | bank\b | remit | lower-tier | formerly | f/k/a | d/b/a
             | c/o | lockbox | affiliate ,? \s* $
             | (?: subsidiary | affiliate | division | care | also \s+ (?:\w+\s+){1,2}? \w+ ) \s+ of )"""
)
_ANOTHER_PART_AFTER = any_case(
    r"""\W* (?: (?:as\s+)? (?: guarantor | surety ) | (?:which\s+)? is \s+ not \s+ a \s+ party
              | its \s+ (?:sole\s+)? (?: general \s+ partner | (?:managing\s+)? member | manager ) )"""
)
_ONLY_APPROVES = any_case(r"\b (?: as \s+ to \s+ (?: form | legal\w* ) | legal \s+ sufficiency ) \b [^.]{0,80} $")
_AFTER_A_SIGNATORY = exact_case(r", \s | \n | \s of \s")
_PROSE = exact_case(r"\b (?: shall | will | must | between ) \b")
_SMALL_WORD = exact_case(r"\b [a-z]{2,} \b")
_NEARBY = 2  # passages


def signer_mentions(agreement: Agreement) -> list[Mention]:
    """An entity that signs is clear; one that is introduced as the subcontractor is likely; any other is possible."""
    strangers = [naming for naming in agreement.parties.namings if naming.side is None]
    keys = {entity_key(naming.name) for naming in strangers}
    names = [words_of(naming.name) for naming in agreement.parties.namings]
    strangers = [_without_signatory(naming, keys) for naming in strangers if not _is_a_fragment(naming, names)]
    strangers = _with_their_forms(strangers)
    strangers += _named_again(agreement, strangers)
    sides = agreement.parties.sides
    introduced = {
        entity_key(each.name)
        for each in strangers
        if any(sides.get(role, sides.get(role.lower())) == "sub" for role in each.roles)
    }
    others = {entity_key(each.name) for each in strangers if sides.get(each.name) in ("firm", "client")} - introduced
    roles = {role for naming in agreement.parties.namings for role in naming.roles}
    mentions: list[Mention] = []
    for naming in strangers:
        key = entity_key(naming.name)
        bystander = key not in introduced and (naming.name in roles or _has_another_part(agreement, naming))
        signatory = _is_a_signatory(naming) and not all(map(_is_a_signatory, strangers))
        if key in others or bystander or signatory:
            standing = Standing.UNRELATED
        elif _signs(agreement, naming):
            standing = Standing.CLEAR
        elif key in introduced:
            standing = Standing.LIKELY
        else:
            standing = Standing.UNRELATED if _is_named_in_passing(agreement, naming) else Standing.POSSIBLE
        mentions.append(Mention(naming.name, agreement.statements[naming.passage.number], standing))
    return mentions


def _with_their_forms(namings: Sequence[Naming]) -> list[Naming]:
    """A name with no legal form is short for the one entity that has that name and a form."""
    full: dict[str, dict[str, str]] = {}
    for name in (each.name for each in namings if without_form(each.name) != each.name):
        full.setdefault(entity_key(without_form(name)), {}).setdefault(entity_key(name), name)
    longer = ([*full.get(entity_key(each.name), {}).values()] for each in namings)
    return [
        replace(each, name=names[0]) if len(names) == 1 else each for each, names in zip(namings, longer, strict=True)
    ]


def _named_again(agreement: Agreement, strangers: Sequence[Naming]) -> list[Naming]:
    """A name with no legal form is found only where it is introduced. These are the places where it then signs."""
    named = {each.passage.number for each in strangers}
    bare = {entity_key(each.name): each for each in strangers if without_form(each.name) == each.name}
    return [
        again
        for naming in bare.values()
        for passage in agreement.passages[naming.passage.number :]
        if passage.number not in named and any(occurrences(naming.name, passage.text))
        if _signs(agreement, again := replace(naming, passage=passage))
    ]


def _is_a_fragment(naming: Naming, names: Sequence[Sequence[str]]) -> bool:
    """A signature block of two columns may leave only the last word of a name beside its legal form."""
    words = words_of(naming.name)
    return len(words) == 2 and any(len(name) > 2 and name[-2:] == words for name in names)


def _without_signatory(naming: Naming, keys: set[str]) -> Naming:
    """A signatory's name or office may run into the name of an entity that is also named by itself."""
    written = exact_case(r"\s+".join(map(re.escape, naming.name.split()))).search(naming.passage.text)
    for gap in _AFTER_A_SIGNATORY.finditer(written[0]) if written else ():
        rest = " ".join(gap.string[gap.end() :].split())
        if entity_key(rest) in keys:
            return replace(naming, name=rest)
    return naming


def _is_a_signatory(naming: Naming) -> bool:
    """A name with a comma and no legal form is likelier a person and an office."""
    return "," in naming.name and without_form(naming.name) == naming.name and naming.roles == naming.labels


def _has_another_part(agreement: Agreement, naming: Naming) -> bool:
    before, _, after = naming.passage.folded.partition(naming.name)
    above = agreement.document.text[max(0, naming.passage.start - 60) : naming.passage.start]
    approves = _ONLY_APPROVES.search(above + before)
    return bool(approves or _ANOTHER_PART_BEFORE.search(before[-40:]) or _ANOTHER_PART_AFTER.match(after))


def _is_named_in_passing(agreement: Agreement, naming: Naming) -> bool:
    """Once, in a sentence that does not name the firm."""
    with_the_firm = any(each.side == "firm" and each.passage is naming.passage for each in agreement.parties.namings)
    first_word = naming.name.removeprefix("The ").split()[0].casefold()
    return (
        _is_prose(naming.passage.text)
        and not with_the_firm
        and agreement.document.text.casefold().count(first_word) < 2
    )


def _signs(agreement: Agreement, naming: Naming) -> bool:
    number = naming.passage.number
    near = agreement.passages[max(0, number - _NEARBY) : number + _NEARBY + 1]
    prose = _is_prose(naming.passage.text)
    last_lines = number >= len(agreement.passages) - 3
    return not prose and number > 3 and (last_lines or any(_SIGNING.search(passage.text) for passage in near))


def _is_prose(text: str) -> bool:
    is_a_sentence = len(_SMALL_WORD.findall(text)) > 4 and not _SIGNING.search(text)
    return len(text) > 200 or is_a_sentence or bool(_PROSE.search(text))
