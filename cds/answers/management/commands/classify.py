from typing import Any

from cds.answers.asking import Ask, analyse
from cds.answers.reports.analysis import report_analysis
from cds.answers.text_command import TextCommand


class Command(TextCommand):
    help = "Show how a question is understood, without searching."

    def report(self, text: str, options: dict[str, Any]) -> object:
        return report_analysis(analyse(Ask(text)))

    def display(self, text: str, options: dict[str, Any]) -> None:
        from cds.answers.terminal.analysis import print_analysis
        from cds.answers.terminal.screen import Screen

        print_analysis(Screen(self.stdout), analyse(Ask(text)))
