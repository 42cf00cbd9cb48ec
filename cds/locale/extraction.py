"""Gathers every phrase that a clinician can meet: from code, from templates and from data files."""

import ast
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils.translation.template import templatize

from classifier.taxonomy import TAXONOMY
from evidence.compose.warnings import shipped_warnings
from retrieval.templates import TEMPLATES

ROOT = Path(__file__).parents[2]
SOURCES = ("medtext", "classifier", "retrieval", "evidence", "cds", "templates")
FOR_STAFF = (
    "cds/curation",
    "cds/harvest",
    "cds/jobs/models.py",
    "cds/library",
    "templates/admin",
    "templates/curation",
)
STAFF_FILES = ("admin.py", "apps.py")
KEYWORDS = ("Message", "gettext_noop", "gettext_lazy", "ngettext_lazy:1,2", "pgettext:1c,2", "pgettext_lazy:1c,2")


def write_template(target: Path) -> None:
    """Write the phrases as a gettext template (.pot)."""
    sources = {name: _as_python(ROOT / name) for name in _source_names()}
    sources["data files"] = "\n".join(f"gettext({phrase!r})" for phrase in _data_phrases() if phrase)
    with TemporaryDirectory() as folder:
        for name, code in sources.items():
            (copy := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(code, encoding="utf-8")
        options = ["--language=Python", "--from-code=UTF-8", "--no-location", "--add-comments=Translators"]
        options += [f"--keyword={keyword}" for keyword in KEYWORDS]
        subprocess.run(["xgettext", *options, "--output", target.resolve(), *sources], cwd=folder, check=True)


def _source_names() -> list[str]:
    paths = (path for folder in SOURCES for kind in ("py", "html") for path in (ROOT / folder).rglob(f"*.{kind}"))
    names = (path.relative_to(ROOT).as_posix() for path in paths if path.name not in STAFF_FILES)
    return sorted(name for name in names if not name.startswith(FOR_STAFF))


def _as_python(path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".html":
        return templatize(text, origin=str(path))
    # Debian's xgettext does not look inside f-strings.
    inside = (ast.unparse(node.value) for node in ast.walk(ast.parse(text)) if isinstance(node, ast.FormattedValue))
    return "\n".join([text, *inside])


def _data_phrases() -> Iterator[str]:
    for ely in TAXONOMY.values():
        yield from (ely.path[0], ely.wording)
    for template in TEMPLATES.values():
        yield from (template.wording, template.pointer)
    yield from (warning.text for warning in shipped_warnings().warnings)
