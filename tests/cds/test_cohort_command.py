import json

import pytest
from django.core.management import CommandError, call_command

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("toolkit")]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "p1.txt").write_text("A 70-year-old woman with gout\x1b[2J and asthma.")
    (tmp_path / "p2.txt").write_text("A 70-year-old woman with gout.")
    return str(tmp_path)


def test_json_lists_patients_best_first(folder, capsys):
    call_command("cohort", folder, "gout and asthma", "--json")
    first, second = json.loads(capsys.readouterr().out)["patients"]
    assert (first["id"], len(first["matches"]), second["id"]) == ("p1", 2, "p2")
    assert first["score"] > second["score"]


def test_text_shows_the_reading_and_keeps_control_characters_out(folder, capsys):
    call_command("cohort", folder, "women with gout and asthma", "--complete")
    out = capsys.readouterr().out
    assert "Understood as: female; Gout; Asthma" in out
    assert "p1" in out and "p2" not in out and "\x1b" not in out


def test_a_misspelling_is_offered_not_swapped(folder, capsys):
    call_command("cohort", folder, "athsma", "--json")
    printed = capsys.readouterr()
    assert json.loads(printed.out)["patients"] == []
    assert 'Did you mean "asthma"?' in printed.err


def test_a_missing_folder_is_one_message(tmp_path):
    with pytest.raises(CommandError, match="is not a folder"):
        call_command("cohort", str(tmp_path / "absent"), "gout")
