"""The base of every Curbside command."""

import sys
from argparse import ArgumentTypeError
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from cds.setup import set_up
from medtext.errors import CurbsideError

DJANGO_OPTIONS = {"--version", "--verbosity", "--settings", "--pythonpath", "--no-color", "--force-color"}


def positive(text: str) -> int:
    """An option's type."""
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError("must be a whole number from 1 up")
    return int(text)


def printable(text: str) -> str:
    """On one line, and unable to drive a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


class Command(BaseCommand):
    """Sets the site up if need be, and turns a `CurbsideError` into one message and status 1."""

    needs_database = True
    needs_models = True  # the vocabulary and the encoder
    requires_system_checks = []
    suppressed_base_arguments = DJANGO_OPTIONS

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

    def run_from_argv(self, argv: list[str]) -> None:
        parser = self.create_parser(argv[0], argv[1])
        try:
            options = vars(parser.parse_args(argv[2:]))
        except CommandError as error:  # one line, where argparse would print a screen of usage first
            parser.exit(2, f"{error}. `{parser.prog} --help` lists the options.\n")
        try:
            self.execute(*options.pop("args", ()), **options)
        except CommandError as error:
            if options["traceback"]:
                raise
            self.stderr.write(str(error))
            sys.exit(error.returncode)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_database:
                set_up(models=self.needs_models)
            return super().execute(*args, **options)
        except CurbsideError as error:
            raise CommandError(str(error)) from error
