"""Whether a priced thing that neither the cues nor the prime knows is a person."""

from collections.abc import Sequence

from ....standards.names import ceilings_like
from ....standards.reading import rate_lines
from ...agreement import Agreement
from ...statements import worded
from ..mentions import Mention, Standing
from .features import of_price

SURELY_NOT = 0.1


def sifted(agreement: Agreement, name: str, mentions: Sequence[Mention]) -> list[Mention]:
    """Without the prices that are surely for something else. One that may be for labour is kept, and is a doubt."""
    lesson, cues = agreement.standard.lessons.get(name), agreement.standard.terms[name].cues
    people = [phrase for role in cues.roles.values() for phrase in role.is_]

    def sift(mention: Mention) -> Mention:
        figure = mention.figure
        if not lesson or not figure or mention.standing not in (Standing.POSSIBLE, Standing.LIKELY):
            return mention
        if any(ceilings_like(line.category, agreement.categories) for line in rate_lines(mention.value)):
            return mention
        if cues.found(people, worded(mention.passage.text[slice(*figure.segment)])[0]):
            return mention
        is_a_thing = of_price(agreement, mention, figure).chance(lesson.figure) < SURELY_NOT
        return mention.at_most(Standing.UNRELATED) if is_a_thing else mention

    return list(map(sift, mentions))
