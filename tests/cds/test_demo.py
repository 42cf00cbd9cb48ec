import json
import os
import subprocess
import sys
from pathlib import Path

from cds.demo import demo_citations

MANAGE = Path(__file__).parents[2] / "manage.py"
QUESTIONS = [
    "What is the most effective treatment for external genital warts?",
    "What is the most effective treatment for acute low back pain?",
    "What are effective treatments for panic disorder?",
    "Can type 2 diabetes be prevented through diet and exercise?",
    "What is the best treatment for acute migraine in pregnancy?",
    "Do steroid injections help with osteoarthritis of the knee?",
    "Is methylphenidate useful for treating adolescents with ADHD?",
    "Do antibiotics help children with acute otitis media?",
    "Do statins cause myopathy?",
]


def test_every_demo_record_is_marked_as_a_summary():
    assert {citation.demo for citation in demo_citations()} == {True}


def test_the_demo_answers_in_its_own_folder_with_neither_mesh_nor_pubmed(tmp_path):
    batch = tmp_path / "questions.jsonl"
    batch.write_text("".join(json.dumps({"id": text, "text": text}) + "\n" for text in QUESTIONS))
    environment = os.environ | {
        "CURBSIDE_DEMO": "1",
        "CURBSIDE_HOME": str(tmp_path / "home"),
        "DJANGO_SETTINGS_MODULE": "cds.settings",
    }
    command = [sys.executable, MANAGE, "ask", "--batch", batch]
    output = subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout
    statuses = {answer["id"]: answer["status"] for answer in map(json.loads, output.splitlines())}
    assert statuses == dict.fromkeys(QUESTIONS, "answered")
    assert [path.name for path in (tmp_path / "home").iterdir()] == ["demo"]
