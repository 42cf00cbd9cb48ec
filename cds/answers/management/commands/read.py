from typing import Any

from cds.answers.asking import read_abstract
from cds.answers.reports.reading import report_reading
from cds.answers.text_command import TextCommand


class Command(TextCommand):
    help = "Show what is extracted from one abstract."

    def report(self, text: str, options: dict[str, Any]) -> object:
        return report_reading(text, read_abstract(text))

    def display(self, text: str, options: dict[str, Any]) -> None:
        from cds.answers.terminal.reading import print_reading
        from cds.answers.terminal.screen import Screen

        print_reading(Screen(self.stdout), text, read_abstract(text))
