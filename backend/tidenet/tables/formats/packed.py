"""A file's bytes, taken out of gzip, bzip2, xz or a zip of one file."""

import bz2
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import PurePath
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from tidenet.errors import Refusal, examples
from tidenet.tables.limits import check_size, check_unpacked
from tidenet.tables.source import Source

ZIP = b"PK\x03\x04"
COPY_AGAIN = "Download or save it again."
_OPENERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_WORKBOOK_PARTS = {"[Content_Types].xml", "content.xml"}  # of Excel, and of LibreOffice
# zipfile raises RuntimeError for a password or an unknown method, and ValueError for an offset.
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, BadZipFile, RuntimeError, ValueError)
_BLOCK = 1 << 22


def file_bytes(file: Source) -> bytes:
    with _opened(file) as (stream, raw):
        if stream is raw:
            return stream.read()
        unpacked, blocks = 0, []
        while block := stream.read(_BLOCK):
            unpacked += len(block)
            check_unpacked(file.name, raw.tell(), unpacked)  # so far, to stop a bomb early
            blocks.append(block)
        return b"".join(blocks)


def first_bytes(file: Source) -> bytes:
    with _opened(file) as (stream, _):
        return stream.read(4096)


def has_suffix(file_name: str, suffix: str) -> bool:
    """Also beneath that of packing, as in 'sets.gmt.gz'."""
    inner = re.sub(r"\.(gz|bz2|xz|zip|txt)$", "", file_name.lower())
    return PurePath(inner).suffix == suffix


@contextmanager
def _opened(file: Source) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """The unpacked stream, and the file beneath it."""
    with ExitStack() as stack:
        try:
            check_size(file.name, file.path.stat().st_size, "bytes")
            raw = stack.enter_context(file.path.open("rb"))
        except OSError as error:
            raise Refusal(
                file.name, f"The file cannot be opened: {error.strerror}.", "Check its path."
            ) from error
        try:
            start = raw.peek(8)
            stream: IO[bytes] = raw
            if start.startswith(ZIP):
                stream = _only_member(file, stack.enter_context(ZipFile(raw))) or raw
                raw.seek(0)
            for signature, opener in _OPENERS.items():
                if re.match(signature, start):
                    stream = opener(raw)
            yield stack.enter_context(stream), raw
        except _DAMAGE as error:
            raise Refusal(
                file.name,
                "The compressed file or workbook is damaged, cut short or locked with a password.",
                COPY_AGAIN,
            ) from error


def _only_member(file: Source, archive: ZipFile) -> IO[bytes] | None:
    """None for a workbook, which is a zip too."""
    unpacked = sum(member.file_size for member in archive.infolist())
    check_unpacked(file.name, file.path.stat().st_size, unpacked)
    if _WORKBOOK_PARTS & set(archive.namelist()):
        return None
    # Folders, and the hidden files that macOS adds, do not count.
    names = [name for name in archive.namelist() if not re.search(r"/$|(^|/)\.[^/]*$", name)]
    if len(names) != 1:
        raise Refusal(
            file.name,
            f"The archive holds {examples(names, 3) or 'nothing'}, and not a single file.",
            "Unpack it, and give the one table that you need.",
        )
    return archive.open(names[0])
