"""Which side a word such as "Contractor" or "we" stands for, judged by what the agreement has it do."""

import re
from collections import Counter

from .patterns import any_case, exact_case

_PARTY = r"(?P<party> [A-Z][A-Za-z-]+ (?: [ ] [A-Z][A-Za-z-]+ ){0,2} )"
_OBJECT = rf"\s+ (?:the\s+)? {_PARTY}"
_SUBJECT = rf"\b (?: (?:The|THE) \s+ )? {_PARTY} \s+"
_MODAL = r"(?: (?: shall | will | must | may | can | agrees \s+ to | is \s+ to ) \s+ (?: \w+ly \s+ | also \s+ )? )"

_ACTS = exact_case(rf"{_SUBJECT} {_MODAL}")
_IS_HIRED = [
    exact_case(
        rf"""{_SUBJECT} {_MODAL}
             (?: perform | furnish | render | invoice | bill | carry | procure | maintain
               | retain \s+ (?:all\s+)? records | keep | submit | be \s+ (?: paid | reimbursed | compensated ) ) \b"""
    ),
    exact_case(
        rf"{_SUBJECT} (?: invoices | bills | carries | keeps | (?:hereby\s+)? assigns | is \s+ an \s+ independent ) \b"
    ),
    exact_case(rf"\b (?: (?: pay | reimburse | compensate | engage | retain | hire ) s? ) {_OBJECT}"),
    exact_case(rf"\b {_PARTY} ['’]s \s+ (?: invoices? | rates | fees | insurance ) \b"),
]
_HIRES = [
    exact_case(rf"{_SUBJECT} {_MODAL} (?: pay | reimburse | compensate | remit | audit | inspect ) \b"),
    exact_case(
        rf"{_SUBJECT} (?: pays | reimburses | engages | hires | (?:desires|wishes) \s+ to \s+ (?:engage|retain) ) \b"
    ),
    exact_case(rf"{_SUBJECT} (?:may|can) \s+ (?: terminate | cancel | end | suspend ) \b"),
    exact_case(rf"\b (?: (?:invoice|bill) s? | (?: assigns? | vests? | belongs? ) \s+ (?:to|in) ) {_OBJECT}"),
]
_NO_PARTY = exact_case(
    r"""(?i) (?:.*\b)? (?: it | we | you | they | this | each | either | neither | both | part(?:y|ies) | the | all
             | any | no | such | agreement | (?:sub)?contract | order | work | services | payments? | invoices? | rates
             | fees | expenses | disbursements | costs | outlays | charges | sums | amounts | records | books
             | materials | deliverables )"""
)


def _signs_of_hiring(we: str, us: str, our: str, you: str, to_you: str, your: str) -> re.Pattern[str]:
    """That the first party hires the second. A firm bills and is paid too, so its client's name rules a sign out."""
    will = r"(?: ['’]ll | \s+ (?: will | shall | would | may | can | must | agree \s+ to | are \s+ to ) )? \s+"
    return any_case(
        rf"""\b (?: {we} {will} (?: pay | remit | remunerate | reimburse | repay | audit | own )
                  | (?: reimburse | engag\w+ | retain | hir\w+ | appoint\w* ) \s+ {to_you}
                  | {you} {will} (?: carry | maintain | bill | invoice | charge | assign ) (?! \s+ the \s+ (?-i:[A-Z]) )
                  | {your} \s+ (?: invoices? | bills? | rates | fees | prices | charges | insurance | expenses | people
                                 | staff )
                  | {our} \s+ (?: client | prime | check | auditors? | accountants? )
                  | (?: invoice | bill | charge | (?: bill | charg | invoic | debit ) ed \s+ to ) \s+ {us} ) \b"""
    )


_WE_HIRE = _signs_of_hiring("we", "us", "our", "you", "you", "your")
_YOU_HIRE = _signs_of_hiring("you", "you", "your", "(?:we|I)", "(?:us|me)", "(?:our|my)")


def writer_hires(text: str) -> int:
    """How much more often "we" act as the hiring party than "you" do. A question is the other party's voice."""
    said = re.sub(r"(?<![^.?!]) [^.?!]{0,300}\?", "", text)
    return len(_WE_HIRE.findall(said)) + len(re.findall(r"\bpa(?:y|id) you\b", said)) - len(_YOU_HIRE.findall(said))


def conduct_of(text: str) -> dict[str, int]:
    """For each word that acts in `text`, how much more often it acts as the hired party than as the hiring one."""
    acting = Counter(found["party"] for found in _ACTS.finditer(text))
    leaning: Counter[str] = Counter()
    for sign, patterns in ((1, _IS_HIRED), (-1, _HIRES)):
        for found in (found for pattern in patterns for found in pattern.finditer(text)):
            leaning[found["party"]] += sign
            acting[found["party"]] += 1
    return {word: leaning[word] for word, count in acting.items() if count > 1 and not _NO_PARTY.fullmatch(word)}
