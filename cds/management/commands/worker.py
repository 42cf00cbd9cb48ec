from argparse import ArgumentParser
from typing import Any

from cds import command
from cds.jobs import BULK, QUESTIONS


class Command(command.Command):
    help = "Run one Celery worker alone. A site needs one for each queue, and may have more."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", choices=[QUESTIONS, BULK])
        parser.add_argument(
            "--threads", type=command.positive, help="jobs at once (default: 8 questions, or 4 bulk jobs)"
        )

    def handle(self, *args: Any, queue: str, threads: int | None, **options: Any) -> None:
        from cds.services.worker import work

        work(queue, threads)
