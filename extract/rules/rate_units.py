"""The unit that a price is for: a unit of time, or some other thing such as a mile."""

from ...standards.reading import RateUnit
from ..patterns import any_case

PER_UNIT = any_case(
    r"""(?: / \s?
          | \b (?: per | (?: an? | each | every ) (?! (?-i: \s+ [A-Z][a-z]+ \s [A-Z][a-z] ) )   # not "a Shift Captain"
                 | one(?=\s+day) | by \s+ the | the (?= \s+ (?:hour|day) \b (?!\s+of) ) )
            \s+ (?: (?! all \b ) \w+[\s-] ){0,2}? (?! h(?:ou)?r \s+ day )
          | \b (?: man | person | labou?r ) [\s-] )
        (?: \w+ [\s-] h(?:ou)?r \s+ (?=day) )?
        (?P<counted> hour | hr | h | day | diem | d | week | wk | month | mo | year | yr | annum | shift | mile | mi
                   | km | page | sample | test | trip | night | visit | unit | each | ea | foot | ft | lf | sf | ton
                   | load | copy | call | meeting | session | word | item | run ) s? \b
      | \b (?P<adverb> hourly | daily | weekly | monthly | annually | yearly | (?:day|hour) (?= [\s-]* rates? ) )
        (?: \b | (?=rate) )
      | ^\W* (?P<alone> hour | hr | day | week | wk | month | mo | mi | mile | ea | each | ls | lot | lump \s+ sum )
        s? \W*$"""
)
_SPELLINGS: dict[RateUnit, tuple[str, ...]] = {
    "hour": ("h", "hr", "hour", "hourly"),
    "day": ("d", "day", "daily", "diem"),
    "week": ("wk", "week", "weekly"),
    "month": ("mo", "month", "monthly"),
}
OF_TIME: dict[str, RateUnit] = {word: unit for unit, words in _SPELLINGS.items() for word in words}


def unit_in(text: str) -> str | None:
    """As it is written. Of several, as in "per shift (one day)", a unit of time is the one that counts."""
    units = list(PER_UNIT.finditer(text))
    counted = [each for each in units if (each["counted"] or "").lower() in OF_TIME]
    of_work = [each for each in units if OF_TIME.get((each["adverb"] or "").lower()) == "hour"]
    found = next(iter([*counted, *of_work, *units]), None)
    return (found["counted"] or found["adverb"] or found["alone"]).lower() if found else None
