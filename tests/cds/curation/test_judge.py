import json
from io import StringIO

import msgspec
import pytest
from django.core.management import CommandError, call_command
from msgspec.structs import replace
from scipy.stats import wilcoxon

from cds import jobs
from cds.answers.actions import rate_answer
from cds.curation.judge.actions import JOB, create_set, judge_record
from cds.curation.judge.report import compare_rankers
from cds.curation.judge.results import qrels_of
from cds.curation.judge.significance import holm, signed_rank_p
from cds.curation.models import Judgment, PooledRecord, QuestionSet, Topic
from cds.curation.roles import JUDGE
from evidence.evaluation import Evaluation
from evidence.rank import RANKERS
from medtext.errors import CurbsideError
from tests.cds.answers.migraine import QUESTION, REVIEW, TRIAL, fill_library
from tests.cds.curation.staff import ROOT, ask, client_of, staff_member

A, B, C = Judgment.Grade


def run(*arguments):
    call_command(*map(str, arguments), stdout=(output := StringIO()), stderr=StringIO())
    return output.getvalue()


def pooled(*texts, searches_pubmed=False):
    made = create_set(name="Migraine", searches_pubmed=searches_pubmed, texts=texts, unhelpful=False)
    jobs.run_now(kind=JOB, subject_id=made.id)
    return made


def rate(user, pmid, grade, reason="Because"):
    judge_record(user=user, record=PooledRecord.objects.get(pmid=pmid), grade=grade, reason=reason)


def test_the_pool_holds_each_ranker_s_records_once_and_shows_nothing_of_their_source(desk):
    fill_library(replace(TRIAL, authors=("Zebedee Q",), journal="J Obscur", journal_title="Obscure"), REVIEW)
    made = pooled(QUESTION, QUESTION.upper(), "qwrtp zxcvb sdfgh")
    assert set(made.topics.first().runs) == set(RANKERS)
    assert sorted(PooledRecord.objects.values_list("pmid", flat=True)) == [TRIAL.pmid, REVIEW.pmid]
    page = desk.get(f"{ROOT}judge/{PooledRecord.objects.get(pmid=TRIAL.pmid).id}/").text
    assert "<p>METHODS: We randomised 240 adults" in page
    assert not [clue for clue in ("Zebedee", "Obscur", f">{TRIAL.pmid}", "bm25", "fusion") if clue in page]


def test_pooling_from_pubmed_stops_when_it_is_down_and_resumes(librarian, fake_pubmed):
    fake_pubmed.add(TRIAL)
    fake_pubmed.always = "400"
    with pytest.raises(CurbsideError, match="PubMed could not be searched"):
        pooled(QUESTION, searches_pubmed=True)
    assert Topic.objects.get().runs is None
    fake_pubmed.always = None
    jobs.run_now(kind=JOB, subject_id=QuestionSet.objects.get().id)
    assert PooledRecord.objects.get().pmid == TRIAL.pmid


def test_a_rating_needs_a_reason_and_can_be_changed(desk):
    fill_library(TRIAL)
    pooled(QUESTION)
    address = f"{ROOT}judge/{PooledRecord.objects.get().id}/"
    assert "Give a reason" in desk.post(address, {"grade": A, "reason": " "}).text
    for grade in (A, C):
        desk.post(address, {"grade": grade, "reason": "Because"})
    assert Judgment.objects.get().grade == C
    assert 'value="0" required aria-keyshortcuts="c" data-then="reason" checked' in desk.get(address).text


def test_only_whole_pools_count_and_the_lower_of_two_judges_holds(librarian):
    fill_library()
    made = pooled(QUESTION)
    rate(librarian, TRIAL.pmid, A)
    assert qrels_of(made) == {}
    rate(librarian, REVIEW.pmid, A)
    rate(staff_member("second"), REVIEW.pmid, B)
    assert list(qrels_of(made).values()) == [{TRIAL.pmid: 2, REVIEW.pmid: 1}]


def test_the_command_gives_the_screen_s_report_from_the_exported_files(desk, librarian, tmp_path):
    fill_library()
    made = pooled(QUESTION)
    rate(librarian, TRIAL.pmid, A, reason="=1+1")
    rate(librarian, REVIEW.pmid, C)
    for name in ("qrels.txt", "runs.txt", "judgments.csv"):
        (tmp_path / name).write_bytes(desk.get(f"{ROOT}sets/{made.id}/export/{name}").content)
    printed = json.loads(run("evaluate", tmp_path / "qrels.txt", tmp_path / "runs.txt", "--json"))
    assert printed == msgspec.to_builtins(desk.get(f"{ROOT}sets/{made.id}/report/").context["report"])
    assert run("export_qrels", "Migraine") == (tmp_path / "qrels.txt").read_text()
    assert ",A,'=1+1," in (tmp_path / "judgments.csv").read_text()


def test_unhelpful_answers_feed_a_set_but_only_for_someone_who_may_read_them(desk):
    rate_answer(asked=ask(QUESTION), helpful=False)
    rate_answer(asked=ask("What causes asthma?"), helpful=True)
    fields = {"name": "Complaints", "unhelpful": "on"}
    assert "no new question" in client_of(staff_member("judge", [JUDGE])).post(ROOT + "sets/", fields).text
    desk.post(ROOT + "sets/", fields)
    assert Topic.objects.get().sample.text == QUESTION


def test_strict_counts_only_a_and_soft_counts_b_too():
    qrels = {str(topic): {"a": 2, "b": 1, "c": 0} for topic in range(8)}
    runs = {name: dict.fromkeys(qrels, tuple(name)) for name in ("cba", "bac", "abc")}
    strict, soft = (one.scores for one in compare_rankers(runs, qrels, measure="MRR").conditions)
    assert {name: one["MRR"].mean for name, one in strict.items()} == pytest.approx(
        {"abc": 1, "bac": 0.5, "cba": 1 / 3}
    )
    assert {name: one["MRR"].mean for name, one in soft.items()} == {"abc": 1, "bac": 1, "cba": 0.5}
    assert (soft["abc"]["MRR"].p, soft["cba"]["MRR"].p) == (pytest.approx(2 / 2**8), None)
    assert soft["abc"]["MRR"].significant
    assert not soft["abc"]["P@5"].significant


@pytest.mark.parametrize("differences", [[1, 1, 2, 0, 3, -1, 2], [-4, 2, -3, -5, -6, -1], [1, -1], [0, 2]])
def test_the_exact_test_agrees_with_scipy_s_ties_and_all(differences):
    ours, theirs = ({"MAP": dict(enumerate(values))} for values in (differences, [0] * len(differences)))
    assert signed_rank_p(Evaluation(ours), Evaluation(theirs), "MAP") == pytest.approx(wilcoxon(differences).pvalue)


def test_holm_s_correction_stops_at_the_first_failure():
    assert holm({"a": 0.01, "b": 0.03, "c": 0.04}) == {"a"}
    assert holm({"a": 0.01, "b": 0.02, "c": 0.04}) == {"a", "b", "c"}


def test_a_run_is_ordered_by_score_as_trec_eval_does(tmp_path):
    (tmp_path / "qrels").write_bytes("1\t0\t11\tA\r\n\r\n1\t0\t12\tc\r\n".encode("utf-16"))
    (tmp_path / "run").write_text("1 Q0 12 1 9 mine\n1 Q0 11 2 10 mine\n")
    assert "mine   1.000" in run("evaluate", tmp_path / "qrels", tmp_path / "run")


@pytest.mark.parametrize(
    ("qrels", "ranked", "complaint"),
    [
        ("1 0 11 1\n1 0 12\n", "1 Q0 11 1 1 x", "qrels, line 2: expected"),
        ("1 0 11 1\n1 0 11 0\n", "1 Q0 11 1 1 x", "line 2: 11 already has another grade"),
        ("1 0 11 1", "1 Q0 11 1 nan x", "run, line 1: “nan” is not a number"),
        ("1 0 11 1", "1 Q0 11 1 2 x\n1 Q0 11 2 1 x", "ranked twice"),
        ("1 0 11 1", "2 Q0 11 1 1 x", "has none of the questions"),
        ("", "1 Q0 11 1 1 x", "is empty"),
    ],
)
def test_a_bad_trec_file_is_named_with_its_line(tmp_path, qrels, ranked, complaint):
    (tmp_path / "qrels").write_text(qrels)
    (tmp_path / "run").write_text(ranked)
    with pytest.raises(CommandError, match=complaint):
        run("evaluate", tmp_path / "qrels", tmp_path / "run")
