import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from cds import command
from cds.library.actions import read_pending
from cds.library.indexing import settle_index
from cds.library.loading import Change, Tally, changes_in, files_in, store_read, store_unread
from cds.library.parallel import available_cores
from cds.library.progress import progress_bar
from cds.library.reading import default_readers
from medtext.errors import CurbsideError
from retrieval.index import IndexUnavailable
from retrieval.readers import BadFile, NotCitations


class Command(command.Command):
    help = "Add citation files or folders to the library. Takes PubMed XML, PubMed's .nbib or .txt export, and RIS."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--defer", action="store_true", help="make them searchable now; a worker reads them later")
        parser.add_argument("--processes", type=command.positive, metavar="N", help="how many cores to use")

    def handle(self, *, paths: list[Path], defer: bool, processes: int | None, **options: Any) -> None:
        files = [(file, file == path) for path in map(Path, paths) for file in _files(path)]
        tally, failures, read = Tally(), list[str](), 0
        label = f"Loading {files[0][0].name if len(files) == 1 else f'{len(files):,} files'}"
        with progress_bar(label, sum(path.stat().st_size for path, _ in files)) as advance:
            if defer:
                store_unread(_changes(files, tally, failures, advance, processes or available_cores()), tally)
            else:
                read = store_read(_changes(files, tally, failures, advance), tally, processes or default_readers())
        self.stdout.write(f"{tally}.")
        try:
            settle_index(read=read)
            if not defer:
                read_pending(pmids=tally.pmids)  # any that were changed twice in quick succession
        except IndexUnavailable as error:
            failures.append(f"{error} The records are stored; the worker or the next load will make them searchable.")
        if failures:
            raise CurbsideError("\n".join(failures))


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise CurbsideError(f"{path} does not exist. Nothing was loaded.")
    files = files_in(path) if path.is_dir() else [path]
    if not files:
        raise CurbsideError(f"{path} holds no .xml, .gz, .nbib, .txt or .ris file. Nothing was loaded.")
    return files


def _changes(
    files: list[tuple[Path, bool]], tally: Tally, failures: list[str], advance: Callable[[int], None], parsers: int = 1
) -> Iterator[list[Change]]:
    """Each file comes with whether it was named itself. One that fails does not stop the rest, but joins `failures`."""
    done, passed_over = 0, 0
    for path, named in files:
        before = len(tally.pmids)
        try:
            yield from changes_in(path, tally, partial(_warn, path), lambda at: advance(done + at), parsers)  # noqa: B023
        except BadFile as error:
            if isinstance(error, NotCitations) and not named:
                passed_over += 1
                _warn(path, f"passed over, as {error}")
            else:
                kept = len(tally.pmids) - before
                failures.append(f"{path}: {error}." + (f" Whole records kept: {kept:,}." if kept else ""))
        done += path.stat().st_size
    if passed_over == len(files):
        failures.append("No file there holds citations.")


def _warn(path: Path, warning: object) -> None:
    print(f"{path}: {warning}", file=sys.stderr)  # looked up now: the progress bar puts its own in place
