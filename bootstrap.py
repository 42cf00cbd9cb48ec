#!/usr/bin/env python3
"""Install Curbside into .venv if need be, then run a command there. Needs only Python 3.8 or later.

python3 bootstrap.py start [--demo]     or any other curbside command
python3 bootstrap.py test [pytest's options]
python3 bootstrap.py install [--dev]    only install
python3 bootstrap.py lock [--upgrade]   compile the pinned requirements from pyproject.toml
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV, TOOLS = ROOT / ".venv", ROOT / ".bootstrap"
PYTHON = VENV / "bin" / "python"
PYTHONS = ("3.11", "3.12")  # what scispaCy allows
UV = "uv==0.14.0"
RUNTIME, DEV = "requirements.txt", "requirements-dev.txt"


def main(arguments):
    if not arguments or arguments[0] in ("-h", "--help"):
        print(__doc__)
        return
    if os.name != "posix":
        sys.exit("Curbside runs on Linux and macOS. On Windows, use WSL or Docker.")
    command, rest = arguments[0], arguments[1:]
    if command == "lock":
        lock(rest)
    elif command == "install":
        install(dev="--dev" in rest)
    elif command == "test":
        install(dev=True)
        os.chdir(ROOT)
        os.execv(PYTHON, [str(PYTHON), "-m", "pytest", *rest])
    else:
        install(dev=False)
        os.execv(PYTHON, [str(PYTHON), str(ROOT / "manage.py"), *arguments])


def install(dev):
    wanted, stamp = DEV if dev else RUNTIME, VENV / "installed"
    sources = [(ROOT / name).read_bytes() for name in (RUNTIME, DEV, "pyproject.toml")]
    digest = hashlib.sha256(b"".join([bytes(ROOT), *sources])).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() in (f"{digest} {wanted}", f"{digest} {DEV}"):
        return
    print(f"Installing into {VENV}, which can take a few minutes the first time …", file=sys.stderr)
    if not is_suitable(PYTHON):
        trouble = (
            "Curbside needs Python 3.11 or 3.12, and neither could be found or fetched. Install one and try again."
        )
        uv("venv", "--clear", "--python", suitable_python() or PYTHONS[0], VENV, trouble=trouble)
    # Unlike pip, uv leaves compiling to first use: a slow first start, or every start under PYTHONDONTWRITEBYTECODE.
    uv("pip", "install", "--compile-bytecode", "--python", PYTHON, "--requirements", wanted, "--editable", ".")
    stamp.write_text(f"{digest} {wanted}")


def lock(options):
    common = ["pip", "compile", "pyproject.toml", "--universal", "--python-version", PYTHONS[0], "--no-annotate"]
    common += ["--custom-compile-command", "python3 bootstrap.py lock", *options]
    uv(*common, "--output-file", RUNTIME)
    uv(*common, "--extra", "dev", "--constraints", RUNTIME, "--output-file", DEV)


def suitable_python():
    """uv would miss a version that pyenv holds but has not selected."""
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    candidates = [sys.executable]
    for version in PYTHONS:
        candidates += [shutil.which(f"python{version}"), *sorted(pyenv.glob(f"versions/{version}.*/bin/python"))]
    return next(filter(is_suitable, filter(None, candidates)), None)


def is_suitable(python):
    probe = [python, "-c", "import sys; print('%d.%d' % sys.version_info[:2])"]
    return Path(python).exists() and subprocess.run(probe, capture_output=True, text=True).stdout.strip() in PYTHONS


def uv(*arguments, trouble="The packages could not be installed; the reason is above."):
    program = TOOLS / "bin" / "uv"
    if not program.exists():
        no_uv = "The installer, uv, could not be installed. On Debian or Ubuntu, first: apt install python3-venv"
        run([sys.executable, "-m", "venv", "--clear", TOOLS], no_uv)
        run([TOOLS / "bin" / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", UV], no_uv)
    # A hospital's proxy re-signs traffic with a certificate that only the system knows.
    run([program, "--quiet", "--system-certs", *arguments], trouble)


def run(command, trouble):
    mirror = {"UV_DEFAULT_INDEX": os.environ["PIP_INDEX_URL"]} if os.environ.get("PIP_INDEX_URL") else {}
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr, env={**mirror, **os.environ}).returncode:
        sys.exit(trouble)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
