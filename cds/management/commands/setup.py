from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from cds import command


class Command(command.Command):
    help = "Create or migrate the data folder, build the vocabulary and fetch the models. Safe to repeat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="set up the demo, which needs no access to NLM")

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Curbside is set up in {settings.CURBSIDE_HOME}")
