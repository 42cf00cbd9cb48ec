"""Adds new phrases to each catalogue, drops unused ones, and compiles it. Needs GNU gettext."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from cds.locale.extraction import write_template

with TemporaryDirectory() as folder:
    write_template(template := Path(folder, "django.pot"))
    for catalogue in sorted(Path(__file__).parent.glob("*/LC_MESSAGES/django.po")):
        print(catalogue, flush=True)
        merged = subprocess.check_output(["msgmerge", "--quiet", "--previous", catalogue, template])
        subprocess.run(["msgattrib", "--no-obsolete", "--no-wrap", "-o", catalogue], input=merged, check=True)
        subprocess.run(["msgfmt", "--statistics", "-o", catalogue.with_suffix(".mo"), catalogue], check=True)
