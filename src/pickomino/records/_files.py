"""Reading a file up to the limit, and replacing one in a single step."""

from __future__ import annotations

import os
import secrets
import shutil
from pathlib import Path
from typing import IO

from ._encodings import check_size
from ._limits import MAX_BYTES


def read(source: str | os.PathLike[str] | IO[bytes]) -> bytes:
    if not hasattr(source, "read"):
        with Path(source).open("rb") as file:
            check_size(os.fstat(file.fileno()).st_size)
            return read(file)
    # A stream does not know its size, and an unbuffered one may give less than is asked for.
    data = bytearray()
    while chunk := source.read(MAX_BYTES + 1 - len(data)):
        if isinstance(chunk, str):
            raise TypeError("open the file in binary mode, so that its encoding can be told")
        data += chunk
    return bytes(data)


def replace(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # A pipe or a device must not give way to a file.
        return
    target = Path(os.path.realpath(path))  # A link goes on pointing at the record.
    draft = target.with_name(f".pickomino-{secrets.token_hex()}")
    try:
        _write_draft(draft, target, data)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        if draft.exists():
            draft.unlink()


def _write_draft(draft: Path, target: Path, data: bytes) -> None:
    with draft.open("xb") as file:
        if target.exists():
            target.open("ab").close()  # Renaming alone would ignore write protection.
            shutil.copymode(target, draft)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
