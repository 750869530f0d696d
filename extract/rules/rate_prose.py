"""Rate lines in running prose and in lists."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from ..layout import is_title, without_marker
from ..patterns import any_case, exact_case
from ..quantity import BLANK
from ..statements import Figure, Statement, worded
from .labour import LARGEST_HOURLY_RATE, NOT_LABOUR, SMALLEST_RATE, Labour
from .mentions import Mention, Standing
from .noun_phrases import Phrase, noun_phrases
from .rate_units import OF_TIME, PER_UNIT, unit_in
from .reported import is_former
from .roles import Anchor, judge

LONGEST_LIST_ITEM = 60
_WIDEST_SPREAD = 6  # of one rate to the next

_TURNS = exact_case(r", \s+ (?! per | an? \s | each | hourly | daily ) [a-z]")
# What follows is a limit on the hours, or another clause.
_GOES_ON = exact_case(
    r""", \s+ (?: (?: not \s+ to \s+ exceed | capped \s+ at | up \s+ to ) \s+ (?!\$) | pro-?rated
                | and \s+ (?: shall | will | must ) | such \s+ (?: rates? | amounts ) )"""
)
# Words, as against a gap in a form. The cues for what is left open speak for these.
_AGREED_LATER = exact_case(r"^to \s")
_ITEM_BEFORE = exact_case(r"[:;] \s")
_COUNTS = any_case(r"\b (?: hours | days | quantity | total | number ) \b")
_IS_FOR = exact_case(r"(?: \s+ (?: per | an? ) \s+ \w+ )? \s+ for \s+ (?: (?: an? | the | each ) \s+ )?")
_SHARES_THE_PRICE = exact_case(r"\s+ (?:and|or) \s+ (?: an? \s+ | the \s+ )?")


def rates_in_prose(labour: Labour, statement: Statement) -> Iterator[Mention]:
    text, cues = statement.passage.text, labour.cues
    for figure in statement.figures:
        quantity, written = figure.quantity, statement.written(figure)
        follows = PER_UNIT.match(text[quantity.end : figure.segment[1]].lstrip(" )"))
        is_blank = quantity.kind == "number" and quantity.trouble == BLANK
        if (
            is_blank
            and not _AGREED_LATER.search(written)
            and cues.found(cues.about, worded(text[: quantity.start][-40:])[0])
        ):
            yield Mention([], statement, Standing.POSSIBLE)
        is_price = quantity.kind == "amount" or (quantity.kind == "number" and follows and "." in written)
        # A large count is no price.
        if (is_price and not written.replace(",", "").isdigit()) or _is_a_bare_price(labour, statement, figure):
            unit = unit_in(follows[0] if follows else _own_words(statement, figure))
            yield from _rates_at(labour, statement, figure, unit)


def _is_a_bare_price(labour: Labour, statement: Statement, figure: Figure) -> bool:
    """A number with no currency, in a list item that has only a title and a unit of time besides."""
    text, quantity = statement.passage.text, figure.quantity
    if quantity.kind != "number" or (quantity.value or 0) < SMALLEST_RATE:
        return False
    before, rest = text[: quantity.start], text[quantity.end :].partition(";")[0].strip(" .")
    name = without_marker(_ITEM_BEFORE.split(before.rstrip(" ,:–—-"))[-1]).strip()
    if (rest and not PER_UNIT.fullmatch(rest)) or _COUNTS.search(before):
        return False
    unit = unit_in(rest) or unit_in(before.partition(":")[0]) or labour.unit_around(statement)
    return unit in OF_TIME and (
        labour.is_known(name) or (is_title(name) and _is_among_rates(labour, statement, figure))
    )


def _own_words(statement: Statement, figure: Figure) -> str:
    """Up to where the sentence turns to something else, such as a yearly rise."""
    text, (start, end) = statement.passage.text, figure.segment
    turn = _TURNS.search(text, figure.quantity.end, end)
    return text[start : turn.start() if turn else end]


def _rates_at(labour: Labour, statement: Statement, figure: Figure, unit: str | None) -> Iterator[Mention]:
    text, cues = statement.passage.text, labour.cues
    phrases = _phrases_near(labour, text, figure)
    category = phrases[0].text if phrases else _title_above(labour, statement)
    is_labour, known = labour.is_labour(category) if category else None, labour.is_known(category)
    titled = category[:1].isupper()
    # A title that no cue knows is as much in a list of prices as its neighbours are.
    in_a_list = is_labour is None and titled and _is_among_rates(labour, statement, figure)
    shared = _shared_unit(statement, figure) if is_labour or in_a_list else None
    mention = labour.mention(statement, figure, category, is_labour, unit or shared)
    on_topic = judge(cues.topic, cues, Anchor.of_figure(statement, figure), ()).holds
    listed = len(text) < LONGEST_LIST_ITEM
    looks_like_a_rate = is_labour and (shared or known or (titled and (listed or on_topic)))

    if _prices_something_else(labour, statement, figure, category) or (on_topic is False and not is_labour):
        yield mention.refuted(NOT_LABOUR)
    elif not (unit or in_a_list or looks_like_a_rate):
        small = (figure.quantity.value or 0) < 10 * LARGEST_HOURLY_RATE
        maybe = is_labour and mention.is_live and on_topic and small
        yield mention.at_most(Standing.POSSIBLE if maybe else Standing.UNRELATED)
    elif not (known or (is_labour and titled)) and _is_about_another_charge(labour, statement):
        yield mention.refuted(NOT_LABOUR)
    elif "respectively" in statement.wording or (is_labour is None and not titled):
        yield replace(mention, value=[]).at_most(Standing.POSSIBLE)
    else:
        yield mention
        for twin in phrases[1:]:
            between = text[min(twin.end, phrases[0].end) : max(twin.start, phrases[0].start)]
            if labour.is_labour(twin.text) and _SHARES_THE_PRICE.fullmatch(between):
                yield labour.mention(statement, figure, twin.text, True, unit)


def _is_among_rates(labour: Labour, statement: Statement, figure: Figure) -> bool:
    """Whether a like price near it, in its sentence or on a short line next to its own, is a known category's."""
    number, statements = statement.passage.number, labour.agreement.statements
    lines = [statements[at] for at in (number - 1, number + 1) if at in statements]
    lines = [each for each in lines if max(len(each.passage.text), len(statement.passage.text)) < LONGEST_LIST_ITEM]
    at = statement.figures.index(figure)
    beside = [(statement, other) for other in statement.figures[max(0, at - 2) : at + 3] if other is not figure]
    prices = [*beside, *((each, other) for each in lines for other in each.figures)]
    least = (figure.quantity.value or 0) / _WIDEST_SPREAD
    named = (_phrases_near(labour, s.passage.text, f)[:1] for s, f in prices if (f.quantity.value or 0) >= least)
    return any(labour.is_known(phrase.text) for phrases in named for phrase in phrases)


def _shared_unit(statement: Statement, figure: Figure) -> str | None:
    """That of a list of prices. One that comes after a semicolon is another price's."""
    text = statement.passage.text
    return unit_in(text[: figure.quantity.start]) or unit_in(text[figure.quantity.end :].partition(";")[0])


def _title_above(labour: Labour, statement: Statement) -> str:
    """For a price that stands alone under the name of its category."""
    headings = (each.passage for each in labour.agreement.context(statement) if each.passage.kind == "heading")
    title = without_marker(next((each.folded for each in headings), "")).strip(".:*# ")
    return title if labour.is_known(title) else ""


def _prices_something_else(labour: Labour, statement: Statement, figure: Figure, category: str) -> bool:
    text = statement.passage.text
    is_labour = labour.is_labour(category) if category else None
    if is_labour is None:  # the heading or lead-in above may list other things
        above = (each.passage for each in labour.agreement.context(statement))
        title = next((each.text for each in above if each.kind == "heading" or each.text.endswith(":")), "")
        is_labour = labour.is_labour(title)
    segment = text[slice(*figure.segment)]
    if labour.is_known(category):
        alone = sum(each.quantity.kind == "amount" for each in statement.figures) == 1
        aside = _GOES_ON.search(text, figure.quantity.end, figure.segment[1])
        segment = text[figure.segment[0] : aside.start()] if aside else segment
        segment = (labour.without_per_diem(segment, figure) if alone else segment).replace(category, " ")
    if labour.is_another_charge(segment):
        return True
    return is_labour is False or is_former(statement, figure) or text[: figure.quantity.start].rstrip().endswith("+")


def _is_about_another_charge(labour: Labour, statement: Statement) -> bool:
    return len(statement.figures) < 3 and labour.cues.found(labour.cues.not_about, statement.wording)


def _is_a_party(labour: Labour, name: str) -> bool:
    bare, sides = without_marker(name), labour.agreement.parties.sides
    return (bare in sides or bare.lower() in sides) and not labour.is_known(bare)


def _phrases_near(labour: Labour, text: str, figure: Figure) -> list[Phrase]:
    """The likeliest first: a thing that the cues know, then any title, then the nearest. A party is the last resort."""
    (start, end), price = figure.segment, figure.quantity

    def order(phrase: Phrase) -> tuple[bool, bool, bool, bool, bool, int]:
        party = _is_a_party(labour, phrase.text)
        unknown = labour.is_labour(phrase.text) is None
        after = phrase.start > price.start
        bracketed = after and text.count("(", start, phrase.start) > text.count(")", start, phrase.start)
        away = phrase.start - price.end if after else price.start - phrase.end
        priced_for = after and labour.is_known(phrase.text) and _IS_FOR.fullmatch(text, price.end, phrase.start)
        return not priced_for, party, unknown, bracketed, unknown and not phrase.text[0].isupper(), away

    sides = (start, price.start), (price.end, end)
    phrases = [phrase for side in sides for phrase in noun_phrases(text, *side, labour.is_known)]
    return sorted(_joined(labour, text, phrases), key=order)


def _joined(labour: Labour, text: str, phrases: list[Phrase]) -> Iterator[Phrase]:
    """Two phrases are one where, with what stands between them, they make a category of the prime's."""
    taken = 0
    for one, other in zip_longest(phrases, phrases[1:]):
        whole = " ".join(text[one.start : other.end].split()) if other else ""
        if other and "$" not in whole and labour.is_known(whole):
            yield Phrase(one.start, taken := other.end, whole)
        elif one.start >= taken:
            yield one
