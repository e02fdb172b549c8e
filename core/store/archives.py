"""Zip files, opened in memory within a bound on what they unpack to."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import InputError

MAX_FILE_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 2 * 2**30
MAX_MEMBERS = 20_000


def check_file_size(name: str, size_bytes: int) -> None:
    if size_bytes > MAX_FILE_BYTES:
        raise InputError(
            f"{name} is {size_bytes / 2**20:,.0f} MB and the limit is {MAX_FILE_BYTES // 2**20} MB a file; "
            "split it or remove the columns that you do not need."
        )


@contextmanager
def unzipping(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise InputError(f"{name} is damaged or password-protected; zip it again.") from error


@contextmanager
def open_zip(data: bytes, name: str) -> Iterator[zipfile.ZipFile]:
    """zipfile never reads past a member's declared size, so the declared sizes are a true bound."""
    with unzipping(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if len(members) > MAX_MEMBERS or sum(item.file_size for item in members) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{name} unpacks to more than {MAX_UNPACKED_BYTES // 2**30} GB or {MAX_MEMBERS:,} files; "
                "split it into smaller archives."
            )
        yield archive
