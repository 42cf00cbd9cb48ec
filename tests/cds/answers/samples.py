"""Answers made by hand, one for each view and state. The records and their numbers are invented."""

from django.contrib.auth.models import AnonymousUser
from msgspec.structs import replace

from cds.answers.actions import finish_question, store_question
from cds.answers.asking import Ask
from classifier.question import (
    AnswerType,
    Exclusion,
    ExclusionReason,
    Frame,
    Group,
    HeldBack,
    MedicalType,
    Patient,
    Qualifier,
    Question,
    SubQuestion,
    Task,
    Term,
    TypeGuess,
)
from evidence.answer import Answer, Card, Drug, Effect, Grade, Notice, Part, Quote, Row, Stances, Status, Value
from evidence.findings import Search
from evidence.reading import Design
from evidence.search.options import Options
from medtext.message import Message
from retrieval.citation import Citation, Section, Standing

TEXT = "What is the drug of choice for migraine in pregnancy?"
BENEFIT = "Sumatriptan relieved headache within two hours more often than placebo (RR 1.8, 95% CI 1.4 to 2.3)."
HARM = "Chest tightness was more common with sumatriptan."
OTHER = "The drug did not differ significantly from placebo in preventing recurrence."
METHODS = "We randomised 1204 adults with migraine to sumatriptan or placebo."
LABEL = "https://dailymed.nlm.nih.gov/dailymed/search.cfm?query=sumatriptan"
TYPES = (TypeGuess("2.1.2.1", 0.6), TypeGuess("2.2.1.1", 0.2), TypeGuess("2.1.3.2", 0.1))
QUESTION = SubQuestion(
    TEXT,
    TEXT,
    TYPES,
    Task.THERAPY,
    AnswerType.FACTOID,
    MedicalType.TREATMENT,
    Frame(problem=(Term("migraine"),), population=(Term("pregnancy"),)),
)
ANALYSIS = Question(TEXT, "en", TYPES, None, (), (), (QUESTION,))
CITATION = Citation(
    "101",
    "Sumatriptan for acute migraine",
    f"{METHODS} {BENEFIT} {HARM}",
    sections=(
        Section(0, len(METHODS), "METHODS"),
        Section(len(METHODS) + 1, len(f"{METHODS} {BENEFIT} {HARM}"), "RESULTS"),
    ),
    year=2019,
)
NOT_COVERED = Notice("population", Message("This study does not say that it covered pregnancy."))
WARNING = Notice("drug_warning", Message("Ergotamine (2014): it can harm the fetus."), LABEL)
GRADE = Grade("B", (Message("1 trial"), Message("consistent")))
QUOTE = Quote("101", BENEFIT, GRADE, harm=HARM, cautions=(NOT_COVERED,))
SECOND_QUOTE = Quote("102", OTHER, Grade("A", (Message("2 meta-analyses"),)), needs_title=True)
SEARCH = Search("pubmed", '("Migraine Disorders"[mh] OR migraine[tiab]) AND pregnancy[tiab]', 1520, Message("Trials"))


def card(pmid, title, design, **fields):
    usual = {
        "year": 2019,
        "journal": "Test J",
        "byline": "Test Group",
        "level": 2,
        "sample_size": None,
        "study_count": None,
        "relevant": True,
        "finding": (),
        "why": (Message("Names the condition in its title"),),
    }
    return Card(pmid=pmid, title=title, design=design, **usual | fields)


CARDS = {
    one.pmid: one
    for one in (
        card(
            "101",
            CITATION.title,
            Design.RANDOMIZED_TRIAL,
            sample_size=1204,
            finding=(BENEFIT,),
            doi="10.1/a#b",
            pmcid="PMC7",
            population="adults with migraine",
            intervention="sumatriptan",
            comparator="placebo",
        ),
        card(
            "102",
            "Naproxen after migraine",
            Design.META_ANALYSIS,
            level=1,
            study_count=12,
            finding=(OTHER,),
            standing=Standing.CONCERN,
        ),
        card(
            "103",
            "Headache in pregnancy: a guideline",
            Design.GUIDELINE,
            byline="Test Society",
            year=2021,
            level=None,
            demo=True,
        ),
        card("104", "Tension headache at work", None, relevant=False, preprint=True, year=None, level=None),
    )
}
EFFECTS = (
    Effect("101", "relief at two hours", "RR", 1.8, 1.4, 2.3, "RR 1.8, 95% CI 1.4 to 2.3", BENEFIT),
    Effect("102", "recurrence", "OR", 0.8, 0.4, 1.3, "OR 0.8, 95% CI 0.4 to 1.3", OTHER),
    Effect("102", "vomiting", "OR", 0.3, 0.1, 0.9, "OR 0.3, 95% CI 0.1 to 0.9", OTHER),
)
SUMATRIPTAN = Drug("Sumatriptan", LABEL)
PART = Part(
    QUESTION,
    Status.ANSWERED,
    "options",
    (QUOTE, SECOND_QUOTE),
    drugs=(SUMATRIPTAN,),
    guidelines=("103",),
    studies=("101", "102", "104"),
    newest_year=2019,
    searches=(SEARCH,),
)


def answer(*, analysis=ANALYSIS, shared=(), cards=CARDS, **fields):
    part = replace(PART, **fields)
    return Answer(part.status, analysis, (part,), shared, part.studies, cards)


def unanswered(status, words, **fields):
    empty = {"bottom_line": (), "drugs": (), "guidelines": (), "studies": (), "newest_year": None}
    return answer(status=status, notices=(Notice(status.value, Message(words)),), **empty | fields)


ANSWERS = {
    "options": answer(
        rows=(
            Row("sumatriptan", QUOTE, "Triptans", SUMATRIPTAN, Message("Increased"), other_pmids=("102",)),
            Row("ergotamine", SECOND_QUOTE, "Ergot alkaloids", Drug("Ergotamine", LABEL, (WARNING,))),
        ),
        effects=EFFECTS,
    ),
    "causes": answer(view="causes", rows=(Row("lack of sleep", Quote("101", METHODS)),)),
    "tests": answer(
        view="tests", rows=(Row("three-item screen", QUOTE, values=(Value("sensitivity", "81%"), Value("LR+", "3.2"))),)
    ),
    "harms": answer(view="harms", rows=(Row("chest tightness", QUOTE, values=(Value("rate", "4%"),)),)),
    "dose": answer(
        view="dose",
        bottom_line=(),
        notices=(Notice("dose", Message("Take the dose from the label.")),),
        rows=(
            Row(
                "sumatriptan", Quote("101", BENEFIT), "", SUMATRIPTAN, None, (Value("dose", "50 mg"),), "adults", "oral"
            ),
        ),
    ),
    "overview": answer(
        view="overview",
        definition="A class of disabling primary headaches.",
        rows=(Row("presentation", Quote("101", METHODS, background=True)),),
    ),
    "figures": answer(
        view="figures", rows=(Row("recurrence", QUOTE, values=(Value("rate", "31%"),), detail="two years"),)
    ),
    "elsewhere": unanswered(Status.NOT_FOR_LITERATURE, "Ask a pharmacist.", view="elsewhere", searches=()),
    "yes_or_no": answer(stances=Stances((QUOTE,), (Quote("101", HARM),), (Quote("103", METHODS),), (SECOND_QUOTE,))),
    "nearest": answer(bottom_line=(Quote("102", OTHER),), notices=(Notice("indirect", Message("It may not answer.")),)),
    "unclear": unanswered(
        Status.NO_EVIDENCE,
        "None clearly answers.",
        rows=(Row("naproxen", SECOND_QUOTE),),
        studies=PART.studies,
        broader="headache therapy",
    ),
    "other_patients": unanswered(
        Status.NO_EVIDENCE,
        "None clearly answers.",
        rows=(Row("sumatriptan", QUOTE),),
        studies=PART.studies,
        broader="migraine therapy",
    ),
    "no_evidence": unanswered(Status.NO_EVIDENCE, "No study matches.", broader="headache therapy", studies=("104",)),
    "needs_detail": unanswered(Status.NEEDS_DETAIL, "Describe the rash.", searches=()),
    "unavailable": unanswered(Status.UNAVAILABLE, "Try again shortly.", searches=(replace(SEARCH, count=None),)),
    "emergency": answer(
        shared=(Notice("exclusion", Message("Excluded: aspirin.")), Notice("emergency", Message("Call 112 now."))),
        notices=(Notice("old_evidence", Message("The newest study is old.")), WARNING),
        analysis=replace(
            ANALYSIS,
            patient=Patient(
                31,
                "female",
                (Qualifier(Group.PREGNANCY, Term("pregnancy")),),
                (Exclusion(Term("aspirin"), ExclusionReason.ALLERGY),),
            ),
            held_back=(HeldBack("Rose", "name"), HeldBack("sumatripan", "unknown", ("sumatriptan",))),
        ),
    ),
}


def stored(first, final=None, source="auto"):
    """A stored question whose worker is still to come, or has given `final`."""
    ask = Ask(first.analysis.text, options=Options(source=source))
    asked = store_question(user=AnonymousUser(), ask=ask, analysis=first.analysis, first_answer=first)
    if final:
        finish_question(asked=asked, answer=final)
    return asked


def page_of(answer):
    return f"/q/{stored(answer, source='library').id}"
