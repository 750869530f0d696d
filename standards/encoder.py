"""A pack's fine-tuned text encoder, as a file. `flowdown standard learn --encoder` writes it, and nobody edits it."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

from pydantic import Field

from ..bounded_file import read_bounded
from ..errors import UsageError
from .fields import Format, Name, Strict

MAX_BYTES = 200_000_000
ABOUT = "about.json"
CURE = "delete it, and then make it again with `flowdown standard learn --encoder`"
# What a zip file raises when it is damaged.
DAMAGE = (ValueError, KeyError, EOFError, OSError, RuntimeError, zipfile.BadZipFile, zlib.error)


class Head(Strict):
    """The `outcomes` that it scores for a sentence, on one term. It holds only while the term has that `meaning`."""

    meaning: str
    outcomes: list[str]


class About(Strict):
    """`base` names the pretrained model. The rows of the last matrix follow `heads`: see `rows_of`."""

    format: Format
    base: str
    attention_heads: int = Field(gt=0)
    heads: dict[Name, Head]


class Encoder(Strict):
    """The file's `content` is left out of a stored standard, which decides again and never reads again."""

    sha256: str
    about: About
    path: Path | None = Field(default=None, exclude=True)
    content: bytes = Field(default=b"", exclude=True, repr=False)


def rows_of(heads: Mapping[str, Head]) -> dict[tuple[str, str | None], int]:
    """For each term, a row for each outcome of a sentence, and then one, under None, for a figure."""
    rows = ((name, outcome) for name, head in heads.items() for outcome in (*head.outcomes, None))
    return {row: at for at, row in enumerate(rows)}


def read_encoder(path: Path) -> Encoder:
    cure = f"{CURE} from a smaller model"
    content = read_bounded(path, MAX_BYTES, cure)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as file:
            if sum(member.file_size for member in file.infolist()) > MAX_BYTES:
                raise UsageError(f"{path}: unpacked, it is larger than the limit of {MAX_BYTES:,} bytes; {cure}")
            about = About.model_validate_json(file.read(ABOUT))
    except DAMAGE:
        raise damaged(path) from None
    return Encoder(sha256=hashlib.sha256(content).hexdigest(), about=about, path=path, content=content)


def damaged(path: Path | None) -> UsageError:
    return UsageError(f"{path}: it is damaged, or from a newer Flowdown; {CURE}")
