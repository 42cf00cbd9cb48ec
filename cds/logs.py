"""Logs: a JSON object a line from the long-running parts (in a terminal, plain lines), and warnings from commands.

None holds a credential, a query string or an exception's own words, which may quote a question.
"""

import json
import logging
import os
import re
import sys
import traceback
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from medtext.errors import CurbsideError

SECRET_NAME = re.compile(r"(CURBSIDE|NCBI|ELASTICSEARCH)_\w*(KEY|PASSWORD|SECRET|TOKEN)")
USER_IN_ADDRESS = re.compile(r"(?<=://)[^/\s]*@")
QUERY_STRING = re.compile(r"\?[^\s'\"?=]*=[^\s'\"]*")
NOT_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}
IN_EVERY_ENTRY = ("time", "level", "part", "pid", "logger", "message")
# What libraries say below WARNING includes addresses, search bodies and SQL.
OWN_LOGGERS = ("cds", "evidence", "retrieval", "classifier", "medtext")


def redact(text: str) -> str:
    for name, value in os.environ.items():
        if len(value) > 3 and SECRET_NAME.fullmatch(name):
            text = text.replace(value, "…")
    return QUERY_STRING.sub("", USER_IN_ADDRESS.sub("", text))


def describe(error: BaseException) -> str:
    if isinstance(error, CurbsideError):
        return str(error)
    if isinstance(error, OSError) and error.errno:
        return f"{type(error).__name__}: {os.strerror(error.errno)}"
    return type(error).__name__


def route_of(request: HttpRequest) -> str:
    """A path may hold a token; its route does not."""
    return f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"


def _message(record: logging.LogRecord) -> str:
    def safe(value: object) -> object:
        request = getattr(record, "request", None)
        if request is not None and value == getattr(request, "path", ""):
            return route_of(request)
        return describe(value) if isinstance(value, BaseException) else value

    if isinstance(record.args, tuple) and record.args:
        return str(record.msg) % tuple(map(safe, record.args))
    return describe(record.msg) if isinstance(record.msg, BaseException) else record.getMessage()


class PlainFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        return redact(_message(record) + (f" ({describe(error)})" if error else ""))


class JsonFormatter(logging.Formatter):
    def __init__(self, part: str) -> None:
        super().__init__()
        self.part = part

    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "part": self.part,
            "pid": record.process,
            "logger": record.name,
            "message": _message(record),
        }
        if record.name.startswith(OWN_LOGGERS):
            entry |= {name: value for name, value in vars(record).items() if name not in NOT_FIELDS}
        if record.exc_info and (error := record.exc_info[1]):
            entry["error"] = describe(error)
            entry["stack"] = [f"{f.filename}:{f.lineno} {f.name}" for f in traceback.extract_tb(error.__traceback__)]
        entry = {name: redact(value) if isinstance(value, str) else value for name, value in entry.items()}
        return json.dumps(entry, default=lambda value: type(value).__name__)


class TerminalFormatter(JsonFormatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = json.loads(super().format(record))
        level = "" if record.levelno < logging.WARNING else f"{record.levelname}: "
        details = [f"{name}={json.dumps(value)}" for name, value in entry.items() if name not in IN_EVERY_ENTRY]
        return " ".join([f"{self.formatTime(record, '%X')} {self.part:<10} {level}{entry['message']}", *details])


_handler = logging.StreamHandler(sys.stderr)
_handler.setFormatter(PlainFormatter())


def configure(options: dict[str, str]) -> None:
    """Django's LOGGING_CONFIG."""
    if options["level"] not in logging.getLevelNamesMapping():
        raise CurbsideError("CURBSIDE_LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.")
    logging.getLogger().addHandler(_handler)
    logging.getLogger("django").handlers.clear()
    logging.getLogger("django").setLevel(logging.WARNING)
    # The site logs each request itself.
    logging.getLogger("django.request").setLevel(logging.ERROR)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)


def log_as_service(part: str) -> None:
    _handler.setFormatter(TerminalFormatter(part) if sys.stderr.isatty() else JsonFormatter(part))
    logging.captureWarnings(True)
    for name in OWN_LOGGERS:
        logging.getLogger(name).setLevel(settings.LOGGING["level"])
