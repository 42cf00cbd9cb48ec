from django.utils.translation import gettext as _

from cds.answers import labels
from cds.answers.terminal.analysis import describe_mention
from cds.answers.terminal.screen import Screen
from evidence.reading import Reading


def print_reading(screen: Screen, text: str, reading: Reading) -> None:
    """Only what the reader is sure of, as on a page."""

    def element(label: str) -> str:
        return "; ".join(dict.fromkeys(span.of(text) for span in reading.pico if span.label == label and span.sure))

    first_mentions = {mention.id: mention for mention in reversed(reading.concepts)}
    names = {id: mention.name for id, mention in first_mentions.items()}
    relations = dict.fromkeys(
        f"{names.get(p.subject, p.subject)} {'NOT ' * p.negated}{p.predicate} {names.get(p.object, p.object)}"
        for p in reading.predications
    )
    screen.facts(
        [
            (_("Design"), _(labels.DESIGNS[reading.design]) if reading.design else _("Unclear")),
            (_("Size"), str(reading.sample_size or "")),
            (_("Studies"), str(reading.study_count or "")),
            (_("Patients"), element("P")),
            (_("Intervention"), element("I")),
            (_("Comparator"), element("C")),
            (_("Outcome"), element("O")),
            (_("Follow-up"), reading.follow_up.of(text) if reading.follow_up else ""),
            *((_("Finding"), f"“{reading.sentences[position].of(text)}”") for position in reading.finding),
            *(
                (_("Figure"), f"{f.subject.of(text)}: {f.of(text)}" if f.subject else f.of(text))
                for f in reading.figures
            ),
            *((_("Relation"), relation) for relation in relations),
            *(
                (_("Concept"), describe_mention(m, text))
                for m in sorted(first_mentions.values(), key=lambda m: m.start)
            ),
        ]
    )
