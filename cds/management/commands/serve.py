import argparse
from socket import socket
from typing import Any

from cds import command
from cds.services import site


class Command(command.Command):
    help = "Run the web server alone, as in a container."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        site.add_address_options(parser)
        parser.add_argument(
            "--threads", type=command.positive, default=site.THREADS, help="requests at once (default: %(default)s)"
        )
        parser.add_argument("--socket", type=int, dest="inherited", help=argparse.SUPPRESS)

    def handle(self, *args: Any, host: str, port: int, threads: int, inherited: int | None, **options: Any) -> None:
        site.serve(site.bind(host, port) if inherited is None else socket(fileno=inherited), threads)
