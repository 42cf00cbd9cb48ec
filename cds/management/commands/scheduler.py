from typing import Any

from cds import command
from cds.services.scheduler import schedule


class Command(command.Command):
    help = "Run the scheduler alone. It starts the work that is due, and recovers the jobs of dead workers."
    needs_models = False

    def handle(self, *args: Any, **options: Any) -> None:
        schedule()
