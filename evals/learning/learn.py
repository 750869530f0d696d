"""Learns a pack's specimens, and scores the result on those that are held out."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from ...errors import UsageError
from ...extract.gravity import is_milder
from ...extract.opinion import Answer
from ...extract.rules.reader import read_by_rules
from ...standards import Standard
from ...standards.digest import digest
from ...standards.learned import GIVES_A_FIGURE, Learned, Lesson
from ...standards.loader import ENCODER_FILE, LEARNED_FILE, SPECIMENS_FOLDER, Pack, load_standard
from ...whole_file import replacing
from ..table import Table
from .examples import Examples, examples_in
from .fine_tuning import FineTuning
from .fitting import fit
from .specimens import Specimen, load_specimens

HELD_OUT_FOLDER = "held-out"
# With fewer, the weights would doubt most of what the cues read well.
FEWEST_STATEMENTS = 100
_OUTCOMES = ("right", "doubted", "wrong", "of those, too mild")


def learn_pack(pack: Pack, say: Callable[[str], None], base: str | None = None) -> tuple[list[Path], Table | None]:
    """The files that were written, and the scores, if any specimens are held out.

    A new encoder is made from the pretrained `base`. With none, the pack keeps the one that it has.
    """
    folder, standard = pack.main.path.with_name(SPECIMENS_FOLDER), pack.standard
    if pack.frozen:
        raise UsageError(f"{pack.main.path}: {standard.version} is frozen; raise the version, and then learn")
    for path in folder.rglob("*.txt"):
        pack.holds(path)  # refuses a link that leaves the pack
    specimens, held_out = (load_specimens(each, standard) for each in (folder, folder / HELD_OUT_FOLDER))
    if not specimens:
        raise UsageError(f"{folder}: it holds no .txt file of specimens; docs/specimens.md says how to write them")
    unlearned, tuning = with_learned(standard, None), FineTuning(base) if base else None
    paths = [pack.main.path.with_name(name) for name in (LEARNED_FILE, *[ENCODER_FILE] * bool(tuning))]
    with ExitStack() as stack:
        files = [stack.enter_context(replacing(path)) for path in paths]
        say(f"Learning from {len(specimens):,} specimens")
        examples = _examples(specimens, unlearned)
        learned = Learned(format=1, specimens=digest_of(specimens), lessons=_lessons(examples, unlearned, say))
        files[0].write(json.dumps(learned.model_dump(exclude_defaults=True), indent=0, separators=(",", ":")).encode())
        if tuning:
            files[1].write(tuning.encoder_file(examples, learned.lessons, say))
    return paths, scores(held_out, unlearned, load_standard(pack.main.path)) if held_out else None


def _examples(specimens: Sequence[Specimen], standard: Standard) -> dict[str, Examples]:
    examples: dict[str, Examples] = {}
    for specimen in specimens:
        for name, found in examples_in(specimen, standard):
            examples.setdefault(name, Examples()).sentences += found.sentences
            examples[name].figures += found.figures
    return examples


def _lessons(examples: Mapping[str, Examples], standard: Standard, say: Callable[[str], None]) -> dict[str, Lesson]:
    lessons: dict[str, Lesson] = {}
    for name, each in examples.items():
        stating = sum(outcome is not None for _, outcome in each.sentences or each.figures)
        if stating < FEWEST_STATEMENTS:
            say(f"{name} is marked {stating} times, and {FEWEST_STATEMENTS} are needed; its cues will read it alone")
            continue
        figure = fit(each.figures).get(GIVES_A_FIGURE, {})
        lessons[name] = Lesson(meaning=standard.terms[name].meaning, figure=figure, sentence=fit(each.sentences))
    return lessons


def digest_of(specimens: Sequence[Specimen]) -> str:
    return digest([[each.firm, each.client, each.skip, each.text, repr(each.marks)] for each in specimens])


def scores(specimens: Sequence[Specimen], unlearned: Standard, learned: Standard) -> Table:
    """Rates are left out: reading them needs a prime's categories."""
    names = [name for name in learned.lessons if learned.terms[name].kind != "rates"]
    counts = {(name, column): Counter[str]() for name in (*names, "all") for column in range(2)}
    for specimen in specimens:
        for column, standard in enumerate((unlearned, learned)):
            answers = read_by_rules(specimen.agreement(standard)).answers
            for name in (name for name in names if name not in specimen.skip):
                outcomes = _outcomes(specimen, standard, name, answers[name])
                counts[name, column].update(outcomes)
                counts["all", column].update(outcomes)
    rows = [
        [name, *(f"{counts[name, 0][outcome]} → {counts[name, 1][outcome]}" for outcome in _OUTCOMES)]
        for name in (*names, "all")
    ]
    note = (
        "Each cell goes from the cues alone to the cues with what was learned. A reading that is too mild could pass."
    )
    return Table(f"On {len(specimens):,} specimens that were held out", ["term", *_OUTCOMES], rows, note)


def _outcomes(specimen: Specimen, standard: Standard, name: str, answer: Answer) -> list[str]:
    """A term is open where a mark says so, or where every clause on it is replaced, as two in conflict are."""
    marks, cues = [mark for mark in specimen.marks if mark.term == name], standard.terms[name].cues
    stated = [mark.value for mark in marks if mark.state == "in force"]
    if any(mark.state == "open" for mark in marks) or (marks and not stated):
        return ["right"] if answer.doubt else list(_OUTCOMES[2:])
    truth = next((value for value in stated if not any(cues.outranks(other, value) for other in stated)), None)
    if answer.doubt or answer.value == truth:
        return ["doubted" if answer.doubt else "right"]
    return list(_OUTCOMES[2:]) if is_milder(standard, name, answer.value, truth) else ["wrong"]


def with_learned(standard: Standard, learned: Learned | None) -> Standard:
    """Not `model_copy`, which would keep the hash and the lessons that were worked out before."""
    return Standard.model_validate(
        {name: getattr(standard, name) for name in standard.model_fields_set} | {"learned": learned}
    )
