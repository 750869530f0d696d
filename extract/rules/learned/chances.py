"""Each place's chance of stating a term, by the weights that were learned."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from ....standards import Term, Value
from ....standards.learned import GIVES_A_FIGURE, LEAVES_IT_OPEN, MEANS_NONE
from ...agreement import Agreement
from ..amendments import amended, amends_elsewhere, may_amend
from ..in_force import in_force
from ..mentions import Mention, Standing, points_back
from ..reported import only_reports
from .places import Place, Places
from .scorer import Scorer

NEGLIGIBLE = 0.005
_UNSURE, _SUSPECT, _FAIRLY_SURE = 0.2, 0.4, 0.7
_USUAL_SENTENCES = 40  # of a specimen
# For a mention that an amendment makes or promotes.
_AT_LEAST = {Standing.CLEAR: 0.95, Standing.LIKELY: 0.8, Standing.POSSIBLE: _UNSURE}


def chances_of(agreement: Agreement) -> dict[str, list[Mention]]:
    """For each figure or choice that has a lesson, its mentions in force. One with no value leaves it open."""
    standard, terms = agreement.standard, agreement.standard.terms
    scorers = {name: Scorer(standard, name) for name in standard.lessons if terms[name].kind != "rates"}
    if not scorers:
        return {}
    places = Places(agreement)
    return {
        name: _in_force(agreement, terms[name], list(_mentions(terms[name], scorer, list(places.of(name)))))
        for name, scorer in scorers.items()
    }


def _in_force(agreement: Agreement, term: Term, found: Sequence[Mention]) -> list[Mention]:
    """What was replaced keeps the chance that nothing really replaced it."""
    vague = [each for each in found if (each.figure or each.value is None) and NEGLIGIBLE <= each.chance < _FAIRLY_SURE]
    astray = {id(mention) for mention in vague if amends_elsewhere(agreement, term, mention.statement, found)}
    made = amended(agreement, term, [mention for mention in found if id(mention) not in astray])
    # What seemed a figure that code cannot read may be a bare number, to which the amended clause gives a unit.
    read = {mention.passage.number for mention in made if mention.figure and mention.also and mention.is_sure}
    made = [each for each in made if each.value is not None or each.is_sure or each.passage.number not in read]
    after = in_force(agreement, term, made)
    live = [_promoted(mention) for mention in after if mention.is_live]
    unsure = 1 - max((mention.chance for mention in live), default=0.0)
    replaced = (m for m in after if m.standing == Standing.REFUTED and m.chance * unsure >= NEGLIGIBLE)
    return [*live, *(_with_chance(mention, mention.chance * unsure) for mention in replaced)]


def _mentions(term: Term, scorer: Scorer, places: Sequence[Place]) -> Iterator[Mention]:
    does = [scorer.of_sentence(place.features) for place in places]
    gives_one = [each.pop(GIVES_A_FIGURE, 0.0) for each in does]
    # The longer an agreement, the likelier that a place which no cue found looks like the term by accident.
    unfound = max(_UNSURE, _USUAL_SENTENCES / max(len(places), _USUAL_SENTENCES))
    weighed = (_figures(term, scorer, place, chance, unfound) for place, chance in zip(places, gives_one, strict=True))
    figures = [mention for each in weighed for mention in each]
    yield from figures
    none_is_read = 1 - max((mention.chance for mention in figures), default=0.0)
    last_figure = {mention.passage.paragraph: mention.passage.number for mention in figures if mention.is_sure}
    defined = {each.number: mention for mention in figures if mention.chance for each in mention.also}
    for place, outcomes, chance in zip(places, does, gives_one, strict=True):
        passage = place.statement.passage
        if not place.figures and passage.number in defined:
            # Its figure stands wherever the name that it defines is used.
            yield _with_chance(defined[passage.number], chance * none_is_read)
        elif not place.figures:
            # It seems to give a figure that code cannot read. That matters less where another sentence has one.
            unread = chance * (1 if may_amend(passage) else none_is_read)
            outcomes[LEAVES_IT_OPEN] = outcomes.get(LEAVES_IT_OPEN, 0.0) + unread
        if last_figure.get(passage.paragraph, -1) > passage.number:
            # "At cost" or "fixed" only leads up to the figure that follows it.
            outcomes.pop(MEANS_NONE, None)
        yield from _in_words(term, place, outcomes, unfound)


def _figures(term: Term, scorer: Scorer, place: Place, gives_one: float, unfound: float) -> Iterator[Mention]:
    """The sentence as a whole has a say in whether it gives a figure. Its figures then compete."""
    # The encoder is not shown the headings that tell one column from another.
    in_columns = place.statement.passage.kind == "row" and len({f.column for f in place.statement.figures}) > 1
    alone = [scorer.of_figure(features, by_words_alone=in_columns) for _, features in place.figures]
    likeliest = max(alone, default=0.0)
    for (mention, _), chance in zip(place.figures, alone, strict=True):
        behind = chance / likeliest * math.sqrt((1 - likeliest) / (1 - chance))
        chance = _between(likeliest, gives_one) * behind if mention.trouble or term.cues.admits(mention.value) else 0.0
        if mention.is_the_other_partys and chance < _UNSURE:
            chance *= _UNSURE
        least = _SUSPECT if place.may_change_any_term else 0.0
        yield _with_chance(mention, max(chance, least) if mention.is_live else _scaled(chance, unfound))


def _in_words(term: Term, place: Place, outcomes: dict[str, float], unfound: float) -> Iterator[Mention]:
    denied = any(mention.denied for mention in place.worded)
    # A sentence that points back has few words of its own for the weights to go by.
    pointed = {str(m.value) for m in place.worded if m.is_sure and points_back(place.statement)}
    found = {LEAVES_IT_OPEN if m.trouble else str(m.value) for m in place.worded if m.is_live}
    for outcome, learned in outcomes.items():
        chance = max(learned, _UNSURE * (outcome in pointed)) if outcome in found else _scaled(learned, unfound)
        if chance > _UNSURE and _lacks_its_words(term, place, outcome):
            chance = _UNSURE
        if chance >= NEGLIGIBLE:
            mention = Mention(_value(term, outcome), place.statement, Standing.POSSIBLE, denied=denied)
            yield _with_chance(mention, chance)


def _lacks_its_words(term: Term, place: Place, outcome: str) -> bool:
    needed = [phrase for words in term.cues.in_words if str(words.value) == outcome for phrase in words.only_with]
    return bool(needed) and not any(term.cues.found(needed, s.wording) for s in (place.statement, *place.context))


def _value(term: Term, outcome: str) -> Value:
    if outcome == LEAVES_IT_OPEN:
        return None
    return outcome if term.options else 0 if term.kind == "period" else Decimal(0)


def _with_chance(mention: Mention, chance: float) -> Mention:
    chance = _UNSURE if chance > _UNSURE and only_reports(mention.statement) else chance
    unlikely = min(mention.standing, Standing.UNRELATED)
    standing = Standing.CLEAR if chance >= 0.5 else Standing.POSSIBLE if chance >= NEGLIGIBLE else unlikely
    # An amendment need only name the term, and so has few of its words.
    named = mention.on_topic and mention.is_live and mention.figure is not None and mention.passage.division.amends
    return replace(mention, standing=standing, chance=chance, on_topic=chance >= 0.1 or named)


def _promoted(mention: Mention) -> Mention:
    as_found = _with_chance(mention, mention.chance)
    is_as_found = (mention.standing, mention.on_topic) == (as_found.standing, as_found.on_topic)
    return mention if is_as_found else replace(mention, chance=max(mention.chance, _AT_LEAST[mention.standing]))


def _scaled(chance: float, odds_by: float) -> float:
    return chance * odds_by / (chance * odds_by + 1 - chance)


def _between(one: float, other: float) -> float:
    """Halfway, in log-odds."""
    holds, fails = math.sqrt(one * other), math.sqrt((1 - one) * (1 - other))
    return holds / (holds + fails)
