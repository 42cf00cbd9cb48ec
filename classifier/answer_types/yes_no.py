"""Whether "yes" or "no" would answer an English question."""

import re

_AUXILIARY = r"(?:is|are|was|were|am|do|does|did|can|could|should|would|will|shall|may|might|must|has|have|had)(?:n't)?"
_LEAD_IN = r"(?:(?:and|but|so|also|then|please|hi|hello) )*"
_SENTENCE_BREAK = re.compile(r"(?<!\b[a-z])(?<!\b(?:st|vs|dr|mr))[.!] ")  # not "H. pylori" or "St. John's wort"
_CLAUSE_BREAK = re.compile(r"[,:;.]| - |--|[–—]")
_MAX_CLAUSES = 20
_OPENS_YES_NO = re.compile(
    rf"{_LEAD_IN}(?:{_AUXILIARY}|can't|won't|(?:ok|okay|safe|need|necessary) to"
    r"|any (?:need|evidence|benefit|risk|interactions?|harm|point|role))\b"
)
_OPENS_OPEN = re.compile(
    rf"{_LEAD_IN}(?:(?:at|in|for|to|by|with|after|from|on|under) )?(?:what|which|why|how|when|where|who|whom)\b"
)
_CONDITION = re.compile(rf"when (?!{_AUXILIARY}\b|to\b)")
_WHETHER = re.compile(r"\b(?:know|wonder(?:ing)?|tell me|ask(?:ing)?|sure|advise|find out) (?:if|whether)\b")
# Shaped like yes-or-no, but a bare "yes" would be rude: "can you tell me about X?", "are there any treatments?"
_REQUEST = re.compile(
    r"\b(?:(?:can|could|would|will) (?:you|someone|anyone)|you (?:can|could))(?: please| kindly| be able to)? "
    r"(?:tell|explain|send|provide|list|describe|suggest|recommend|help|share|point|direct|summari[sz]e|advise|find"
    r"|show|let|email|offer|post|refer me|give (?:me|us))\b"
    r"|\b(?:do|does) (?:you|anyone) know\b"
    r"|\b(?:have|get|find) (?:some |any |more )*info"
    r"|\b(?:(?:is|are) there|there (?:is|are))(?! (?:\w+ ){0,3}(?:evidence|difference|role|link|association|risk)\b)"
    r" (?:\w+ ){0,3}?(?:info\w*|literature|resources|research|study|studies|trials|guidelines|web\w*|anything"
    r"|treatments?|therapies|options|alternatives|drugs|medications|medicines|remedies|tests|ways?)\b"
    r"(?! (?:effect|benefit))"
)
_OR_NOT = re.compile(
    r"\bor (?:not|no|more|less|older|younger|over|above|below|higher|lower|so)\b|\band/or\b|with or without"
)
# "Does smoking cause stroke or dementia?" asks whether; "is it viral or bacterial?" asks which.
_EITHER_WILL_DO = re.compile(
    r"\b(?:any|either|risk (?:of|for)|causes?|prevent|reduce|lower|improve|increase|decrease|affect|associated with"
    r"|interact with|(?:safe|effective|useful|indicated|contraindicated) (?:in|for|during|with)|than|compared"
    r"|(?:patients?|someone|children|adults|people|women|men|infants) (?:with|who))\b"
)
_CHOICE = re.compile(rf"\bor (?:{_AUXILIARY}|just|rather|only)\b")
_COMPARATIVE = re.compile(r"\b(?:better|best|safer|preferred|preferable|worse|more \w+)\b")


def is_yes_or_no(english: str) -> bool | None:
    """None where grammar does not say, as in "metformin ok in pregnancy?"."""
    text = " ".join(english.lower().replace("’", "'").split())
    embedded = None if _OPENS_OPEN.match(text) else _WHETHER.search(text)
    asked = text[embedded.end() :] if embedded else text
    if _REQUEST.search(asked):
        return False
    if embedded:
        return not _offers_alternatives(asked)
    question = _SENTENCE_BREAK.split(text.partition("?")[0].rstrip(". "))[-1]
    later_clauses = [found.end() for found in _CLAUSE_BREAK.finditer(question)] if "?" in text else []
    for start in (0, *later_clauses[-_MAX_CLAUSES:]):
        clause = question[start:].lstrip(' ("')
        if _OPENS_YES_NO.match(clause):
            return not _offers_alternatives(clause)
        if _OPENS_OPEN.match(clause) and not (_CONDITION.match(clause) and "," in clause):
            return False
    return None


def _offers_alternatives(question: str) -> bool:
    question = _OR_NOT.sub(" ", re.sub(r"\([^()]*\)", " ", question))
    before, found, _ = question.partition(" or ")
    compares = _COMPARATIVE.search(question) and " than " not in question
    return bool(found and (compares or _CHOICE.search(question) or not _EITHER_WILL_DO.search(before)))
