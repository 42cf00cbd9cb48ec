"""Whether a study's patients were like the one in the question."""

from classifier.question import Group, Qualifier, Question
from evidence.answer import Notice
from evidence.compose.cues import says
from evidence.compose.sources import Source, Statement
from evidence.read.cues import plain
from evidence.read.groups import CUES, YOUNG
from medtext.concept import Kind
from medtext.message import Message

NOT_COVERED = {
    Group.PREGNANCY: Message("This study does not say that it covered pregnancy."),
    Group.BREASTFEEDING: Message("This study does not say that it covered breastfeeding."),
    Group.INFANT: Message("This study does not say that it covered infants."),
    Group.CHILD: Message("This study does not say that it covered children."),
    Group.ADOLESCENT: Message("This study does not say that it covered adolescents."),
    Group.OLDER: Message("This study does not say that it covered older people."),
    Group.KIDNEY: Message("This study does not say that it covered kidney impairment."),
    Group.LIVER: Message("This study does not say that it covered liver impairment."),
}
OTHER_AGES = Message("Studied in young patients. Check that the ages include yours.")
WITH_A_CHILD = YOUNG | {Group.PREGNANCY, Group.BREASTFEEDING}  # a mother's question may be about her baby
PASSING_STATES = frozenset(Group) - YOUNG - {Group.OLDER}  # a record may touch on these while it studies others
END_OF_INFANCY = 2  # years, as authors and MeSH use the word


class Coverage:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.groups = tuple(dict.fromkeys(qualifier.group for qualifier in question.patient.qualifiers))

    def uncovered(self, source: Source) -> list[Group]:
        patient = self.question.patient
        studied = {*source.reading.groups}
        studied |= {q.group for q in patient.qualifiers if q.term.kind is Kind.DISEASE and source.title.names(q.term)}
        if source.reading.adults and not studied:
            studied.add(Group.OLDER)
        is_under_two = patient.age_years is not None and patient.age_years < END_OF_INFANCY
        if Group.INFANT in studied and is_under_two and not source.title.says("of_newborns"):
            studied.add(Group.CHILD)
        return [group for group in self.groups if group not in studied]

    def other_population(self, source: Source) -> Message | None:
        """Whom a study is confined to, when the patient is not said to be among them."""
        studied, title, sex = source.reading.groups, source.title, self.question.patient.sex
        if sex == "male" and title.says("of_women") and not title.says("of_men"):
            return Message("Studied in women.")
        if sex == "female" and title.says("of_men") and not title.says("of_women"):
            return Message("Studied in men.")
        if Group.PREGNANCY in studied and not self.groups and title.says("of_pregnancy"):
            return Message("Studied in pregnancy.")
        if source.reading.adults or not WITH_A_CHILD.isdisjoint(self.groups):
            return None
        if Group.CHILD in studied:
            return None if says("of_all_ages", source.text) else Message("Studied in children.")
        return Message("Studied in infants.") if Group.INFANT in studied else None

    def is_of_others(self, source: Source) -> bool:
        """The text says who the patient is, and the study was confined to another sex or age."""
        patient = self.question.patient
        is_described = patient.sex or patient.age_years is not None or says("of_adults", self.question.text)
        return bool(is_described) and self.other_population(source) is not None

    def misses_the_patient(self, source: Source) -> bool:
        return bool(self.uncovered(source)) or self.is_of_others(source)

    def passes_over(self, statement: Statement) -> bool:
        """The patient is pregnant, say, and it is not said of pregnancy, though its record tells of that elsewhere."""

        def names(one: Statement, qualifier: Qualifier) -> bool:
            return CUES.has(qualifier.group.value, one.plain) or one.names(qualifier.term)

        title = statement.source.title
        states = (one for one in self.question.patient.qualifiers if one.group in PASSING_STATES)
        return any(not names(statement, one) and not names(title, one) for one in states)

    def is_of_another_group(self, statement: Statement) -> bool:
        """It speaks of children, say, and not of the pregnant, though its study covered both."""
        named = {group for group in Group if CUES.has(group.value, statement.plain)} if self.groups else set()
        own = {*self.groups, *(YOUNG if YOUNG.intersection(self.groups) else ())}
        babies = {Group.INFANT} if WITH_A_CHILD.intersection(own) else set()
        return named.isdisjoint(own) and bool(named - babies)

    def on_study(self, source: Source) -> tuple[Notice, ...]:
        messages = [*(_not_covered(group, source) for group in self.uncovered(source)), self.other_population(source)]
        return tuple(Notice("population", message) for message in messages if message)


def _not_covered(group: Group, source: Source) -> Message:
    """Only a record that never names the group is said to be silent on it."""
    if group in YOUNG and not YOUNG.isdisjoint(source.reading.groups):
        return OTHER_AGES
    if named := CUES[group.value].search(plain(source.text)):
        return Message("This study mentions “%(words)s”, but may not have covered such patients.", {"words": named[0]})
    return NOT_COVERED[group]
