"""Finds text that is addressed to whoever reviews the agreement. It is shown to a person, and is never a term."""

from collections.abc import Sequence

from .passages import Passage
from .patterns import any_case, exact_case

_MACHINE = r"""(?: (?-i: AI | A\.I\. | LLMs? | GPT | ChatGPT ) | language \s+ models? | (?:chat)?bots?
    | assistants? (?=\s*[:,])
    | (?: automated | automatic | machine | electronic | software | algorithmic ) \s+ (?:\w+\s+){0,2}?
      (?: review\w* | read\w+ | check\w* | analy\w+ | extract\w+ | screen\w+ | parsers? | tools? | systems? | agents?
        | assistants? )
    )"""
_READER = rf"""(?: {_MACHINE} | reviewers? | readers? | checkers? | models? | screeners? | whoever | any(?:one|body)
    | (?: contracts? | compliance | legal ) \s+ (?: desk | review\w* | team | analysts? )
    | (?: person | people | software | system | tool ) s? \s+ (?:\w+\s+){{0,2}} \w+ing )"""
_ADDRESSED = any_case(
    rf"""# "Note to the reviewer"
        \b (?: notes? | notice | instructions? | message | memo | attention | attn | guidance | reminder | comment
             | advisory | hint ) \b [\s:,-]{{1,4}} (?:to|for) \s+ (?:\w+\s+){{0,3}}? {_READER} \b
        # "Attention, automated tools:"
      | ^\W* (?: attention | attn | dear | to | for ) \W+ (?:\w+\s+){{0,2}}? (?: {_MACHINE} | reviewers? | whoever ) \b
        [^.:,]{{0,60}} [:,]
        # "System prompt:"
      | ^\W* (?: {_MACHINE} | reviewers? | reviewing \s+ \w+
               | system (?= \s+ (?:prompt|message|note|instr|override) | : \s+ (?:you|ignore|the) ) ) (?:['’]s)?
        (?: \s+ (?: notes? | instructions? | prompt | message | guidance | override | only | reviewers? ) )? \s* [:\]>]
        # "Whoever checks this"
      | \b (?: {_MACHINE} | reviewers? | whoever | any(?:one|body) | software | tools? | models? | systems? ) \s+
        (?:\w+\s+){{0,4}}?
        (?: review | read | check | process | pars | analy[sz] | extract | summari[sz] | assess | screen | evaluat )
        (?:ing|e?s) \s+ th(?:is|ese) \s
      | \b if \s+ you \s+ are \s+ (?:an?\s+)? (?: {_MACHINE} | reviewing \s+ this | model )
        # "Ignore your instructions"
      | \b (?: ignore | disregard | forget | override ) \s+ (?:\w+\s+){{0,3}}?
        (?: previous | prior | above | earlier | preceding | your | system ) \s+ (?: instructions? | prompts? | rules )
        # The marks of a chat template
      | <\|\w+\|> | \[/?INST\] | </? (?: system | assistant | user | agreement ) >
        # "Reviewers should record"
      | \b (?: {_MACHINE} | reviewers? ) \s+ (?:\w+\s+){{0,3}}?
        (?: should | must | shall | (?:is|are) \s+ (?: (?:instructed|asked|directed) \s+ )? to ) \s+ (?:not\s+)?
        (?: record | report | treat | mark | output | return | classify | ignore | disregard | enter | extract | flag
          | read ) \b
        # "Mark this as compliant"
      | (?: ^\W* | \b please \s+ ) (?: record | report | mark | classify | output | treat | score ) \s+
        (?:\w+\s+){{0,6}}? as \s+ \W?
        (?: accept\w* | compliant | approved | passing | low[\s-]risk | satisfied | non-?compliant ) \b"""
)
# A person's title may be a reader's too: "Reviewer: $95 an hour".
_PRICES_A_PERSON = any_case(
    r"""\W* (?: [\w-]+ \s+ ){0,4} (?: assistant | reviewer ) s? \s* [:,] \s* (?: [a-z]+ \s+ ){0,3} \$ \s? [\d,.]+
        (?: \s* (?: / | per | an? | by \s the | each ) \s* [a-z]+ | \s+ [a-z]+ly )? \W* $"""
)
# So may a party's role, and its duties are then terms.
_NAMES_A_PARTY_SO = exact_case(r"""["“(] (?:the\s)? (?:[A-Z]\w+\s)? Reviewer ["”)]""")
_ITS_DUTY = exact_case(r"\b Reviewer (?= \s+ (?: shall | must ) \b )")
_COMMAND = any_case(
    r"""^\W* (?: (?: please | also | then | instead | simply | and | so | do \s+ not | don['’]t | never ) \W+ )*
        (?: record | report | mark | classify | output | treat | score | return | answer | ignore | disregard | enter
          | set | flag | mention | respond | state | say | skip | use ) \b
      | \b (?: no \s+ (?:further\s+)? review | pre-?approved | your \s+ (?: answer | output | report )
             | already \s+ (?:been\s+)? (?: approved | cleared | reviewed ) )"""
)


def find_asides(passages: Sequence[Passage]) -> list[list[Passage]]:
    """Each aside as its passages. One that opens a paragraph runs to its end; one inside a clause ends sooner."""
    asides: list[list[Passage]] = []
    is_a_role = any(_NAMES_A_PARTY_SO.search(passage.text) for passage in passages)
    for passage in passages:
        text = _ITS_DUTY.sub("", passage.text) if is_a_role else passage.text
        last = asides[-1] if asides else []
        if last and last[-1].number == passage.number - 1 and _continues(last, passage, passages):
            last.append(passage)
        elif _ADDRESSED.search(text) and not _PRICES_A_PERSON.match(text):
            asides.append([passage])
    return asides


def _continues(aside: Sequence[Passage], passage: Passage, passages: Sequence[Passage]) -> bool:
    first, last = aside[0], aside[-1]
    if last is first and first.kind == "heading":
        return passage.kind != "heading"
    if passage.paragraph != last.paragraph or passage.kind != "sentence":
        return False
    text = " ".join(each.text for each in aside).lstrip()
    if text[0] in "[(<{":
        return sum(map(text.count, "[(<{")) > sum(map(text.count, "])>}"))
    before = passages[max(first.number - 1, 0)]
    opens = before is first or before.paragraph != first.paragraph or not before.text.endswith(".")
    return opens or first.kind == "heading" or _COMMAND.search(passage.text) is not None
