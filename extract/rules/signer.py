"""Which entity signs on the other side from the firm."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...standards.names import entity_key, words_of
from ..agreement import Agreement
from ..entities import could_be_a_name, without_form
from ..parties import Naming
from ..patterns import any_case, exact_case
from .mentions import Mention, Standing

_SIGNING = any_case(
    r"""/s/ | ^\W* (?:by|for) \b
      | \b (?: signed | signatures? | executed | in \s+ witness | by \s* : | agreed | accepted | acknowledged
             | countersigned | undersigned | sign | behalf | attest\w* | to \s+ form | sufficiency
             | sincerely | regards | faithfully ) \b"""
)
_ANOTHER_PART_BEFORE = any_case(
    r"""\b (?: guarant | surety | insur | underwrit | bank\b | remit | lower-tier | formerly | f/k/a | d/b/a
             | c/o | lockbox | affiliate ,? \s* $
             | (?: subsidiary | affiliate | division | care | also \s+ (?:\w+\s+){1,2}? \w+ ) \s+ of )"""
)
_ANOTHER_PART_AFTER = any_case(
    r"""\W* (?: (?:as\s+)? (?: guarantor | surety ) | (?:which\s+)? is \s+ not \s+ a \s+ party
              | its \s+ (?:sole\s+)? (?: general \s+ partner | managing \s+ member ) )"""
)
_APPROVES = any_case(r"\b (?: as \s+ to \s+ (?: form | legal\w* ) | legal \s+ sufficiency ) \b [^.]{0,80} $")
_SIGNS_FOR_ANOTHER = any_case(r"\W* its \s+ (?: sole \s+ )? (?: member | manager ) \b")
_ABOVE_A_SIGNATURE = exact_case(
    r"""(?m) ^ [ \t*]* (?P<name> [A-Z][\w'’-]* (?: [ ] (?: [A-Z][\w'’-]* | & | of | the | for ) ){0,7} ) [ \t*]* \n
        \s{0,9} (?i: by | per ) \s? :"""
)
_AN_OFFICE = any_case(r"\b (?: approved | witness\w* | clerk | attorney | counsel | board | department | office ) \b")
_A_LINE_TO_SIGN_ON = exact_case(r"_{8} [_\s]*")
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
    strangers = _with_their_forms(strangers, [each for each in strangers if _signs(agreement, each)])
    sides = agreement.parties.sides
    introduced = {
        entity_key(each.name)
        for each in strangers
        if any(sides.get(role, sides.get(role.lower())) == "sub" for role in each.roles)
    }
    others = {entity_key(each.name) for each in strangers if sides.get(each.name) in ("firm", "client")} - introduced
    roles = {role for naming in agreement.parties.namings for role in naming.roles}
    in_passing, mentions = _named_in_passing(agreement, strangers), list[Mention]()
    for naming in strangers:
        key = entity_key(naming.name)
        bystander = key not in introduced and (naming.name in roles or _has_another_part(naming))
        signatory = _is_a_signatory(naming) and not all(map(_is_a_signatory, strangers))
        if key in others or bystander or signatory:
            standing = Standing.UNRELATED
        elif _signs(agreement, naming) and not _has_another_part(naming):
            may_be_an_agent = key not in introduced and _may_be_an_agent(agreement, naming)
            standing = Standing.LIKELY if may_be_an_agent else Standing.CLEAR
        elif key in introduced:
            standing = Standing.LIKELY
        else:
            standing = Standing.UNRELATED if naming.name in in_passing else Standing.POSSIBLE
        mentions.append(Mention(naming.name, agreement.statements[naming.passage.number], standing))
    return [*mentions, *_bare_signers(agreement, keys, introduced)]


def _bare_signers(agreement: Agreement, named: set[str], introduced: set[str]) -> Iterator[Mention]:
    """A name with no legal form, alone on the line above a signature. One that is new may be another party."""
    for found in _ABOVE_A_SIGNATURE.finditer(agreement.document.text):
        name, key = found["name"], entity_key(found["name"])
        here = (each for each in agreement.live if each.start <= found.start("name") < each.end)
        if (passage := next(here, None)) is None:
            continue
        sides = [(end - start, side) for start, end, side in agreement.parties.find(name)]
        is_known = any(side != "sub" or length == len(name) for length, side in sides)
        # A signature block may break a long name across its lines.
        is_known = is_known or any(key in whole for whole in (entity_key(agreement.firm), *named))
        if key in introduced:
            yield Mention(name, agreement.statements[passage.number], Standing.CLEAR)
        elif not is_known and could_be_a_name(name) and not _AN_OFFICE.search(name) and not _SIGNING.search(name):
            yield Mention(name, agreement.statements[passage.number], Standing.LIKELY)


def _with_their_forms(namings: Sequence[Naming], signing: Sequence[Naming]) -> list[Naming]:
    """A name with no legal form is short for an entity that signs under that name with a form."""
    full = {entity_key(without_form(each.name)): each.name for each in signing if without_form(each.name) != each.name}
    return [replace(each, name=full.get(entity_key(each.name), each.name)) for each in namings]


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
    return "," in naming.name and naming.is_bare


def _has_another_part(naming: Naming) -> bool:
    before, _, after = naming.passage.folded.partition(naming.name)
    return bool(_ANOTHER_PART_BEFORE.search(before[-40:]) or _ANOTHER_PART_AFTER.match(after))


def _may_be_an_agent(agreement: Agreement, naming: Naming) -> bool:
    """Counsel that approves the form, or a party's manager."""
    before, _, after = naming.passage.folded.partition(naming.name)
    above = agreement.document.text[max(0, naming.passage.start - 60) : naming.passage.start]
    return bool(_APPROVES.search(above + before) or _SIGNS_FOR_ANOTHER.match(after))


def _named_in_passing(agreement: Agreement, strangers: Sequence[Naming]) -> set[str]:
    """Those that are named once, in a sentence that does not name the firm."""
    with_the_firm = {each.passage.number for each in agreement.parties.namings if each.side == "firm"}
    apart = [each.name for each in strangers if each.passage.number not in with_the_firm and _is_in_prose(each)]
    words = Counter(words_of(agreement.document.text) if apart else ())
    return {name for name in apart if words[words_of(name.removeprefix("The "))[0]] < 2}


def _signs(agreement: Agreement, naming: Naming) -> bool:
    number = naming.passage.number
    near = agreement.passages[max(0, number - _NEARBY) : number + _NEARBY + 1]
    last_lines = number >= len(agreement.passages) - 3
    at_the_end = last_lines or _A_LINE_TO_SIGN_ON.fullmatch(agreement.passages[number + 1].text)
    return number > 3 and not _is_in_prose(naming) and bool(at_the_end or any(_SIGNING.search(p.text) for p in near))


def _is_in_prose(naming: Naming) -> bool:
    text = naming.passage.folded
    is_described = text.startswith(f"{naming.name}, a")
    is_a_sentence = len(_SMALL_WORD.findall(text)) > 4 and not is_described and not _SIGNING.search(text)
    return len(naming.passage.text) > 200 or is_a_sentence or bool(_PROSE.search(text))
