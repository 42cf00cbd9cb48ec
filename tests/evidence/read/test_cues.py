import pytest

from evidence.read.cues import DATA, Cues


@pytest.mark.parametrize("name", sorted(path.stem for path in DATA.glob("*.toml") if path.stem != "design_types"))
def test_every_cue_compiles_though_it_is_compiled_only_when_first_needed(name):
    cues = Cues(name)
    assert all(cues[key].pattern for key in cues.sources)
