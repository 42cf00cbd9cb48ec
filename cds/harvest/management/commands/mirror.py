from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from cds.harvest.actions import follow_mirror
from cds.harvest.models import Mirror
from cds.harvest.terminal import SCHEDULES, SourceCommand
from medtext.errors import CurbsideError
from retrieval.bulk_files import NLM, is_address


class Command(SourceCommand):
    help = "Follow NLM's baseline and update files. Run again, it applies the files that are new."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("location", nargs="?", metavar="SOURCE", help=f"a folder, or an address such as {NLM}")
        super().add_arguments(parser)

    def handle(self, *args: Any, location: str | None, **options: Any) -> None:
        if options["list"]:
            self.show(Mirror.objects.order_by("id"))
            return
        if not location:
            raise CurbsideError(f"Give a folder or an address. All of PubMed (over 50 GB) is at {NLM}")
        if not is_address(location):
            location = str(Path(location).expanduser().resolve())
            if not Path(location).is_dir():
                raise CurbsideError(f"{location} is not a folder.")
        elif "@" in location.split("/")[2]:
            raise CurbsideError("A mirror's address is shown to staff, so it may not hold a password.")
        location = location.rstrip("/")
        if options["pause"] and not Mirror.objects.filter(location=location).exists():
            raise CurbsideError("No mirror has that source. `curbside mirror --list` shows them.")
        self.act_on(follow_mirror(location=location, every_days=SCHEDULES.get(options["every"])), options)
