"""Whether "yes" or "no" would answer an English question."""

import re

_AUXILIARY = (
    r"(?:is|are|was|were|am|do|does|did|can|could|should|would|will|shall|may|might|must|has|have|had)(?:n'?t)?"
)
_LEAD_IN = r"(?:(?:and|but|so|also|then|please|hi|hello) )*"
_SENTENCE_BREAK = re.compile(r"(?<!\b[a-z])(?<!\b(?:st|vs|dr|mr))[.!] ")  # not "H. pylori" or "St. John's wort"
_CLAUSE_BREAK = re.compile(r"[,:;.]| - ")
_MAX_CLAUSES = 20
_OPENS_YES_NO = re.compile(
    rf"{_LEAD_IN}(?:{_AUXILIARY}|can't|won't|(?:ok|okay|safe|need|necessary) to|any (?:need|evidence|benefit|risk|interactions?|harm|point|role))\b"
)
_OPENS_OPEN = re.compile(
    rf"{_LEAD_IN}(?:(?:at|in|for|to|by|with|after|from|on|under) )?(?:what|which|why|how|when|where|who|whom)\b"
)
_CONDITION = re.compile(rf"when (?!{_AUXILIARY}\b|to\b)|(?:who|which) \w+s\b")
_WHETHER = re.compile(r"\b(?:know|wonder(?:ing)?|tell me|ask(?:ing)?|sure|advise|find out) (?:if|whether)\b")
_REQUEST = re.compile(
    r"\b(?:can|could|would|will|do|does) (?:you|someone|anyone|somebody)(?: please| kindly)? "
    r"(?!recommend \w+ for|give \w+ (?:to|with|in)\b)"
    r"(?:tell|explain|give|send|provide|list|describe|suggest|recommend|help|know|share|point|direct|summari[sz]e|advise|find|show|let|email|offer|have (?:any |more )?info)"
    r"|\b(?:is|are) there (?:any |some |more )*(?:info|literature|resources)"
    r"|\b(?:can|could|may) (?:i|we) (?:get|have|find) (?:some |more |any )*info"
)
_OR_NOT = re.compile(
    r"\bor (?:not|no|more|less|older|younger|over|above|below|higher|lower|so)\b|\band/or\b|with or without"
)
# "Does smoking cause stroke or dementia?" asks whether; "is heat or ice better?" and "is it viral or bacterial?" ask which.
_EITHER_WILL_DO = re.compile(
    r"\b(?:any|either|risk (?:of|for)|caus(?:e|es)|prevent|reduce|improve|increase|decrease|affect|associated with|"
    r"interact with|(?:safe|effective|useful|indicated|contraindicated) (?:in|for|during|with)|than|"
    r"(?:patients?|children|adults|people|women|men|infants) (?:with|who))\b"
)
_CHOICE = re.compile(
    rf"\bor (?:{_AUXILIARY}|just|rather|only)\b|\b(?:better|best|safer|preferred|preferable|worse|first|more \w+)\b(?!.*\bthan\b)"
)


def is_yes_or_no(english: str) -> bool:
    text = " ".join(english.lower().replace("’", "'").split())
    if embedded := _WHETHER.search(text):
        return not _offers_alternatives(text[embedded.end() :])
    if _REQUEST.search(text):
        return False
    question = _SENTENCE_BREAK.split(text.partition("?")[0].rstrip(". "))[-1]
    later_clauses = [found.end() for found in _CLAUSE_BREAK.finditer(question)] if "?" in text else []
    for start in (0, *later_clauses[-_MAX_CLAUSES:]):
        clause = question[start:].lstrip(' ("')
        if _OPENS_YES_NO.match(clause):
            return not _offers_alternatives(clause)
        if _OPENS_OPEN.match(clause) and not (_CONDITION.match(clause) and "," in clause):
            return False
    return False


def _offers_alternatives(question: str) -> bool:
    question = _OR_NOT.sub(" ", re.sub(r"\([^()]*\)", " ", question))
    before, found, _ = question.partition(" or ")
    return bool(found) and bool(_CHOICE.search(question) or not _EITHER_WILL_DO.search(before))
