"""What a change of standard changes: in the pack itself, and in the records made under it."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pydantic import JsonValue, ValidationError

from ..errors import NewerFormat, UsageError
from ..strict_yaml import decoded
from .engine import redecide
from .examples import load_examples
from .loader import Pack
from .pack import Standard
from .prime import Prime, checked_prime
from .reading import shorten
from .record import RECORD_FORMAT, Record


@dataclass(frozen=True)
class Effect:
    """What a standard would do to one record. Where it cannot be applied, `obstacle` says why."""

    name: str
    changes: list[str]
    obstacle: str = ""

    def __str__(self) -> str:
        return f"{self.name}: {f'not compared: {self.obstacle}' if self.obstacle else '; '.join(self.changes)}"


def pack_changes(old: Standard, new: Standard) -> list[str]:
    """One line for each key that differs. Layout and comments make no difference."""
    learned = {"learned", "encoder"}
    before, after = (each.model_dump(mode="json", exclude_defaults=True, exclude=learned) for each in (old, new))
    relearned = [name for name in old.lessons | new.lessons if old.lessons.get(name) != new.lessons.get(name)]
    differing = [f"what was learned of {name}" for name in relearned]
    differing += ["the encoder"] * (len({each.encoder and each.encoder.sha256 for each in (old, new)}) > 1)
    return [*_changes("", before, after), *(f"{each} differs" for each in differing)]


def effect_on_record(name: str, record: Record, new: Standard, prime: Callable[[], Prime | None]) -> Effect:
    """No reader is called, so a term that is new is in doubt until the agreement is read again."""
    try:
        if new.prime and record.prime is None:
            raise UsageError(f"it has no prime, and {new.id} needs one; check it again")
        after = redecide(record, new, prime() if new.prime else None)
    except UsageError as fault:
        return Effect(name, [], str(fault))
    return Effect(name, list(_record_changes(record, after, new)))


def effects_on_examples(old: Pack, new: Pack) -> list[Effect]:
    """The old pack's examples, as stored records. A new field of the prime is as the new pack's have it."""
    added = [] if new.standard.prime.keys() <= old.standard.prime.keys() else load_examples(new)[:1]
    effects: list[Effect] = []
    for example in load_examples(old):
        fields = {"id": "example", **(added[0].prime if added else {}), **example.prime}
        prime = partial(checked_prime, fields, new.standard.prime)
        effects.append(effect_on_record(example.title, example.record(old.standard), new.standard, prime))
    return effects


def effects_on_file(path: Path, old: Standard, new: Standard, primes: Sequence[Prime]) -> list[Effect]:
    """For each record that `check --json` printed under either standard."""
    if new.prime and not primes:
        raise UsageError(f"{path}: a record names its prime, and does not hold it; give the primes with --prime FILE")
    by_id = {prime.id: prime for prime in primes}
    return [
        effect_on_record(record.document or "a record", record, new, partial(_prime_of, record, by_id))
        if record.standard.id in (old.id, new.id)
        else Effect(record.document or "a record", [], f"it was made under {record.standard.id}; compare with that")
        for record in _records_in(path)
    ]


def summary(effects: Sequence[Effect]) -> str:
    stuck = sum(bool(effect.obstacle) for effect in effects)
    changed = f"{sum(bool(effect.changes) for effect in effects)} of {len(effects)} would change"
    return f"{changed}, and {stuck} could not be compared." if stuck else f"{changed}."


def _prime_of(record: Record, primes: Mapping[str, Prime]) -> Prime | None:
    if record.prime and record.prime.id not in primes:
        raise UsageError(f"its prime {record.prime.id} is not among those given; add it")
    return record.prime and primes[record.prime.id]


def _records_in(path: Path) -> Iterator[Record]:
    """The lines that `check --json` printed, less those of files that failed."""
    try:
        text = decoded(path.read_bytes())
    except (OSError, UnicodeDecodeError) as fault:
        cause = fault.strerror if isinstance(fault, OSError) else "not UTF-8 text"
        raise UsageError(f"{path}: {cause}; give a file that `flowdown check --json` wrote") from None
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and (record := _record_in(line, f"{path}, line {number}")):
            yield record


def _record_in(line: str, place: str) -> Record | None:
    try:
        data: JsonValue = json.loads(line)
        if isinstance(data, dict) and "error" in data:
            return None
        if isinstance(data, dict) and isinstance(version := data.get("format"), int) and version > RECORD_FORMAT:
            raise NewerFormat(place, version)
        return Record.model_validate(data)
    except (ValidationError, ValueError, RecursionError):
        raise UsageError(f"{place}: not a record; give a file that `flowdown check --json` wrote") from None


def _record_changes(before: Record, after: Record, new: Standard) -> Iterator[str]:
    if before.action != after.action:
        yield f"{before.action} → {after.action}"
    elif before.worst_action != after.worst_action:
        yield f"at worst {before.worst_action} → {after.worst_action}"
    was, now = ({finding.rule: finding.severity for finding in each.findings} for each in (before, after))
    for rule in was | now:
        if rule not in was or rule not in now:
            yield f"{rule} {'now fires' if rule in now else 'no longer fires'}"
        elif was[rule] != now[rule]:
            yield f"{rule} is now of severity {now[rule]}"
    doubted, doubts = ({doubt.field for doubt in each.doubts} for each in (before, after))
    for field in sorted(doubted ^ doubts):
        yield f"{field} is {'now' if field in doubts else 'no longer'} in doubt"
    for name, value in after.derived.items():
        if before.derived.get(name, value) != value:
            yield f"{name} is now {new.types[name].show(value) if value != [] else 'empty'}"


def _changes(at: str, old: JsonValue, new: JsonValue) -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        old, new = ({str(index): item for index, item in enumerate(each)} for each in (old, new))
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _changes(f"{at}.{key}" if at else key, old.get(key), new.get(key))
    elif old is None or new is None:
        yield f"{at}: {'added' if old is None else 'removed'}"
    else:
        yield f"{at}: {_shown(old)} → {_shown(new)}"


def _shown(value: JsonValue) -> str:
    return shorten(json.dumps(value, ensure_ascii=False), 200)
