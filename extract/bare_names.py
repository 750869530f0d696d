"""Parties whose names have no legal form. Only the way in which one is introduced tells it from other capitals."""

from collections.abc import Iterator, Sequence

from .entities import capitalised_runs, could_be_a_name, without_form
from .party_roles import roles_after
from .patterns import any_case

# On a subcontract's cover, a plain "Architect:" is seldom a party.
_HIRED = r"""(?: sub-? (?: contractor | consultant | recipient | awardee ) | vendor | supplier | seller | provider
    | consultant | freelancer | contractor
    | (?<= the \s ) (?: architect | engineer ) | developer | designer | planner | photographer | writer
    | illustrator | producer | advis[eo]r | auditor | institution | laboratory | (?: law | service ) \s firm )"""
_LABELLED_AS_HIRED = any_case(
    rf"""(?: \b {_HIRED} (?: ['’]s )? (?: \s+ (?:legal\s)? name )? \W{{0,3}} [:|\t\]]
             (?: \s* \( [^()]{{0,40}} \) )? | \b issued \s to : ) [\s*|]* $"""
)
_IS_A_LABEL_OR_ACTS = any_case(r"[\s*]* [:/] | \s+ (?: shall | will | may | must | is | agrees ) \b")
_INTRODUCED = any_case(
    r"""(?: ^ \W* | \n \s* | : | \b (?: between | among | and | by | with | to | engages? | retains? | hires? | asked )
          | (?: \b (?:19|20) \d\d | [)*] ) , | \d \) )
        [:,*\s]* (?: (?: the | mrs?\. | ms\. ) \s+ )? \** $"""
)
_DESCRIBED = any_case(
    r"""[\s*]* (?: \( | ,? [\s*]* (?: an? | as | of | having | with | whose | located | acting | on \s+ behalf
                                 | residing | registered | incorporated | doing | d/?b/?a | here(?:in)?after ) \b
            | [,\n] \s* [\w ,.]{0,40} \s* \( )"""
)
_PARTY_ROLE = any_case(
    rf"{_HIRED} | we | I | architect | .* (?: [eo]r | [ae]nt | ist | ee | firm | company | agency | university ) $"
)
_NO_NAME = any_case(
    rf"""^ (?: (?: the | prime ) \s+ )? (?: {_HIRED} | architect | engineer | client | owner | company | customer
                                        | firm | you ) $
       | \b (?: agreement | (?:sub)?contract | order | amendment | addendum | rider | project | work | dates? | terms
              | conditions | schedule | exhibit | attachment | section | article | act | code | regulations?
              | proposals? | request | program(?:me)? | plan | report | study | system | equipment | facility
              | property | information | documents? | period | year | fees? | price | sum | rates? | notice | page
              | no | ship | bill | this | party | parties | january | february | march | april | may | june | july
              | august | september | october | november | december ) \W* $"""
)
_NAMES_THE_PARTIES = any_case(
    r"""\b (?: between | enter(?:s|ed)? | made | agree | engages? | retains? | hires? | here(?:in)?after | issue[sd]
             | awards? ) \b"""
)
_KNOWN_PARTY = ";;;"
_DESCRIBES_A_KNOWN_PARTY = any_case(rf"{_KNOWN_PARTY} , (?! .* (?: \) | \b and (?:\s+the)? $ ) ) [^;]* $")


def bare_names(text: str, others: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """In `text`, semicolons stand for the names of the firm and the client. `others` are the names with a form."""
    taken = list(others)
    for start, end in capitalised_runs(text):
        name = text[start:end]
        is_new = not any(low < end and start < high for low, high in taken)
        is_a_name = len(name) > 2 and without_form(f" {name}") and not _NO_NAME.search(name)
        if is_new and is_a_name and (_is_labelled(text, start, end) or _is_given_a_role(text, start, end, taken)):
            taken.append((start, end))
            yield start, end


def _is_labelled(text: str, start: int, end: int) -> bool:
    has_a_label = _LABELLED_AS_HIRED.search(text[max(0, start - 70) : start])
    return bool(has_a_label) and could_be_a_name(text[start:end]) and not _IS_A_LABEL_OR_ACTS.match(text, end)


def _is_given_a_role(text: str, start: int, end: int, taken: Sequence[tuple[int, int]]) -> bool:
    """What stands between another party and its role only describes that party. Beside the firm, any role will do."""
    if not _INTRODUCED.search(text, max(0, start - 30), start) or not _DESCRIBED.match(text, end):
        return False
    roles, before = roles_after(text, end), " ".join(text[max(0, start - 200) : start].split())
    if _DESCRIBES_A_KNOWN_PARTY.search(before) or any(a < start and roles_after(text, b) == roles for a, b in taken):
        return False
    beside_the_firm = _KNOWN_PARTY in text and _NAMES_THE_PARTIES.search(text)
    return any(_PARTY_ROLE.fullmatch(role) or beside_the_firm for role in roles)
