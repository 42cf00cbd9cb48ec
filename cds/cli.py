"""`curbside X`, which `python manage.py X` also runs."""

import gc
import io
import os
import signal
import sys
from importlib import import_module

from cds.heap import bound_heap
from medtext.errors import CurbsideError

DJANGO_COMMANDS_ON_ACCOUNTS = ("createsuperuser", "changepassword")


def main() -> None:
    bound_heap()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cds.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # abstracts hold characters that some terminals lack
    arguments = sys.argv[1:]
    if arguments[:1] in (["start"], ["setup"]) and "--demo" in arguments:
        os.environ["CURBSIDE_DEMO"] = "1"  # it moves the data folder, so the settings must know before they load
    try:
        _run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:  # as in `curbside ask … | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)
    except Exception as error:
        if "--traceback" in arguments:
            raise
        if isinstance(error, ImportError):  # `explain` needs Django, which may be what is missing
            sys.exit(f"The installation is incomplete: {error}. In a clone, use `python3 bootstrap.py COMMAND`.")
        from cds.failures import explain

        message = explain(error)
        sys.exit(message + (" --traceback shows where." if type(error).__name__ in message else ""))


def _run(arguments: list[str]) -> None:
    import django
    from django.core.management import execute_from_command_line, get_commands
    from django.db import connections

    if arguments in (["--version"], ["version"]):
        from importlib.metadata import version

        print(version("curbside"))
        return
    django.setup()
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print(_usage(get_commands()))
        return
    if arguments[0] != "help" and arguments[0] not in get_commands():
        raise CurbsideError(f"There is no command {arguments[0]!r}. `curbside help` lists them.")
    if arguments[0] in DJANGO_COMMANDS_ON_ACCOUNTS:
        from cds.setup import set_up

        set_up(models=False)
    execute_from_command_line(["curbside", *arguments])
    connections.close_all()
    gc.freeze()  # or Python would walk every object several times on its way out


def _usage(commands: dict[str, str]) -> str:
    lines = ["Usage: curbside COMMAND [options]    (curbside COMMAND --help describes one)", ""]
    for name, app in sorted(commands.items()):
        if app.partition(".")[0] == "cds":
            summary = import_module(f"{app}.management.commands.{name}").Command.help
            lines.append(f"  {name:<18}{summary.partition('. ')[0].rstrip('.')}")
    return "\n".join([*lines, "", "Django's own commands work too: curbside help --commands"])
