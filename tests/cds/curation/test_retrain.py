from cds import engine
from cds.curation import tasks
from cds.curation.edits import head_of, live_model_id
from cds.curation.models import Sample, TrainedModel
from cds.curation.retrain.comparison import matrices, mistakes, verdict
from cds.curation.retrain.training import split_labels
from classifier.ely import retraining
from classifier.ely.retraining import Comparison, Score
from tests.cds.curation.staff import CHOICE, COST, DOSE, HOUSE_STYLE, ROOT, import_labelled

UNSEEN = "What is the damage for verapamil?"


def unheard(*note, **counts):
    pass


def type_of(text):
    return engine.analyser().analyse(text).types[0].code


def test_a_model_is_trained_compared_accepted_and_rolled_back(desk, monkeypatch):
    few = retraining.written_examples()[::10]  # the classifier's own tests rehearse them all
    monkeypatch.setattr(retraining, "written_examples", lambda: few)
    import_labelled(HOUSE_STYLE, COST)
    before, encoder = type_of(UNSEEN), engine.toolkit().encoder
    assert before != COST
    address = desk.post(ROOT + "models/").url
    assert desk.post(ROOT + "models/").url == address
    assert "has not finished" in desk.post(address + "accept/", follow=True).text

    model = TrainedModel.objects.get()
    tasks.retrain(str(model.id), unheard)
    comparison = desk.get(address).context["comparison"]
    assert comparison.count + TrainedModel.objects.get().trained_on == len(HOUSE_STYLE)
    assert comparison.candidate.top_1 > comparison.current.top_1
    assert type_of(UNSEEN) == before

    desk.post(address + "accept/")
    assert (type_of(UNSEEN), type_of("What is the dose of aspirin?")) == (COST, DOSE)
    assert engine.local_toolkit().encoder is encoder
    tasks.assess_questions("", unheard)
    assert set(Sample.objects.values_list("guess", flat=True)) == {COST}
    assert "Roll the live model back" in desk.post(address + "discard/", follow=True).text

    later = TrainedModel.objects.create(head=head_of(model.id), comparison=TrainedModel.objects.get().comparison)
    desk.post(f"{ROOT}models/{later.id}/accept/")
    for _ in range(2):  # a second click must not roll back twice
        desk.post(f"{ROOT}models/{later.id}/roll-back/")
    assert live_model_id() == model.id
    desk.post(address + "roll-back/")
    assert type_of(UNSEEN) == before


def test_labels_that_are_not_yet_accepted_do_not_train(desk):
    import_labelled(HOUSE_STYLE, COST, for_training=False)
    assert "there are 0 and 0" in desk.post(ROOT + "models/", follow=True).text
    assert not TrainedModel.objects.exists()


def test_a_held_back_question_stays_held_back_as_labels_grow(librarian):
    import_labelled(HOUSE_STYLE[:15], COST)
    held_back = set(split_labels()[1])
    import_labelled(HOUSE_STYLE[15:], COST)
    fit, now_held_back = split_labels()
    assert held_back
    assert held_back <= set(now_held_back)
    assert not set(fit) & set(now_held_back)


def test_the_comparison_tells_a_real_gain_from_chance_and_shows_the_confusion():
    before, after = Score(0.2, 1, {DOSE: {DOSE: 2, CHOICE: 8}}), Score(0.9, 1, {DOSE: {DOSE: 9, COST: 1}})
    real = Comparison(10, before, after, fixed=7, broken=0)
    assert verdict(real) == ("good", "It is better, by more than chance would explain (p = 0.016).")
    assert "could be chance" in verdict(Comparison(10, before, after, fixed=2, broken=1))[1]
    assert verdict(Comparison(10, after, before, fixed=0, broken=7))[0] == "bad"
    assert [[cell.count for cell in matrix.rows[0][1]] for matrix in matrices(real)] == [[2, 8], [9, 1]]
    assert mistakes(real) == [(DOSE, COST, 0, 1), (DOSE, CHOICE, 8, 0)]
