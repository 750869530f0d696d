"""Numbers as contracts write them: in digits, in words, and with fractions."""

import re
import unicodedata
from decimal import Decimal

from .patterns import any_case

_ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINAL_ONES = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"""
_ORDINAL_TENS = "twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth"

_CARDINALS = {word: n for n, word in enumerate(_ONES.split())} | {w: 10 * n for n, w in enumerate(_TENS.split(), 2)}
_ORDINALS = {w: n for n, w in enumerate(_ORDINAL_ONES.split())} | {
    word: 10 * n for n, word in enumerate(_ORDINAL_TENS.split(), 2)
}
_POWERS = {3: "k thousand", 6: "m mm mn mil million millions", 9: "bn billion"}
_SCALES: dict[str, int] = {word: 10**power for power, words in _POWERS.items() for word in words.split()}
_GROUPS = {"dozen": 12, "score": 20, "hundred": 100}
_PARTS = {"half": 2, "quarter": 4, "fourth": 4, "tenth": 10}

_CARDINAL = f"(?:{'|'.join(sorted(_CARDINALS, key=len, reverse=True))})"
_ORDINAL = f"(?:{'|'.join(sorted(_ORDINALS, key=len, reverse=True))})"
_BELOW_TEN = f"(?:{'|'.join(word for word, value in (_ORDINALS | _CARDINALS).items() if 0 < value < 10)})"
_FRACTION = rf"(?:an?|{'|'.join(_ONES.split()[1:10])})[\s-]+(?:half|quarters?|fourths?|tenths?)\b"

NUMERAL = any_case(
    rf"""
      (?: (?<![\d.,/]) | (?<=\.\.) (?=\d) )   # leader dots may run into a price
      (?P<digits> \d{{1,3}}(?:,\d{{3}}){{1,4}}(?!\d)(?:\.\d{{1,6}})?
                | (?P<continental> \d{{1,3}} (?: (?:\.\d{{3}}){{2,3}} | (?:[^\S\n\t]\d{{3}}){{2,3}} )
                                   (?:,\d\d)? (?!,?\d)
                                 | \d{{1,3}} , \d\d? (?= \s? (?: % | per \s? cent | USD | (?:US\s)? dollars ) ) )
                | \d{{1,13}}(?:\.\d{{1,6}})? | \.\d{{1,6}} ) (?!\d)
      (?: \s?(?P<vulgar>[¼½¾]) | [ -](?P<over>[13]/[24])\b | (?P<nth>st|nd|rd|th)\b )?
      (?: \s?(?P<scale>thousand|million|billion|mil|mm|mn|bn|k|m)\b )?
    | \b (?: (?: half | {_FRACTION} ) [\s-]+ (?: (?:of\s+)? (?:a|one) [\s-]+ )? (?:million|dozen)
           | an? \s+ (?: full \s+ )? (?:dozen|hundred|thousand|million) | {_FRACTION}(?:\s+of\s+(?:one|a))?(?=\s+per)
           | (?<!between\s) {_BELOW_TEN} [\s-] and [\s-] (?: {"|".join(_TENS.split())} ) \b (?!-)
           | {_CARDINAL}\b | {_ORDINAL}\b )
      (?: [\s-]{{1,3}} (?: and [\s-]+ {_FRACTION}
                         | (?:dozen|score|hundred|thousand|millions?|billion)\b (?:,?\s+and(?=\s+{_CARDINAL}\b))?
                         | point (?:\s+{_CARDINAL}\b){{1,4}} )
          # A number word joins only tens or a scale, so that "the first six months" is no sum.
        | (?<=ty) [\s-]{{1,3}} {_BELOW_TEN}\b
        | (?: (?<=hundred) | (?<=and) | (?<=illion) ) [\s-]{{1,3}} (?: {_CARDINAL} | {_ORDINAL} )\b ){{0,12}}
    """
)


def value_of(numeral: re.Match[str]) -> Decimal:
    if numeral["digits"] is None:
        return _spelt_value(numeral[0].lower())
    digits = re.sub(r"[.\s]", "", numeral["digits"]).replace(",", ".") if numeral["continental"] else numeral["digits"]
    value = Decimal(digits.replace(",", ""))
    if numeral["vulgar"]:
        value += Decimal(str(unicodedata.numeric(numeral["vulgar"])))
    if numeral["over"]:
        value += Decimal(numeral["over"][0]) / int(numeral["over"][2])
    return value * _SCALES.get((numeral["scale"] or "").lower(), 1)


def is_ordinal(numeral: re.Match[str]) -> bool:
    words = re.findall(r"[a-z]+", numeral[0].lower())
    return bool(numeral["nth"]) or (bool(words) and words[-1] in _ORDINALS and "and" not in words)


def _spelt_value(text: str) -> Decimal:
    text = re.sub(r"(half|quarters?|fourths?|tenths?)\W+(?:of\s+)?(?:a|one)\b", r"\1", re.sub(r"^half", "a half", text))
    # The half in "a million and a half" is half a million.
    text = re.sub(rf"(million)\s+and\s+({_FRACTION})$", r"\1 \2 \1", text)
    total, group, decimals = Decimal(0), Decimal(0), 0
    for fraction, word in re.findall(rf"({_FRACTION})|([a-z]+)", text):
        if fraction:
            top, bottom = re.findall(r"[a-z]+", fraction)
            group += Decimal(_CARDINALS.get(top, 1)) / _PARTS[bottom.removesuffix("s")]
        elif word == "point":
            decimals = 1
        elif word in _GROUPS:
            group = (group or 1) * Decimal(_GROUPS[word])
        elif word in _SCALES:
            total, group, decimals = total + (group or 1) * _SCALES[word], Decimal(0), 0
        elif decimals:
            group += Decimal(_CARDINALS.get(word, 0)) / 10**decimals
            decimals += 1
        else:
            group += _CARDINALS.get(word) or _ORDINALS.get(word, 0)
    return total + group
