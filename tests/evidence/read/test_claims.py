import pytest

from evidence.reading import Direction


def claims(reading):
    names = {mention.id: mention.name for mention in reading.concepts}
    stated = [claim for claim in reading.predications if claim.sure]
    return [f"{names[c.subject]} {'NOT ' * c.negated}{c.predicate} {names[c.object]}" for c in stated]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Aspirin and ibuprofen relieved pain.", ["Aspirin TREATS Pain", "Ibuprofen TREATS Pain"]),
        ("Amoxicillin was not effective for cough.", ["Amoxicillin NOT TREATS Cough"]),
        (
            "Neither aspirin nor warfarin prevented stroke.",
            ["Aspirin NOT PREVENTS Stroke", "Warfarin NOT PREVENTS Stroke"],
        ),
        ("Compared with aspirin, warfarin reduced the risk of stroke.", ["Warfarin PREVENTS Stroke"]),
        (
            "Warfarin increased the risk of hemorrhage in patients with atrial fibrillation.",
            ["Warfarin PREDISPOSES Hemorrhage"],
        ),
        ("Lisinopril-induced cough was common.", ["Lisinopril CAUSES Cough"]),
        ("Causes of cough include asthma and anemia.", ["Asthma CAUSES Cough", "Anemia CAUSES Cough"]),
        ("Ultrasonography is accurate in the diagnosis of appendicitis.", ["Ultrasonography DIAGNOSES Appendicitis"]),
        ("Clarithromycin interacts with simvastatin.", ["Clarithromycin INTERACTS_WITH Simvastatin"]),
        ("It is unclear whether aspirin prevents stroke.", []),
        ("Stopping aspirin increased the risk of stroke.", []),
        ("We cannot recommend aspirin for the treatment of cough.", []),
        ("Aspirin caused less nausea.", []),
        ("Antibiotics, with the exception of clarithromycin, do not interact with simvastatin.", []),
    ],
)
def test_states_claims_with_their_negation(result, sentence, expected):
    assert claims(result(sentence)[1]) == expected


def test_a_title_or_an_aim_claims_nothing(read):
    _, reading = read("Aspirin for pain.", {"OBJECTIVE": "To test if aspirin relieves pain.", "METHODS": "A trial."})
    assert [(claim.predicate, claim.sentence, claim.sure) for claim in reading.predications] == [("TREATS", 0, False)]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Pain was significantly lower with aspirin than with placebo (P = 0.01).", Direction.DECREASED),
        ("Aspirin significantly increased bleeding compared with placebo (P < 0.001).", Direction.INCREASED),
        ("Aspirin led to a significantly greater reduction in pain than placebo (P = 0.01).", Direction.DECREASED),
        ("There was no significant difference in pain between the groups (P = 0.4).", Direction.NO_DIFFERENCE),
        ("Aspirin did not reduce pain compared with placebo (P = 0.6).", Direction.NO_DIFFERENCE),
        ("Pain was lower with aspirin, but not significantly (P = 0.2).", None),
        ("Aspirin reduced stroke but increased bleeding.", None),
        ("Pain was significantly higher with placebo than with aspirin (P = 0.01).", None),
        ("Aspirin was as effective as warfarin.", None),
        ("Pain was significantly higher with warfarin than with aspirin (P = 0.01).", None),
        ("Pain did not differ significantly between the groups at baseline (P = 0.4).", None),
    ],
)
def test_a_sentence_has_a_direction_only_when_it_says_one_thing(result, sentence, expected):
    assert result(sentence)[1].sentences[1].direction is expected
