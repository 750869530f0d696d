"""Reads a user's file that may be of any size, or no file at all."""

from pathlib import Path

from .errors import UsageError


def read_bounded(path: Path, most: int, cure: str) -> bytes:
    """`cure` is for one of more than `most` bytes."""
    try:
        if path.stat().st_size > most:
            raise UsageError(f"{path}: larger than the limit of {most:,} bytes; {cure}")
        if not path.is_file():
            raise UsageError(f"{path}: not an ordinary file; replace it with one")
        return path.read_bytes()
    except OSError as fault:
        raise UsageError(f"{path}: {fault.strerror}; check its path and its permissions") from None
