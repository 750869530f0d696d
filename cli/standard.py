"""`flowdown standard`: start, check, read, compare, test and freeze a pack."""

import shlex
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from ..errors import FlowdownError, UsageError
from .options import PrimeFile, ReaderName
from .printable import one_line, printable

app = typer.Typer(help="Write, test and freeze your own standard.", no_args_is_help=True)

_PACK = "A pack's folder, or the name of a shipped standard."
PackName = Annotated[str, Argument(metavar="NAME|PATH", help=_PACK)]
PackOrDefault = Annotated[str | None, Argument(metavar="NAME|PATH", help=f"{_PACK} By default, the default standard.")]


class PackFile(StrEnum):
    standard = "standard"
    clauses = "clauses"
    examples = "examples"


@app.command()
def init(
    folder: Annotated[Path, Argument(metavar="DIR", help="A new folder. Its name becomes the standard's id.")],
    source: Annotated[str | None, Option("--from", metavar="NAME|PATH", help="The pack to copy.")] = None,
) -> None:
    """Start your own pack, as a copy of the default standard."""
    from ..standards.loader import load_pack
    from ..standards.scaffold import copy_pack

    copy_pack(original := load_pack(source), folder)
    path = shlex.quote(str(folder) if folder.is_absolute() else f"./{folder}")
    _say([f"Copied {original.standard.id} {original.standard.version} to {folder}. Edit its standard.yaml, then run:"])
    _say([f"flowdown standard test {path}", f"flowdown check --standard {path} ..."], indent=1)


@app.command()
def validate(name: PackName) -> None:
    """Check that every file of a pack is well formed, and that each rule can fire."""
    from ..standards.examples import load_examples
    from ..standards.loader import load_pack

    pack = load_pack(name)
    standard = pack.standard
    parts = {"terms": standard.terms, "rules": standard.rules, "clauses": standard.clauses}
    counts = ", ".join(f"{len(each)} {noun}" for noun, each in (parts | {"examples": load_examples(pack)}).items())
    state = "frozen" if pack.frozen else "not frozen"
    _say([f"{standard.id} {standard.version} is valid, and {state}: {counts}. Hash {standard.hash[:12]}."])


@app.command()
def show(
    name: PackOrDefault = None,
    blank: Annotated[bool, Option("--blank", help="Print a questionnaire as a file to fill in.")] = False,
) -> None:
    """Print a standard's manual, in Markdown."""
    from ..standards.loader import load_pack
    from ..standards.manual import blank_answers, manual

    pack = load_pack(name)
    if blank and not pack.standard.questionnaire:
        raise UsageError(f"--blank: {pack.standard.id} is read from agreements, and takes no answers; leave it out")
    print(printable(blank_answers(pack.standard) if blank else manual(pack)), end="")


@app.command()
def schema(file: Annotated[PackFile, Argument(help="Which of a pack's files.")] = PackFile.standard) -> None:
    """Print the JSON Schema of a pack's file, for an editor."""
    from ..standards.scaffold import json_schema

    print(json_schema(f"{file}.yaml"), end="")


@app.command()
def test(name: PackOrDefault = None) -> None:
    """Run a pack's examples. No model is asked."""
    from ..evals.freeze import failures_of
    from ..standards.examples import load_examples
    from ..standards.loader import EXAMPLES_FILE, load_pack

    pack = load_pack(name)
    if not (examples := load_examples(pack)):
        raise UsageError(f"{pack.main.path.parent}: holds no {EXAMPLES_FILE}, so there is nothing to test; write one")
    if failures := failures_of(examples, pack.standard):
        _say(failures)
        raise FlowdownError(f"{pack.standard.id} differs from its examples; mend the rules or the examples")
    _say([f"All {len(examples)} examples of {pack.standard.id} {pack.standard.version} pass."])


@app.command("try")
def try_on(
    name: PackName,
    path: Annotated[Path, Argument(metavar="FILE", readable=False, help="An agreement, or a file of answers.")],
    prime: PrimeFile = None,
    reader: ReaderName = None,
) -> None:
    """Try a pack on one file, and show how every rule came out."""
    from rich.console import Console

    from ..extract.answers import answers_record, takes_answers
    from ..extract.batch import check
    from ..standards import load_standard
    from .trial_view import trial_view

    standard = load_standard(name)
    if takes_answers(standard, reader):
        record = answers_record([path], standard)
    else:
        record = check(path, prime, standard=standard, reader=reader.value if reader else None)
    Console().print(trial_view(record, standard))


@app.command()
def diff(
    old: Annotated[str, Argument(metavar="OLD", help=_PACK)],
    new: Annotated[str, Argument(metavar="NEW", help=_PACK)],
    records: Annotated[Path | None, Option(metavar="FILE", help="What `check --json` printed.")] = None,
    prime: PrimeFile = None,
    data: Annotated[Path | None, Option(metavar="DIR", help="A desk's folder. No record is changed.")] = None,
) -> None:
    """Say what differs between two packs, and which example or stored records would change."""
    from ..desk.forecast import effects_on_desk
    from ..extract.primes import load_primes
    from ..standards.difference import effects_on_examples, effects_on_file, pack_changes, summary
    from ..standards.loader import load_pack

    before, after = load_pack(old), load_pack(new)
    if prime and not records:
        raise UsageError("--prime gives the primes of --records; give that too")
    effects = {"Examples": effects_on_examples(before, after)}
    if records:
        primes = load_primes(prime, after.standard) if prime else []
        effects["Records"] = effects_on_file(records, before.standard, after.standard, primes)
    if data:
        effects["On the desk"] = effects_on_desk(data, before.standard, after.standard)
    changes = pack_changes(before.standard, after.standard)
    _say(["The pack:" if changes else "The packs have the same content."])
    _say(changes, indent=1)
    for title, each in effects.items():
        _say(["", f"{title}: {summary(each)}"])
        _say((str(effect) for effect in each if effect.changes or effect.obstacle), indent=1)


@app.command()
def learn(
    folder: Annotated[Path, Argument(metavar="DIR", help="The pack's folder.")],
    encoder: Annotated[
        str | None,
        Option(metavar="ID|DIR", help="Make a new encoder too, from this pretrained BERT. It takes much longer."),
    ] = None,
) -> None:
    """Teach the rules reader from the marked agreements in the pack's specimens folder. No server is needed."""
    from ..evals.learning.learn import learn_pack
    from ..standards.loader import load_pack
    from .eval_view import show_tables

    paths, scores = learn_pack(load_pack(folder), lambda line: _say([line]), encoder)
    show_tables([scores] if scores else [])
    _say([f"Wrote {path}." for path in paths])


@app.command()
def freeze(
    folder: Annotated[Path, Argument(metavar="DIR", help="The pack's folder.")],
    dry_run: Annotated[bool, Option("--dry-run", help="Run the gates, and record nothing.")] = False,
) -> None:
    """Run the four gates, then record the pack's version with the hash of its content."""
    from ..evals.freeze import gates_of
    from ..standards.loader import load_pack

    pack = load_pack(folder)
    name, gates = f"{pack.standard.id} {pack.standard.version}", gates_of(pack)
    for gate in gates:
        _say([f"{'FAIL' if gate.faults else 'pass'}: {gate.title}"])
        _say(gate.faults, indent=1)
    if any(gate.faults for gate in gates):
        raise FlowdownError(f"{name} has failed a gate, and nothing was recorded; mend the faults above")
    if not dry_run and not pack.frozen:
        pack.freeze()
    _say([f"{name} {'is frozen' if pack.frozen or not dry_run else 'may be frozen'}. Hash {pack.standard.hash}."])


def _say(lines: Iterable[str], indent: int = 0) -> None:
    for line in lines:
        print("  " * indent + one_line(line))
