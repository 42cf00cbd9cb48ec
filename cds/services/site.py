"""The web server."""

import socket
import time
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from cds.services import lifecycle
from medtext.errors import CurbsideError

THREADS = 32  # a caller of the API holds one while it waits for the worker
LARGEST_REQUEST = 210 * 2**20  # a little over the largest upload
HESITATION_A_CONNECTION, LONGEST_HESITATION = 0.001, 0.015  # seconds


def add_address_options(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: this machine only)")
    parser.add_argument("--port", type=_port, default=8000, help="default: 8000; 0 picks a free one")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)


def bind(host: str, port: int) -> socket.socket:
    """Not listening yet: until the models are loaded, callers are refused rather than kept waiting."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host.strip("[]"), port))
    except OSError as error:
        listener.close()
        raise CurbsideError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another with --host or --port."
        ) from None
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def serve(listener: socket.socket, threads: int) -> None:
    from waitress import create_server

    servers: list[Any] = []
    lifecycle.begin("site", lambda: servers[0].task_dispatcher.shutdown(timeout=2) if servers else None)
    from cds.wsgi import application  # loads the models

    lifecycle.settle_in()
    server = create_server(
        application,
        sockets=[listener],
        threads=threads,
        max_request_body_size=LARGEST_REQUEST,
        connection_limit=500,
        asyncore_use_poll=True,
        ident="Curbside",
        clear_untrusted_proxy_headers=False,  # the site must see forwarding headers in order to refuse them
    )
    _share_connections(server)
    servers.append(server)
    lifecycle.announce_ready()
    server.run()


def _share_connections(server: Any) -> None:
    """The more connections a process has, the later it reaches for the next, so that an idler one gets it.

    A caller stays with one process. Otherwise the first awake takes most of a crowd, who then wait while others do not.
    """
    accept = server.handle_accept

    def accept_in_turn() -> None:
        time.sleep(min(LONGEST_HESITATION, HESITATION_A_CONNECTION * len(server.active_channels)))
        accept()

    server.handle_accept = accept_in_turn
