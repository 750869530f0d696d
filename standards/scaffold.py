"""Starts a firm's own pack as a copy of another, with JSON Schemas beside it for the editor."""

import json
import re
import shutil
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from ..errors import UsageError
from .examples import ExampleTable
from .loader import (
    CLAUSES_FILE,
    ENCODER_FILE,
    EXAMPLES_FILE,
    FROZEN_FILE,
    LEARNED_FILE,
    SPECIMENS_FOLDER,
    STANDARD_FILE,
    ClauseLibrary,
    Pack,
)
from .pack import Standard

MODELS: dict[str, type[BaseModel]] = {STANDARD_FILE: Standard, CLAUSES_FILE: ClauseLibrary, EXAMPLES_FILE: ExampleTable}
_SCHEMA_LINE = "# yaml-language-server: $schema="


@cache
def json_schema(file: str) -> str:
    """For one of a pack's files. It holds the shape; only loading checks the names and the logic."""
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **MODELS[file].model_json_schema()}
    return json.dumps(schema | {"title": f"Flowdown {file}"}, indent=2, ensure_ascii=False) + "\n"


def copy_pack(source: Pack, folder: Path) -> None:
    """The copy keeps the comments and is not frozen. Its id is its folder's name, so that its records are its own."""
    files: dict[str, str] = {}
    for name in MODELS:
        if file := source.main if name == STANDARD_FILE else source.file(name):
            schema = f"schemas/{name.removesuffix('.yaml')}.json"
            text = "".join(line for line in file.text.splitlines(keepends=True) if not line.startswith(_SCHEMA_LINE))
            files |= {name: f"{_SCHEMA_LINE}{schema}\n{text}", schema: json_schema(name)}
    files[STANDARD_FILE] = re.sub(r"(?m)^id:[^\r\n]*", f'id: "{_id_for(folder)}"', files[STANDARD_FILE], count=1)
    origin = source.main.path.parent
    specimens = sorted((origin / SPECIMENS_FOLDER).rglob("*.txt"))
    learned = [origin / LEARNED_FILE, origin / ENCODER_FILE, *specimens]
    as_they_are = [path.relative_to(origin) for path in learned if source.holds(path)]
    try:
        for name in (*files, FROZEN_FILE, LEARNED_FILE, ENCODER_FILE, SPECIMENS_FOLDER):
            if (folder / name).exists() or (folder / name).is_symlink():
                raise UsageError(f"{folder}: already holds {name}, and nothing was changed; name a new folder")
        (folder / "schemas").mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8", newline="")
        for path in as_they_are:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(origin / path, folder / path)
    except OSError as fault:
        raise UsageError(f"{folder}: {fault.strerror}; name a new folder that you may write to") from None


def _id_for(folder: Path) -> str:
    return "-".join(re.findall(r"[A-Za-z0-9]+(?:[._][A-Za-z0-9]+)*", folder.resolve().name))[:64] or "our-standard"
