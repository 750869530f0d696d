"""What a pack's specimens taught the rules reader. `flowdown standard learn` writes it, and nobody edits it."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from ..bounded_file import read_bounded
from ..errors import UsageError
from .fields import Format, Name, Strict

if TYPE_CHECKING:
    from .pack import Term

SCALE = 100
MAX_BYTES = 50_000_000
# What a sentence may do, besides stating one of its term's options.
GIVES_A_FIGURE, MEANS_NONE, LEAVES_IT_OPEN = "a figure", "0", "left open"

# What each feature adds to the log-odds of one outcome, in hundredths.
Weights = dict[str, Annotated[int, Field(ge=-100 * SCALE, le=100 * SCALE)]]


class Lesson(Strict):
    """On one term. It holds only while the term has the `meaning` that it had then.

    `figure` weighs whether a figure is the term's. `sentence` has weights for each thing that a sentence may do.
    """

    meaning: str
    figure: Weights = {}
    sentence: dict[str, Weights] = {}


class Learned(Strict):
    """`specimens` is the digest of what it was learned from."""

    format: Format
    specimens: str
    lessons: dict[Name, Lesson]


def read_learned(path: Path, terms: Mapping[str, "Term"]) -> Learned:
    cure = "delete it, and run `flowdown standard learn`"
    content = read_bounded(path, MAX_BYTES, f"{cure} on fewer specimens")
    try:
        learned = Learned.model_validate_json(content)
        for name, term in terms.items():
            lesson = learned.lessons.get(name)
            outcomes = {*(term.options or (GIVES_A_FIGURE, MEANS_NONE)), LEAVES_IT_OPEN}
            if (
                lesson
                and lesson.meaning == term.meaning
                and (term.kind == "party" or lesson.sentence.keys() - outcomes)
            ):
                raise ValueError(name)
        return learned
    except ValueError:
        raise UsageError(f"{path}: it is damaged, or from a newer Flowdown; {cure}") from None
