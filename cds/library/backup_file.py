"""A backup on disk: gzip around length-prefixed MessagePack frames, so that it streams and suits any database."""

import gzip
import os
from collections.abc import Callable, Iterable, Iterator
from io import BufferedWriter
from itertools import chain
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, TypeAlias

from isal import igzip, isal_zlib
from msgspec import DecodeError, Struct, msgpack

from medtext.errors import CurbsideError

IGzipFile: type[gzip.GzipFile] = igzip.IGzipFile  # several times faster, but has no annotations
MAGIC = b"curbside backup 1\n"
MAX_FRAME_BYTES = 256 * 2**20


class Header(Struct, tag=True):
    migrations: list[tuple[str, str]]


class Table(Struct, tag=True):
    """The rows that follow are this model's."""

    model: str
    fields: list[str]


class End(Struct, tag=True):
    pass


Frame: TypeAlias = Header | Table | End | list[Any]


def write_frames(path: Path, frames: Iterable[Frame]) -> None:
    """The file appears only when it is whole, and only its owner can read it: it holds users' questions."""
    with NamedTemporaryFile(dir=path.parent, prefix=f"{path.name}.", suffix=".part", delete=False) as draft:
        try:
            with IGzipFile("", "wb", compresslevel=2, fileobj=draft) as packed, BufferedWriter(packed, 2**20) as file:
                file.write(MAGIC)
                for frame in map(msgpack.encode, chain(frames, [End()])):
                    file.write(len(frame).to_bytes(4) + frame)
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)


def read_frames(path: Path, on_progress: Callable[[int], None] = lambda position: None) -> Iterator[Frame]:
    damaged = CurbsideError(f"{path} is not a whole Curbside backup. Nothing was changed.")
    decode = msgpack.Decoder(Frame).decode
    try:
        with path.open("rb") as packed, IGzipFile(fileobj=packed) as file:
            if file.read(len(MAGIC)) != MAGIC:
                raise damaged
            while (size := int.from_bytes(file.read(4))) <= MAX_FRAME_BYTES:
                frame = decode(file.read(size))
                if isinstance(frame, End) and not file.read(1):  # reading on makes gzip check its checksum
                    return
                yield frame
                on_progress(packed.tell())
    except (EOFError, igzip.BadGzipFile, isal_zlib.error, DecodeError, UnicodeDecodeError, RecursionError) as error:  # type: ignore[misc]
        raise damaged from error
    raise damaged
