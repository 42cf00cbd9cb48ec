"""The public data sets that benchmarks and training read. They are not part of the project."""

import gzip
import json
import os
from pathlib import Path
from typing import Any

DATA = Path(os.environ.get("CURBSIDE_DATA", "../shared/data"))


def rows(name: str) -> list[dict[str, Any]]:
    """The rows of a JSON Lines file such as `questions/ely.jsonl`."""
    path = DATA / name
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
