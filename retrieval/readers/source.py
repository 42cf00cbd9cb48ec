"""A file's bytes, unpacked, in blocks."""

import codecs
from collections.abc import Callable, Iterator
from io import BufferedReader
from itertools import chain

from isal import isal_zlib

from medtext.saved_text import wide_encoding
from retrieval.readers.entries import MAX_UNPACKED_BYTES, MEGABYTE, BadFile, CutOff

BLOCK_BYTES = MEGABYTE // 4
GZIP_MAGIC = b"\x1f\x8b"
GZIP_WINDOW = 16 + isal_zlib.MAX_WBITS


def blocks_of(file: BufferedReader, on_progress: Callable[[int], None]) -> Iterator[bytes]:
    """UTF-16 comes out as UTF-8, and neither keeps its byte-order mark. Progress is the place in the file."""
    packed = file.peek(2).startswith(GZIP_MAGIC)
    blocks = _unpacked(file) if packed else iter(lambda: file.read(BLOCK_BYTES), b"")
    head = next(blocks, b"")
    blocks = chain([head.removeprefix(codecs.BOM_UTF8)], blocks)
    if encoding := wide_encoding(head):
        blocks = (text.encode() for text in codecs.iterdecode(blocks, encoding))
    try:
        for block in blocks:
            yield block
            on_progress(file.tell() if file.seekable() else 0)
    except UnicodeDecodeError as error:
        raise CutOff from error


def _unpacked(file: BufferedReader) -> Iterator[bytes]:
    """A decompressor, unlike a gzip file object, hands over every byte that came before a break."""
    total, packed = 0, file.read(BLOCK_BYTES)
    while packed:  # files joined end to end are one gzip file of several members
        member = isal_zlib.decompressobj(GZIP_WINDOW)
        while not member.eof:
            packed = packed or file.read(BLOCK_BYTES)
            try:
                block = member.decompress(packed, BLOCK_BYTES)
            except isal_zlib.error as error:  # type: ignore[misc]  # its stubs call the class an instance
                raise BadFile("its gzip data is damaged") from error
            if not packed and not block and not member.eof:
                raise CutOff
            total += len(block)
            if total > MAX_UNPACKED_BYTES:
                raise BadFile(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEGABYTE:,} MB")
            packed = member.unconsumed_tail
            if block:
                yield block
        packed = member.unused_data.lstrip(b"\0")  # tape tools pad with zeros
        while not packed and (more := file.read(BLOCK_BYTES)):
            packed = more.lstrip(b"\0")
