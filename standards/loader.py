"""Finds a pack by name or path, and loads it strictly."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pydantic import RootModel

from ..configs import CONFIGS
from ..errors import UsageError
from ..strict_yaml import YamlFile, read_yaml
from .clauses import Clause
from .encoder import read_encoder
from .faults import faults_of
from .fields import Name
from .frozen import Freezes
from .learned import read_learned
from .pack import Standard

DEFAULT_STANDARD = "SUB-STD-4"
SHIPPED = CONFIGS / "standards"
STANDARD_FILE = "standard.yaml"
CLAUSES_FILE = "clauses.yaml"
EXAMPLES_FILE = "examples.yaml"
FROZEN_FILE = "frozen.yaml"
LEARNED_FILE = "learned.json"
ENCODER_FILE = "encoder.npz"
SPECIMENS_FOLDER = "specimens"

ClauseLibrary = RootModel[dict[Name, Clause]]


@dataclass(frozen=True)
class Pack:
    """A standard, with the place that it came from. `main` is its standard.yaml."""

    main: YamlFile
    standard: Standard
    freezes: Freezes

    @property
    def frozen(self) -> bool:
        return self.standard.version in self.freezes.versions

    def file(self, name: str) -> YamlFile | None:
        return _read_within(self.main.path.with_name(name))

    def holds(self, path: Path) -> bool:
        """Whether there is such a file. One that is not the pack's own is refused."""
        return _is_within(path, self.main.path.parent)

    def freeze(self) -> None:
        path = self.main.path.with_name(FROZEN_FILE)
        try:
            self.freezes.write_with(self.standard, path)
        except OSError as fault:
            raise UsageError(f"{path}: {fault.strerror}; freeze a copy in a folder that you may write to") from None


def load_standard(standard: Standard | str | Path | None = None) -> Standard:
    """A shipped standard by its name, or a pack by the path of its folder or its standard.yaml."""
    return standard if isinstance(standard, Standard) else load_pack(standard).standard


def load_pack(name: str | Path | None = None) -> Pack:
    if name is None:
        return _load_shipped(SHIPPED / DEFAULT_STANDARD)
    path = Path(name)
    shipped = {each.casefold(): SHIPPED / each for each in shipped_standards()}
    if isinstance(name, str) and (folder := shipped.get(name.casefold())):
        if (path / STANDARD_FILE).exists() and not path.samefile(folder):
            raise UsageError(f"{name}: both a shipped standard and a folder here; write ./{name}, or rename the folder")
        return _load_shipped(folder)
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on a name that is too long
        if str(name).casefold() in shipped:
            raise UsageError(f"{name}: a shipped standard, and not a folder; copy it with `flowdown standard init`")
        names = ", ".join(shipped_standards())
        raise UsageError(f"{name}: no such standard; give a folder that holds {STANDARD_FILE}, or one of: {names}")
    return _load(path / STANDARD_FILE if path.is_dir() else path)


def shipped_standards() -> list[str]:
    return sorted(path.parent.name for path in SHIPPED.glob(f"*/{STANDARD_FILE}"))


@cache
def _load_shipped(folder: Path) -> Pack:
    return _load(folder / STANDARD_FILE)


def _load(path: Path) -> Pack:
    main = _read_within(path)
    if main is None:
        raise UsageError(f"{path.parent}: holds no {path.name}; make a pack with `flowdown standard init`")
    library = _read_within(path.with_name(CLAUSES_FILE))
    standard = _with_clauses(main.as_model(Standard), library)
    for key, file in {"learned": LEARNED_FILE, "encoder": ENCODER_FILE}.items():
        if getattr(standard, key):
            raise main.error((key,), f"what is learned belongs in {file}; remove it")
    if _is_within(learned := path.with_name(LEARNED_FILE), path.parent):
        standard = standard.model_copy(update={"learned": read_learned(learned, standard.terms)})
    if _is_within(encoder := path.with_name(ENCODER_FILE), path.parent):
        standard = standard.model_copy(update={"encoder": read_encoder(encoder)})
    for location, message in faults_of(standard):
        if library and location[0] == "clauses" and location[1:2] in library.lines:
            raise library.error(location[1:], message)
        raise main.error(location, message)
    ledger = _read_within(path.with_name(FROZEN_FILE))
    freezes = ledger.as_model(Freezes) if ledger else Freezes()
    if objection := freezes.objection_to(standard):
        raise main.error(("version",), objection)
    return Pack(main, standard, freezes)


def _with_clauses(standard: Standard, library: YamlFile | None) -> Standard:
    if library is None or library.data is None:
        return standard
    clauses = library.as_model(ClauseLibrary).root
    for name in clauses:
        if name in standard.clauses:
            raise library.error((name,), f"{STANDARD_FILE} has a clause of this name too; keep one")
    return standard.model_copy(update={"clauses": standard.clauses | clauses})


def _read_within(path: Path) -> YamlFile | None:
    return read_yaml(path) if _is_within(path, path.parent) else None


def _is_within(path: Path, pack: Path) -> bool:
    """False where the pack has no such file. An installer may link the shipped packs' files from its own cache."""
    if not os.path.lexists(path):
        return False
    inside = Path(os.path.realpath(path)).is_relative_to(pack.resolve())
    if not inside and not path.is_relative_to(SHIPPED):
        raise UsageError(f"{path}: a link that leaves the pack; put the file itself in {path.parent}")
    if not path.is_file():
        raise UsageError(f"{path}: not an ordinary file; replace it with one")
    return True
