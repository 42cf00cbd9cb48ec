"""The only way that text reaches the terminal, so that none of it is taken for markup or an escape code."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import IO, cast

from django.core.management.base import OutputWrapper
from rich.console import Console
from rich.text import Text

from cds.answers.labels import say
from medtext.message import Message

# Control characters, and the marks that reorder text.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
WIDEST = 100

Styled = str | tuple[str, str]


class Screen:
    def __init__(self, output: OutputWrapper) -> None:
        output.ending = ""
        self.console = Console(file=cast(IO[str], output), markup=False, emoji=False, highlight=False)
        self.width = min(self.console.width, WIDEST)

    def line(self, *pieces: Styled, indent: int = 0, marker: str = "") -> None:
        """One paragraph, wrapped under its marker."""
        hang = indent + len(marker)
        for number, line in enumerate(_text(pieces).wrap(self.console, max(self.width - hang, 20))):
            line.rstrip()
            self.console.print(
                Text.assemble(" " * hang if number else (" " * indent + marker, "cyan"), line), soft_wrap=True
            )

    def unbroken(self, text: str, indent: int = 0) -> None:
        """An address or a query, left whole so that it can be copied."""
        self.console.print(_text([" " * indent, (text, "dim")]), soft_wrap=True)

    def heading(self, text: str, note: str = "") -> None:
        self.gap()
        self.line((text.upper(), "bold cyan"))
        if note:
            self.line((note, "dim"))

    def facts(self, facts: Iterable[tuple[str, str]], indent: int = 0) -> None:
        """Named values, leaving out the empty ones."""
        known = [(name, value) for name, value in facts if value]
        width = max((len(name) for name, _ in known), default=0) + 2
        for name, value in known:
            self.line(value, indent=indent, marker=name.ljust(width))

    def gap(self) -> None:
        self.console.print()


@contextmanager
def progress_line() -> Iterator[Callable[[Message], None]]:
    """A spinner on standard error, which shows only on a terminal and leaves nothing behind."""
    with Console(stderr=True).status("") as status:
        yield lambda step: status.update(_text([say(step)]))


def _text(pieces: Iterable[Styled]) -> Text:
    styled = [(piece, "") if isinstance(piece, str) else piece for piece in pieces]
    return Text.assemble(*((UNSAFE.sub(" ", words), style) for words, style in styled))
