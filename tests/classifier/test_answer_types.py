import pytest

from classifier.answer_types import classify_answer


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Does aspirin prevent stroke?", "en"),
        ("In children with asthma, are steroids safe?", "en"),
        ("Should H. pylori be treated?", "en"),
        ("Does smoking cause stroke or dementia?", "en"),
        ("Is warfarin better than aspirin or placebo?", "en"),
        ("Should I treat it or not?", "en"),
        ("Can you tell me whether gout is hereditary?", "en"),
        ("When the fever has gone, can she fly?", "en"),
        ("Is there any evidence that zinc works?", "en"),
        ("can you give aspirin to a child", "en"),
        ("metformin ok in pregnancy?", "en"),
        ("70M with gout, colchicine worth it?", "en"),
        ("Les statines réduisent-elles la mortalité ?", "fr"),
        ("Est-ce que l'aspirine est dangereuse ?", "fr"),
        ("La vitamina D previene le cadute?", "it"),
        ("È utile il cortisone nella polmonite?", "it"),
    ],
)
def test_yes_or_no_questions_are_boolean(text, language):
    assert classify_answer(text, language)[0] == "boolean"


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Aspirin or warfarin?", "en"),
        ("Is aspirin or warfarin better for stroke?", "en"),
        ("Is this viral or bacterial?", "en"),
        ("Should I operate or wait?", "en"),
        ("Can you tell me about gout?", "en"),
        ("Do you know what causes gout?", "en"),
        ("Are there any new treatments for gout?", "en"),
        ("Which drugs, if any, can cause gout?", "en"),
        ("He is 60, has gout, is on aspirin. What now?", "en"),
        ("Has had gout for years. Best drug?", "en"),
        ("gout aspirin", "en"),
        ("", "en"),
        ("Pouvez-vous me parler de la goutte ?", "fr"),
        ("Quel antibiotique est efficace ?", "fr"),
        ("È meglio l'aspirina o il warfarin?", "it"),
        ("Che farmaco è indicato per la gotta?", "it"),
    ],
)
def test_choices_requests_and_open_questions_are_not_boolean(text, language):
    assert classify_answer(text, language)[0] != "boolean"


@pytest.mark.parametrize(
    ("texts", "types"),
    [
        (
            ("How long does croup last?", "Combien de temps dure le zona ?", "Quanto dura la varicella?"),
            ("duration", "evolution"),
        ),
        (
            ("What is the dose of aspirin?", "Quelle est la dose d'aspirine ?", "Qual è la dose di aspirina?"),
            ("quantity", "treatment"),
        ),
        (
            (
                "What are the symptoms of gout?",
                "Quels sont les symptômes du zona ?",
                "Quali sono i sintomi della gotta?",
            ),
            ("list", "symptoms"),
        ),
        (
            ("How can I prevent gout?", "Comment prévenir le zona ?", "Come prevenire la gotta?"),
            ("procedure", "prevention"),
        ),
    ],
)
def test_the_three_languages_agree(texts, types):
    assert [classify_answer(*pair) for pair in zip(texts, ("en", "fr", "it"), strict=True)] == [types] * 3


def test_the_best_treatment_is_a_procedure_and_the_best_drug_a_fact():
    assert classify_answer("best treatment for heel pain", "en")[0] == "procedure"
    assert classify_answer("which drug is first line for heel pain", "en")[0] == "factoid"
