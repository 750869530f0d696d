"""The runs of words in a sentence that could name a labour category."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ..patterns import any_case

_WORD = re.compile(r"\d+\b|[^\W_](?:[^\W_]|['’&-])*(?:\.(?=\s+\S|[\w,:;]))?|&|/(?=\s?[A-Z])|[^\w\s]|_+")
# "Supplier's", or the letter of an item in a list.
_WHOSE = re.compile(r"\w+['’]s?|(?:[A-Z]&)?[A-Z]\.")
_WORD_BEFORE = re.compile(r"\b[A-Z\d]\w* $")
_COLUMN_GAP = re.compile(r"\t| {3,}")
_NOT_PART_OF_A_NAME = any_case(
    r"""an? | the | our | your | its | their | his | her | my | each | every | any | all | other | one | this | that
      | these | those | such | following | we | you | it | they | i | us | who | which
      | at | of | for | by | to | in | on | per | from | with | as | under | during | out | up | below
      | and | or | plus | but | if | when | where | while | not | no | only | also | then | now | namely | respectively
      | is | are | be | been | being | was | will | shall | should | would | may | must | has | have | do | does
      | bill(?:s|ed|ing|able)? | charge(?:s|d|able)? | pay(?:s|able)? | paid | invoiced? | costs? | price[sd]? | rates?
      | fees? | compensated | reimbursed | earns? | go | goes | runs? | comes? | gets? | entitled | agrees? | apply
      | applies | set | follows | receives? | stays? | remains? | performed | provided | spent | rendered | devoted
      | furnished | logged | work(?:s|ed|ing)? | services | representation | labou?r | clause | section | item
      | hours? | hourly | hrs? | days? | daily | weeks? | weekly | months? | monthly | times? | dollars | usd
      | person | straight | flat | fixed | standard | regular | base | new"""
)
# Ordinary words that may yet open a title, such as "Cost Estimator".
_MAY_OPEN_A_TITLE = ("Services", "Cost", "Work", "Labor", "Labour", "Billing", "IT")


@dataclass(frozen=True)
class Phrase:
    start: int
    end: int
    text: str


def noun_phrases(text: str, start: int, end: int, is_known: Callable[[str], bool]) -> Iterator[Phrase]:
    """Each run of words between `start` and `end` that could be a name."""
    words = list(_WORD.finditer(text, start, end))
    run: list[re.Match[str]] = []
    for index, word in enumerate(words):
        following = words[index + 1][0] if index + 1 < len(words) else ""
        if run and _COLUMN_GAP.fullmatch(text, run[-1].end(), word.start()):
            yield from _trimmed(text, run, is_known)
            run = []
        if _belongs(word[0], run[-1][0] if run else "", following):
            run.append(word)
        else:
            yield from _trimmed(text, run, is_known)
            run = []
    yield from _trimmed(text, run, is_known)


def _belongs(word: str, before: str, after: str) -> bool:
    bare = word.rstrip(".")
    title_goes_on = after[:1].isupper() and not _NOT_PART_OF_A_NAME.fullmatch(after)
    if word in ("of", "in", "&", "/"):  # "Director of Operations"
        return before[:1].isupper() and title_goes_on
    if bare == "I" or bare.isdigit():  # a grade
        return bool(before) and len(bare) == 1
    if bare in _MAY_OPEN_A_TITLE:
        return title_goes_on
    return any(map(str.isalpha, bare)) and not _NOT_PART_OF_A_NAME.fullmatch(bare)


def _trimmed(text: str, run: list[re.Match[str]], is_known: Callable[[str], bool]) -> Iterator[Phrase]:
    """A title keeps only its capitalised words, unless its one capital merely opens the sentence."""
    owners = [index for index, word in enumerate(run[:-1]) if _WHOSE.fullmatch(word[0])]
    if owners and run[owners[-1] + 1][0][0].isupper() and not is_known(text[run[0].start() : run[-1].end()]):
        run = run[owners[-1] + 1 :]
    verbs = [index for index, word in enumerate(run[:-1]) if word[0].islower() and word[0].endswith("s")]
    if verbs and verbs[-1] and is_known(text[run[verbs[-1] + 1].start() : run[-1].end()]):  # "Prime buys Surveyor time"
        run = run[verbs[-1] + 1 :]
    capitals = [index for index, word in enumerate(run) if not word[0].islower()]
    if capitals and capitals != [0]:
        run = run[capitals[0] : capitals[-1] + 1]
    if run:
        start, end = run[0].start(), run[-1].end()
        # An ordinary word belongs to a name where the prime has it so.
        before = _WORD_BEFORE.search(text, max(0, start - 30), start)
        start = before.start() if before and is_known(text[before.start() : end]) else start
        yield Phrase(start, end, re.sub(r"['’]s?$", "", " ".join(text[start:end].split())))
