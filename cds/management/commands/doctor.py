from argparse import ArgumentParser
from typing import Any

from cds import command
from cds.failures import explain
from cds.jobs.holders import parts_present
from cds.services.checks import CHECKS, PARTS, Caution
from medtext.errors import CurbsideError


class Command(command.Command):
    help = "Check this site's set-up and its connections to PubMed and the servers."
    needs_database = False  # it reports what is missing, and leaves it so

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--running", choices=PARTS, help="check only that this part is running on this host")

    def handle(self, *args: Any, running: str | None, **options: Any) -> None:
        if running:
            if running not in parts_present(on_this_host=True):
                raise CurbsideError(f"Not running on this host: {running}.")
            return
        failed = []
        for name, check in CHECKS.items():
            try:
                mark, found = self.style.SUCCESS("ok  "), check()
            except Caution as caution:
                mark, found = self.style.WARNING("note"), str(caution)
            except Exception as error:
                mark, found = self.style.ERROR("FAIL"), explain(error)
                failed.append(name)
            self.stdout.write(f"{mark}  {name:<13} {found}")
        if failed:
            raise CurbsideError(f"Failed: {', '.join(failed)}.")
