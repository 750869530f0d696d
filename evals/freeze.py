"""Runs a pack's examples, and holds the four gates that it must pass before it is frozen."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..extract.checker import Checker
from ..extract.document import Document
from ..extract.prompting import prompt_text
from ..extract.whole import whole_prefix
from ..standards import Record, Standard
from ..standards.coverage import omissions, untried
from ..standards.examples import Example, load_examples
from ..standards.loader import EXAMPLES_FILE, Pack
from ..standards.reading import is_stated, rate_lines

# Words in a row that an example's wording and a prompt may not share. Shorter runs are the stock phrases of contracts.
_RUN = 8


@dataclass(frozen=True)
class Gate:
    """It is passed where there is no fault. Each fault has its cure."""

    title: str
    faults: list[str]


def failures_of(examples: Sequence[Example], standard: Standard) -> list[str]:
    """Each way in which the rules, or the rules reader, differ from what an example expects."""
    return [
        f"{example.place}: {example.title}: {surprise}"
        for example in examples
        for surprise in (*example.surprises(standard), *_misreadings(example, standard))
    ]


def gates_of(pack: Pack) -> list[Gate]:
    standard, examples = pack.standard, load_examples(pack)
    unexampled = [] if examples else [f"there is no {EXAMPLES_FILE}; write one beside {pack.main.path.name}"]
    return [
        Gate("The pack is valid and complete", [*unexampled, *omissions(standard)]),
        Gate(
            "The examples pass, try every rule both ways, and tell the actions apart",
            [*failures_of(examples, standard), *untried(standard, examples)],
        ),
        Gate("Results repeat", list(_unrepeated(standard, examples))),
        Gate("No example's wording or answer is in a prompt", list(_leaks(standard, examples))),
    ]


def _read(example: Example, standard: Standard) -> Record:
    document = Document.of_text(example.row.wording, example.title)
    return Checker(standard).check(document, example.checked_prime(standard))


def _misreadings(example: Example, standard: Standard) -> Iterator[str]:
    """A wording is a fragment, so only the terms that are `given` are looked at."""
    if not example.row.wording:
        return
    read, expected = _read(example, standard), example.record(standard).reading
    doubts = {doubt.field: doubt.reason for doubt in read.doubts if doubt.origin != "standard"}
    for name in example.row.given:
        term, left_open = standard.terms[name], name in example.row.doubts
        if name in doubts and not left_open:
            yield f"the rules reader doubts {name} ({doubts[name]}); mend the term's cues"
        elif left_open and name not in doubts:
            yield f"the rules reader should doubt {name}, and does not; mend the term's cues"
        elif not left_open and read.reading[name] != expected[name]:
            found = term.show(read.reading[name])
            yield f"{name} should be read as {term.show(expected[name])}, and is {found}; mend the term's cues"


def _unrepeated(standard: Standard, examples: Sequence[Example]) -> Iterator[str]:
    """The second run is in reverse, under the standard as the desk stores it and reads it back."""

    def results(each: Example, under: Standard) -> list[str]:
        records = [each.record(under), *([_read(each, under)] if each.row.wording else [])]
        return [record.model_dump_json() for record in records]

    stored = Standard.model_validate_json(standard.model_dump_json(exclude_defaults=True))
    stored = stored.model_copy(update={"encoder": standard.encoder})
    first = {example.title: results(example, standard) for example in examples}
    for example in reversed(examples):
        if results(example, stored) != first[example.title]:
            yield f"{example.place}: {example.title}: a second run gave another record; round any very long figure"


def _leaks(standard: Standard, examples: Sequence[Example]) -> Iterator[str]:
    """Between them, the two prefixes hold all that a model is shown besides the agreement: every question too."""
    prompts = _words(f"{whole_prefix(standard)} {prompt_text('focused')}")
    for example in examples:
        words = _words(example.row.wording).split()
        runs = [" ".join(words[at : at + _RUN]) for at in range(max(1, len(words) - _RUN + 1))]
        for text in (*runs, *_answers(example, standard)):
            if _words(text).strip() and _words(text) in prompts:
                yield f'{example.place}: {example.title}: a model is shown "{text}"; reword the question or the example'
                break


def _answers(example: Example, standard: Standard) -> Iterator[str]:
    """The options of a choice, and 0, are part of any question."""
    reading = example.record(standard).reading
    for name in example.row.given:
        term, value = standard.terms[name], reading[name]
        if term.kind == "rates":
            yield from (f"{line.category} {line.rate_usd}" for line in rate_lines(value))
        elif term.kind != "choice" and is_stated(value) and value != 0:
            yield term.show(value)


def _words(text: str) -> str:
    """Between spaces, so that one holds another only as whole words. "$1,000.50" and "3%" are each one word."""
    words = re.findall(r"\w+(?:[.,]\d+)*%?", text.casefold())
    return f" {' '.join(words)} "
