"""Splits a text into background and questions that stand alone (after Roberts and colleagues, 2014)."""

from collections.abc import Iterator
from itertools import pairwise, starmap

from msgspec import Struct

from classifier.decomposition.conditions import main_condition
from classifier.decomposition.fragments import Asked, with_fragments_joined
from classifier.decomposition.references import stand_alone
from classifier.decomposition.sentences import asks, background_kinds, is_chatter
from classifier.decomposition.splitting import split_clauses, split_items, split_lists
from classifier.frame.tokens import Setting
from classifier.linear_head import LinearHead
from classifier.passage import Passage, Piece, Role
from classifier.question import Background
from classifier.words import cue
from medtext.concept import Span
from medtext.sentences import split_sentences

MAX_QUESTIONS = 8  # each costs its own searches
NAMED = (Role.CONDITION, Role.AGENT)
SUBJECTS = (*NAMED, Role.TOPIC, Role.UNKNOWN)


class Decomposition(Struct, frozen=True):
    background: tuple[Background, ...]
    asked: tuple[list[Piece], ...]  # the questions in their own words
    questions: tuple[list[Piece], ...]  # and made to stand alone
    sentences: tuple[Span, ...]  # in which each question is asked
    left_out: int  # questions past the limit
    focus: Span | None

    def setting(self, position: int, whole: Passage) -> Setting:
        own, asked = ([p for p in each[position] if isinstance(p, Span)] for each in (self.questions, self.asked))
        sentence = self.sentences[position]
        clauses = [p for pieces in self.questions for p in pieces if isinstance(p, Span) and sentence.holds(p)]
        others = [*clauses, *(other for other in self.sentences if other != sentence)]
        return Setting(whole, own, sentence, others, self.focus, asked)

    def follows_on(self, position: int) -> bool:
        """Nothing is told between it and the question before it."""
        between = Span(self.sentences[position - 1].end, self.sentences[position].start)
        return position > 0 and not any(map(between.holds, self.background))


def decompose(passage: Passage, focus: Span | None, head: LinearHead) -> Decomposition:
    text = passage.text
    sentences = [sentence for sentence in _sentences(text) if not _is_courtesy(passage, sentence)]
    sentences = sentences or [Span(0, len(text))]
    asking = [sentence for sentence in sentences if asks(sentence.of(text), head, beside_marks="?" in text)]
    telling = [sentence for sentence in sentences if sentence not in asking and not is_chatter(sentence.of(text))]
    if len(sentences) == 1 and not cue("narration").search(text):  # bare keywords
        asking, telling = sentences, []
    elif not asking and _is_keywords(passage, sentences[-1]):  # "60 yo man with a cough. Lung abscess, drainage"
        asking, telling = sentences[-1:], [sentence for sentence in telling if sentence != sentences[-1]]

    asking = [sentence for sentence in asking if not _is_aside(passage, sentence)] or asking
    questions: list[Asked] = []
    for sentence in asking:
        clauses = [clause for clause in split_clauses(text, sentence) if not is_chatter(clause.of(text))]
        questions += [(pieces, sentence) for clause in clauses for pieces in split_lists(passage, clause)]
        if not clauses and "?" in sentence.of(text) and (claim := _claim(passage, sentence, telling, questions)):
            questions.append(([claim], claim))
    if not questions:
        whole = Span(sentences[0].start, sentences[-1].end)
        questions = [([whole], whole)]
    questions = [_with_its_claim(passage, asked, telling) for asked in with_fragments_joined(passage, questions)]
    return Decomposition(
        tuple(Background(s.start, s.end, background_kinds(passage, s, focus)) for s in telling),
        tuple(pieces for pieces, _ in questions[:MAX_QUESTIONS]),
        tuple(_standing_alone(passage, questions[:MAX_QUESTIONS], focus)),
        tuple(sentence for _, sentence in questions[:MAX_QUESTIONS]),
        len(questions[MAX_QUESTIONS:]),
        focus,
    )


def _standing_alone(passage: Passage, questions: list[Asked], focus: Span | None) -> Iterator[list[Piece]]:
    """A scrap such as "Folic acid?" goes on from the last question that named a condition, whatever the focus."""
    last_named = None
    for pieces, sentence in questions:
        is_scrap = not cue("verbal").search(passage.joined(pieces).text)
        yield stand_alone(passage, pieces, sentence, (last_named if is_scrap else None) or focus)
        if conditions := passage.usable(Role.CONDITION, within=sentence):
            last_named = main_condition(passage.text, conditions)


def _sentences(text: str) -> Iterator[Span]:
    """A question's sentence may end where a quotation could not: "Why?what now?", "high CPK. myositis"."""
    for item in split_items(text):
        for sentence in split_sentences(item.of(text)):
            start, end = item.start + sentence.start, item.start + sentence.end
            stops = (mark.end() for mark in cue("hurried_stop").finditer(text, start, end))
            yield from starmap(Span, pairwise([start, *stops, end]))


def _is_courtesy(passage: Passage, sentence: Span) -> bool:
    is_polite = cue("courtesy").fullmatch(sentence.of(passage.text))
    return bool(is_polite) and not passage.usable(Role.CONDITION, Role.AGENT, within=sentence)


def _claim(passage: Passage, chatter: Span, telling: list[Span], questions: list[Asked]) -> Span | None:
    """ "Is that true?" makes a question of the last statement since the question before it."""
    since = questions[-1][1].end if questions else 0
    told = [one for one in telling if since <= one.start < chatter.start and passage.usable(*SUBJECTS, within=one)]
    return Span(told[-1].start, chatter.end) if told else None


def _with_its_claim(passage: Passage, asked: Asked, telling: list[Span]) -> Asked:
    """ "Can this happen?" and "Is there evidence for that?" ask about the treatment that was just described."""
    pieces, sentence = asked
    question = passage.joined(pieces)
    if question.usable(Role.CONDITION, Role.AGENT, Role.UNKNOWN) or not cue("about_a_claim").search(question.text):
        return asked
    told = [one for one in telling if one.end <= sentence.start and passage.usable(*NAMED, within=one)]
    if told and passage.usable(Role.AGENT, within=told[-1]):
        return [told[-1], " ", *pieces], sentence
    return asked


def _is_aside(passage: Passage, sentence: Span) -> bool:
    """ "I asked him what the question was" speaks of asking, but has no question mark and nothing to look up."""
    text = sentence.of(passage.text)
    has_subject = passage.usable(Role.CONDITION, Role.AGENT, Role.UNKNOWN, within=sentence)
    if cue("courtesy_request").fullmatch(text):
        return True
    is_direct = "?" in text or cue("opens_question").match(text)
    return not (is_direct or has_subject or cue("something_to_look_up").search(text))


def _is_keywords(passage: Passage, sentence: Span) -> bool:
    has_subject = passage.usable(Role.CONDITION, Role.AGENT, within=sentence)
    return bool(has_subject) and not any(
        cue(name).search(sentence.of(passage.text)) for name in ("narration", "chart_note")
    )
