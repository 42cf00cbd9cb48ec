"""The base of `ask`, `classify` and `read`: one text, or a batch of them."""

import io
import json
import logging
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

import msgspec
from django.core.management.base import CommandParser

from cds.command import Command
from cds.failures import explain
from medtext.errors import CurbsideError
from medtext.saved_text import NotText, as_saved, wide_encoding

log = logging.getLogger(__name__)

LONGEST_LINE = 1_000_000


class TextCommand(Command, ABC):
    def add_arguments(self, parser: CommandParser) -> None:
        given = parser.add_mutually_exclusive_group(required=True)
        given.add_argument("text", nargs="?", metavar="TEXT", help="- reads it from standard input")
        given.add_argument("--batch", metavar="FILE", help='lines of {"id", "text"}; prints a JSON object for each')
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    @abstractmethod
    def report(self, text: str, options: dict[str, Any]) -> object:
        """The result, for programs."""

    @abstractmethod
    def display(self, text: str, options: dict[str, Any]) -> None:
        """Print the result, for people."""

    def handle(self, *args: Any, text: str | None, batch: str | None, **options: Any) -> None:
        if batch is not None:
            for line in _lines(batch):
                self._write(self._batch_result(line, options))
            return
        text = as_saved(sys.stdin.buffer.read(LONGEST_LINE)) if text == "-" else _checked(text)
        if options["json"]:
            self._write(msgspec.to_builtins(self.report(text, options)))
        else:
            self.display(text, options)

    def _batch_result(self, line: str, options: dict[str, Any]) -> dict[str, Any]:
        try:
            # Unlike msgspec, it gets past bad characters in the text, so the error can carry the line's id.
            given = json.loads(line.removeprefix("\ufeff"), strict=False)
            json.dumps(given.get("id"), allow_nan=False)
        except (ValueError, RecursionError, AttributeError):
            return {"id": None, "error": f"This line is not a JSON object of at most {LONGEST_LINE:,} characters."}
        try:
            result = msgspec.to_builtins(self.report(_checked(given.get("text")), options))
        except Exception as error:
            if not isinstance(error, CurbsideError):
                log.error("A line of the batch failed", exc_info=error)
            result = {"error": explain(error)}
        return {"id": given.get("id"), **result}

    def _write(self, result: object) -> None:
        # All in ASCII, so that no locale can garble it and no record can hold a line break or an escape code.
        self.stdout.write(json.dumps(result))
        self.stdout.flush()


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise CurbsideError('"text" is missing or is not a string.')
    try:
        text.encode()
    except UnicodeEncodeError:
        raise CurbsideError("The text is not valid UTF-8.") from None
    return text


def _lines(name: str) -> Iterator[str]:
    """The lines that are not blank. One that is too long is cut short, which makes it a bad line."""
    try:
        source = Path(name).open("rb") if name != "-" else cast(io.BufferedReader, sys.stdin.buffer)  # noqa: SIM115
    except OSError as error:
        raise CurbsideError(f"{name}: {error.strerror}.") from error
    # PowerShell saves UTF-16, and Notepad may put a mark before UTF-8.
    wide = wide_encoding(source.peek())
    with io.TextIOWrapper(source, wide or "utf-8-sig", "replace" if wide else "surrogateescape") as file:
        while line := file.readline(LONGEST_LINE):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = file.readline(LONGEST_LINE)
            if line.strip():
                yield _in_any_code_page(line)


def _in_any_code_page(line: str) -> str:
    """A garbled line is left as it is, to fail under its own id."""
    try:
        return as_saved(line.encode(errors="surrogateescape"))
    except NotText:
        return line
