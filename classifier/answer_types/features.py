from classifier.ely.features import word_cues
from classifier.linear_head import Features
from classifier.question import Task


def features_of(text: str, english: str, task: Task | None) -> Features:
    """The gloss lets the three languages share their examples; the text's own words add what the gloss loses."""
    tasks = [f"task {task} {copy}" for copy in range(4)] if task else []  # the copies outweigh any one word
    return Features.of([*word_cues(english), *word_cues(text), *tasks])
