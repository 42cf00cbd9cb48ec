"""Which studies and sentences a table may draw on. A name or a number stands out from the cautions beside it."""

from collections.abc import Iterable, Sequence

from classifier.question import Task, Term
from evidence.compose.cautions import is_doubtful
from evidence.compose.cues import says
from evidence.compose.inquiry import Inquiry
from evidence.compose.naming import places_of
from evidence.compose.pertinence import SAME_SUBJECT
from evidence.compose.reservations import other_case
from evidence.compose.sources import CONDITIONS, Source, Statement, content_stems, wider_than
from evidence.read.cues import Cues, plain
from evidence.read.groups import YOUNG
from medtext.concept import Kind
from retrieval.templates import View

CUES = Cues("scope")
DEEPEST = 40  # studies


def trusted_findings(inquiry: Inquiry, further: Iterable[Source] = ()) -> list[Statement]:
    """All the findings of the studies with a sentence that the judge passed, those that answer first."""
    trusted = (source for source in inquiry.relevant if source in inquiry.selection.trusted)
    rest = (one for source in (*trusted, *further) for one in source.findings)
    return of_the_whole_question(dict.fromkeys([*inquiry.selection.answering, *rest]), inquiry)


def titled_studies(inquiry: Inquiry) -> list[Source]:
    """Those whose titles name all that was asked about, whether or not the judge read them."""
    terms = (*inquiry.frame.problem, *inquiry.frame.outcome, *inquiry.asked)
    return [one for one in all_studies(inquiry) if terms and all(map(one.title.names, terms))]


def all_studies(inquiry: Inquiry) -> list[Source]:
    """Those whose sentences were judged, and the relevant ones further down."""
    if inquiry.named_records or not inquiry.relevant:
        return inquiry.relevant
    further = (one for one in inquiry.sources[:DEEPEST] if one.ranked.relevant and not is_doubtful(one))
    return list(dict.fromkeys([*inquiry.relevant, *filter(inquiry.case.takes_in, further)]))


def of_the_whole_question(statements: Iterable[Statement], inquiry: Inquiry) -> list[Statement]:
    """A number or a cause from a study that lacks one of the question's terms is one of something else."""
    dropped = set(inquiry.findings.dropped)
    whole = (one for one in statements if set(inquiry.unmentioned(one.source)) <= dropped)
    return [one for one in whole if not is_of_another_case(one, inquiry)]


def of_the_usual_case(statements: Iterable[Statement], inquiry: Inquiry) -> list[Statement]:
    """Nor does a rate, a cause, a dose or a ratio carry over from a special case, such as patients on dialysis."""
    return [one for one in of_the_whole_question(statements, inquiry) if not other_case(one, inquiry)]


def is_of_another_case(statement: Statement, inquiry: Inquiry) -> bool:
    """Its study was confined to other patients, or is of another condition, or of genes or an overdose unasked."""
    source, title, question = statement.source, statement.source.title.plain, plain(inquiry.question.english)
    if inquiry.cautions.is_of_others(source):
        return True
    if CUES.has("genetic", title) and not CUES.has("genetic", question):
        return True
    if YOUNG.intersection(inquiry.cautions.groups) and CUES.has("grown_up", title):
        return True
    is_asked = inquiry.cautions.question.emergency or CUES.has("too_much", question)
    if inquiry.asked and not is_asked and CUES.has("overdose", title):
        return True
    checks = (_is_of_a_neighbour, _only_wards_it_off, _is_of_an_operation)
    return any(check(statement, inquiry) for check in checks)


def _is_of_an_operation(statement: Statement, inquiry: Inquiry) -> bool:
    """What eases the days after surgery for a condition is no treatment for the condition."""
    title, question = statement.source.title, plain(inquiry.question.english)
    if inquiry.view is not View.OPTIONS or inquiry.asked or inquiry.task is Task.PREVENTION:
        return False
    # "After carpal tunnel release" names the condition only as a part of the operation's name.
    named = places_of(inquiry.frame.problem, title)
    is_only_after = bool(named) and all(CUES.has("after_it", title.plain[:start]) for start, _ in named)
    return is_only_after and CUES.has("operation", title.plain[named[0][1] :]) and not CUES.has("of_recovery", question)


def _only_wards_it_off(statement: Statement, inquiry: Inquiry) -> bool:
    """What lowers the risk of a condition is no treatment for it, and its dose is not the treatment's."""
    asks_to_treat = inquiry.view is View.DOSE or (inquiry.view is View.OPTIONS and not inquiry.asked)
    if not asks_to_treat or inquiry.task is Task.PREVENTION or says("prevents", inquiry.question.english):
        return False
    problem, title = inquiry.frame.problem, statement.source.title
    is_urgent = CUES.has("acute", plain(inquiry.question.english))
    if is_urgent and CUES.has("preventive", statement.plain) and not CUES.has("acute", statement.plain):
        return True
    naming = statement if places_of(problem, statement) else title
    before = [naming.plain[:start] for start, _ in places_of(problem, naming)]
    return bool(before) and all(CUES.has("wards_off", words) for words in before)


def _is_of_a_neighbour(statement: Statement, inquiry: Inquiry) -> bool:
    """Its study is of another illness. But harms are studied in all who need a drug, and causes are other illnesses."""
    frame, view, title = inquiry.frame, inquiry.view, statement.source.title
    if not frame.problem or view in (View.HARMS, View.CAUSES):
        return False
    aims, shown = (*frame.problem, *frame.outcome), (title, statement)
    # A trial of the drug asked about, or of prevention, counts several illnesses.
    does_several = view is View.OPTIONS and (inquiry.asked or inquiry.task is Task.PREVENTION)
    if not does_several and any(_only_says_in_whom(aims, one, inquiry) for one in shown):
        return True
    if any(places_of(aims, one) or any(map(one.names, aims)) for one in (shown if does_several else [title])):
        return False
    if view is View.OPTIONS and not inquiry.asked and statement.source.ranked.closeness >= SAME_SUBJECT:
        return False
    titled = {mention.id for mention in title.named(CONDITIONS)}
    return bool(titled) and titled.isdisjoint(wider_than(aims, inquiry.vocabulary))


def _only_says_in_whom(aims: Sequence[Term], statement: Statement, inquiry: Inquiry) -> bool:
    """As diabetes does in "hypertension in type 2 diabetes"."""
    start = min((start for start, _ in places_of(aims, statement)), default=0)
    others = (statement.place(one)[1] for one in inquiry.unasked(statement, {Kind.DISEASE}))
    return any(CUES.exactly("in_whom").fullmatch(statement.plain, end, start) for end in others if end < start)


def is_feared(inquiry: Inquiry) -> bool:
    """Some study found more of the harm asked about, so a table or a plot of null results alone would reassure."""
    naming = (one for one in trusted_findings(inquiry) if any(map(one.names, inquiry.frame.outcome)))
    return any(one.tells_of_ill_effect and not one.says("denied") for one in naming)


def is_of_a_minority(source: Source, inquiry: Inquiry) -> bool:
    """It is confined to children or to pregnancy, say, and neither the question nor most of its studies are."""
    whom = inquiry.cautions.other_population(source)
    alike = [inquiry.cautions.other_population(other) == whom for other in inquiry.relevant if other is not source]
    return whom is not None and 2 * sum(alike) <= len(alike)


def has_a_second_illness(statement: Statement, inquiry: Inquiry) -> bool:
    """Its patients all had another illness too, so its benefit may be for that one."""
    title = statement.source.title
    others = inquiry.unasked(title, CONDITIONS)
    ends = [end for _, end in places_of(inquiry.frame.problem, title)]
    return any(CUES.exactly("along_with").fullmatch(title.plain, end, one.start) for one in others for end in ends)


def is_of_some_patients(statement: Statement, inquiry: Inquiry) -> bool:
    """It is of a special case, or singles out patients whom neither the question nor its title does."""
    whom = statement.confined_to | content_stems(" ".join(CUES["singles_out"].findall(statement.plain)))
    is_singled_out = whom and whom.isdisjoint(inquiry.stems | statement.source.title.stems)
    return bool(is_singled_out or other_case(statement, inquiry))


def is_of_the_other_arm(statement: Statement, inquiry: Inquiry) -> bool:
    """Something is compared with the drug asked about, if only another dose, so a ratio may read either way round."""
    return any(statement.names_after("comparator", term) for term in inquiry.frame.intervention)


def is_of_a_trait(statement: Statement, inquiry: Inquiry) -> bool:
    """A trial also reports which patients do badly, whatever they are given."""
    is_named = any(map(statement.names, inquiry.asked))
    return not is_named and any(CUES.has("trait", one.plain) for one in (statement, statement.source.title))
