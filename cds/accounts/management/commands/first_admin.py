import os
import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.conf import settings
from django.urls import reverse

from cds import command
from cds.accounts.first_account import accounts_exist, create_first_administrator, link_secret
from cds.accounts.forms import FirstAdministratorForm
from cds.settings import environment
from medtext.errors import CurbsideError


class Command(command.Command):
    help = "Make the first administrator. From then on every page needs sign-in. Does nothing if an account exists."
    needs_models = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", help="default: CURBSIDE_ADMIN_USERNAME")
        parser.add_argument("--email", default="")
        parser.add_argument("--link", action="store_true", help="print a one-time link to a form instead")
        parser.add_argument(
            "--delete-questions", action="store_true", help="delete the questions asked so far, rather than keep them"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if accounts_exist():
            self.stdout.write("An account exists already, so nothing was changed.")
        elif options["link"]:
            self._print_link()
        else:
            username = options["username"] or environment.text("CURBSIDE_ADMIN_USERNAME")
            self._create(username, options["email"], keep_questions=not options["delete_questions"])

    def _print_link(self) -> None:
        path = reverse("accounts:first_administrator", args=[link_secret()])
        self.stderr.write("Open this within an hour, while the site is running. It works once.", style_func=str)
        if not settings.CURBSIDE_PUBLIC_URL:
            self.stderr.write("Change its host and port if the site has others.", style_func=str)
        self.stdout.write(f"{settings.CURBSIDE_PUBLIC_URL or 'http://127.0.0.1:8000'}{path}")

    def _create(self, username: str, email: str, keep_questions: bool) -> None:
        password = again = os.environ.get("CURBSIDE_ADMIN_PASSWORD", "")
        if not (username and password):
            if not sys.stdin.isatty():
                raise CurbsideError("Set CURBSIDE_ADMIN_USERNAME and CURBSIDE_ADMIN_PASSWORD, or use --link.")
            while not username:
                username = input("User name: ").strip()
            if not password:
                password, again = getpass("Password: "), getpass("Password again: ")
        given = {"username": username, "email": email, "password1": password, "password2": again}
        form = FirstAdministratorForm(given)
        if not form.is_valid():
            raise CurbsideError(" ".join(str(problem) for problems in form.errors.values() for problem in problems))
        username = form.cleaned_data["username"]
        if create_first_administrator(username=username, password=password, email=email, keep_questions=keep_questions):
            self.stdout.write(f"{username} is the administrator. Every page and the API now need sign-in.")
