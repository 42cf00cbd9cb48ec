"""The nearest broader question, to offer when nothing answers the one that was asked."""

from classifier.question import Task
from evidence.compose.inquiry import Inquiry
from evidence.compose.sources import CONDITIONS
from medtext.concept import Kind
from retrieval.templates import View

# With no verb, since a term may be singular or plural.
OF_A_CONDITION = {
    Task.PREVENTION: "Prevention of {}",
    Task.DIAGNOSIS: "Tests for {}",
    Task.PROGNOSIS: "Prognosis of {}",
    Task.FREQUENCY: "Prevalence of {}",
}
TREATMENT, CAUSES, HARMS, OVERVIEW = "Treatment of {}", "Causes of {}", "Adverse effects of {}", "Overview of {}"


def broader_question(inquiry: Inquiry) -> str:
    """The same task for the condition or drug alone; if that is what was asked, an overview of it."""
    frame = inquiry.frame
    if inquiry.question.unknown or inquiry.cautions.question.emergency:
        return ""
    # Asked alone, a held-back word would no longer stand where a person might.
    conditions = (term.outgoing for term in (*frame.problem, *frame.outcome) if term.kind in CONDITIONS)
    drugs = (term.outgoing for term in inquiry.asked if term.kind is Kind.DRUG)
    condition, drug = next(filter(None, conditions), None), next(filter(None, drugs), None)
    if drug and inquiry.view is View.HARMS:
        subject, wording = drug, HARMS
    elif condition:
        subject = condition
        wording = CAUSES if inquiry.view is View.CAUSES else OF_A_CONDITION.get(inquiry.task, TREATMENT)
    else:
        return ""
    terms = (*frame.problem, *frame.population, *inquiry.asked, *frame.outcome, *frame.modifiers)
    if len(terms) > 1:
        return (OVERVIEW if inquiry.view is View.OVERVIEW else wording).format(subject.text)
    return "" if inquiry.view is View.OVERVIEW else OVERVIEW.format(subject.text)
