import tomllib
from importlib.resources import files

WORD_LISTS: dict[str, dict[str, list[str]]] = tomllib.loads(
    files("evidence.rank").joinpath("data/word_lists.toml").read_text(encoding="utf-8")
)
