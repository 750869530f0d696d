"""Cases: agreements with answer keys, each in a folder of its own."""

import hashlib
import json
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import zip_longest
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, StrictBool, ValidationError

from ..bounded_file import read_bounded
from ..errors import UsageError
from ..extract.intake import SUFFIXES
from ..standards import Prime, Reading, Standard, checked_prime, checked_reading, load_standard
from ..standards.digest import digest

KEY_FILE = "case.json"
KEY_BYTES = 1_000_000
# A case belongs to the set whose name starts its folder's name. Any other case is one of the user's own.
SETS = ("generated", "written", "real", "file")
OWN = "own"


class Expected(BaseModel):
    """The five graded fields."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    action: str
    payment_days_effective: int | None
    deficiencies: list[str]
    rate_breaches: list[str]
    verify: StrictBool


class Key(BaseModel):
    """What case.json holds."""

    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    tags: list[str] = []
    pair: str | None = None
    source: str | None = None
    mark: Literal["pass", "hard", "flaky"] | None = None
    prime: dict[str, Any]
    reading: dict[str, Any]
    evidence: dict[str, str] = {}
    open: dict[str, str] = {}
    expected: Expected | None


@dataclass(frozen=True)
class Case:
    """`prime` and `reading` are the key's, checked against the standard. `files` are read as one agreement."""

    name: str
    files: tuple[Path, ...]
    key: Key
    prime: Prime
    reading: Reading

    @property
    def set(self) -> str:
        prefix = self.name.partition("-")[0]
        return prefix if prefix in SETS else OWN

    @property
    def format(self) -> str:
        return "+".join(dict.fromkeys(file.suffix.lower().removeprefix(".") for file in self.files))

    @property
    def judgement(self) -> list[str]:
        """The fields on whose label careful readers could differ."""
        return [tag.removeprefix("judgement:") for tag in self.key.tags if tag.startswith("judgement:")]

    @cached_property
    def hash(self) -> str:
        """Of the agreement's bytes and the key."""
        files = [hashlib.sha256(file.read_bytes()).hexdigest() for file in self.files]
        return digest([files, self.key.model_dump(mode="json")])


def load_cases(
    folders: Iterable[Path], standard: Standard | None = None, only: Sequence[str] = (), without: Sequence[str] = ()
) -> list[Case]:
    """The cases in `folders`, by name. Each folder is one case, or holds cases. `only` and `without` are patterns."""
    found: dict[str, Path] = {}
    for folder in (each for given in folders for each in _case_folders(given)):
        if found.setdefault(folder.name, folder).resolve() != folder.resolve():
            raise UsageError(f"{folder}: {found[folder.name]} has the same name; rename one of them")
    names = select(sorted(found), only, without)
    pack = load_standard(standard)
    return [load_case(found[name], pack) for name in names]


def select(names: Sequence[str], only: Sequence[str], without: Sequence[str]) -> list[str]:
    """The names that match a pattern of `only`, if it has any, and none of `without`."""
    for pattern in (*only, *without):
        if not any(fnmatchcase(name, pattern) for name in names):
            raise UsageError(f'no case is named like "{pattern}"; give a name such as {names[0]}, or a pattern with *')
    chosen = [
        name
        for name in names
        if (not only or any(fnmatchcase(name, pattern) for pattern in only))
        and not any(fnmatchcase(name, pattern) for pattern in without)
    ]
    if not chosen:
        raise UsageError("the patterns leave no case; widen --only or narrow --except")
    return chosen


def sample(cases: Sequence[Case], count: int | None, seed: int) -> list[Case]:
    """`count` cases, drawn from each set in turn. A smaller sample under the same seed is part of a larger one."""
    by_set: dict[str, list[Case]] = {}
    for case in sorted(cases, key=lambda case: random.Random(f"{seed} {case.name}").random()):
        by_set.setdefault(case.set, []).append(case)
    turns = zip_longest(*(by_set[name] for name in (*SETS, OWN) if name in by_set))
    return sorted([case for turn in turns for case in turn if case][:count], key=lambda case: case.name)


def load_case(folder: Path, standard: Standard) -> Case:
    path = folder / KEY_FILE
    key = _read_key(path)
    try:
        prime = checked_prime(key.prime, standard.prime)
        reading = checked_reading(key.reading, standard)
    except UsageError as fault:
        raise UsageError(f"{path}: {fault}") from None
    if problem := _key_problem(key, standard):
        raise UsageError(f"{path}: {problem}")
    return Case(folder.name, _agreement_files(folder), key, prime, reading)


def _case_folders(given: Path) -> list[Path]:
    if not given.is_dir():
        raise UsageError(f"{given}: no such folder; give a case's folder, or a folder of cases")
    if (given / KEY_FILE).is_file():
        return [given.absolute() if given.name not in ("", "..") else given.resolve()]
    folders = sorted(path.parent.absolute() for path in given.glob(f"*/{KEY_FILE}"))
    if not folders:
        raise UsageError(f"{given}: it holds no case; a case is a folder with an agreement and a {KEY_FILE}")
    return folders


def _agreement_files(folder: Path) -> tuple[Path, ...]:
    """agreement.* comes first, and its exhibits and amendments follow in the order of their names."""
    files = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() in SUFFIXES
        and path.is_file()
        and not path.name.lower().startswith((".", "~$", "readme"))
    ]
    if not files:
        raise UsageError(f"{folder}: it holds no agreement; add agreement.txt, .pdf, .docx or .html")
    return tuple(sorted(files, key=lambda path: (path.stem != "agreement", path.name)))


def _read_key(path: Path) -> Key:
    try:
        return Key.model_validate(json.loads(read_bounded(path, KEY_BYTES, "shorten it"), parse_float=Decimal))
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        field = ".".join(map(str, fault["loc"]))
        if field == "format":
            raise UsageError(f'{path}: only "format": 1 is read; write that, or upgrade Flowdown') from None
        problem = "is missing; add it" if fault["type"] == "missing" else f"is wrong; {fault['msg'].lower()}"
        raise UsageError(f'{path}: "{field}" {problem}' if field else f"{path}: give one JSON object") from None
    except (ValueError, RecursionError) as fault:
        raise UsageError(f"{path}: not valid JSON ({fault}); mend it and save it as UTF-8") from None


def _key_problem(key: Key, standard: Standard) -> str | None:
    if missing := [name for name in standard.terms if name not in key.reading]:
        return f'"reading" lacks "{missing[0]}"; give its value, or null where the agreement is silent'
    if unknown := [name for name in key.open if name not in standard.terms]:
        return f'"open" names "{unknown[0]}"; use: {", ".join(standard.terms)}'
    if (key.expected is None) != bool(key.open):
        return '"expected" is null when, and only when, a field is "open"; mend one of them'
    if key.expected and key.expected.action not in (actions := [verdict.action for verdict in standard.verdicts]):
        return f'"expected.action" is "{key.expected.action}"; use: {", ".join(actions)}'
    if key.expected and (unknown := [name for name in key.expected.deficiencies if name not in standard.rules]):
        return f'"expected.deficiencies" names "{unknown[0]}"; use: {", ".join(standard.rules)}'
    return None
