"""A throwaway site, driven through its commands as a user would."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE

from platformdirs import user_data_path

MANAGE = Path(__file__).resolve().parents[1] / "manage.py"


@dataclass
class Run:
    seconds: float
    cpu_seconds: float  # its child processes included
    peak_megabytes: float  # of its largest process
    output: str


def measure(command: list[str], environment: dict[str, str] | None = None) -> Run:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if status:
            sys.exit(f"{' '.join(command)} failed:\n{errors.read()}")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(seconds, usage.ru_utime + usage.ru_stime, megabytes, output.read().strip())


def models_folder() -> Path:
    """The models of the site that is set up already, so that each run need not build them."""
    home = Path(os.environ.get("CURBSIDE_HOME") or user_data_path("curbside"))
    return Path(os.environ.get("CURBSIDE_MODELS") or home / "models")


@dataclass
class Site:
    home: Path

    def environment(self) -> dict[str, str]:
        servers = ("DATABASE_URL", "CELERY_BROKER_URL", "ELASTICSEARCH_URL")
        environment = {name: value for name, value in os.environ.items() if name not in servers}
        return environment | {"CURBSIDE_HOME": str(self.home), "CURBSIDE_MODELS": str(models_folder())}

    def run(self, *arguments: object) -> Run:
        return measure([sys.executable, str(MANAGE), *map(str, arguments)], self.environment())

    @contextmanager
    def running(self, *arguments: object, **settings: str) -> Iterator["subprocess.Popen[str]"]:
        command, environment = [sys.executable, str(MANAGE), *map(str, arguments)], self.environment() | settings
        with subprocess.Popen(command, env=environment, stdout=PIPE, stderr=DEVNULL, text=True) as process:
            try:
                yield process
            finally:
                process.terminate()

    def megabytes(self, pattern: str) -> float:
        return sum(path.stat().st_size for path in self.home.glob(pattern) if path.is_file()) / 2**20


@contextmanager
def empty_site() -> Iterator[Site]:
    with tempfile.TemporaryDirectory(prefix="curbside-benchmark-") as home:
        site = Site(Path(home))
        site.run("setup")
        yield site
