"""What the API accepts."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, GetPydanticSchema, model_validator
from pydantic_core.core_schema import literal_schema

from cds.answers import asking
from classifier.question import Corrections
from classifier.taxonomy import CODES
from evidence.rank import RANKERS
from evidence.search.options import AGE_GROUPS, FIRST_YEAR, LAST_YEAR, MAX_LIMIT, SOURCES, Options
from retrieval.filters import DESIGN_NAMES


def one_of(*choices: str) -> GetPydanticSchema:
    """For a list of choices that is data, and so cannot be written as a `Literal`."""
    return GetPydanticSchema(lambda _type, _handler: literal_schema(list(choices)))


def _storable(text: str) -> str:
    if "\x00" in text:
        raise ValueError("the text holds a null character")
    return text


Text = Annotated[str, Field(min_length=1), AfterValidator(_storable)]
Year = Annotated[int, Field(ge=FIRST_YEAR, le=LAST_YEAR, strict=True)]


class Request(BaseModel):
    # A misspelt filter must not be taken for no filter.
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: object) -> object:
        """Many clients send null for a field that they leave to its default."""
        return {name: value for name, value in given.items() if value is not None} if isinstance(given, dict) else given


class AbstractRequest(Request):
    text: Text = Field(max_length=asking.LONGEST_ABSTRACT, description="One abstract, with or without its title")


class QuestionRequest(Request):
    text: Text = Field(description="At most 4,000 characters", examples=["Do antibiotics help acute otitis media?"])


class AskRequest(QuestionRequest):
    source: Annotated[str, one_of(*SOURCES)] = "auto"
    limit: int = Field(Options().limit, ge=1, le=MAX_LIMIT, strict=True)
    type: Annotated[str, one_of(*CODES)] | None = Field(None, description="The Ely type of the main question")
    before: Year | None = Field(None, description="Answer as of this year")
    since: Year | None = None
    designs: list[Annotated[str, one_of(*DESIGN_NAMES)]] = Field([], max_length=len(DESIGN_NAMES))
    age_group: Annotated[str, one_of(*AGE_GROUPS)] | None = None
    trusted: bool = Field(False, strict=True)
    ranker: Annotated[str, one_of(*RANKERS)] = Options().ranker
    confirmed: list[Text] = Field([], max_length=50, description="Held-back words that may be sent to PubMed")

    def ask(self) -> asking.Ask:
        corrections = Corrections(types={0: self.type} if self.type else {}, confirmed=tuple(self.confirmed))
        options = self.model_dump(exclude={"text", "type", "confirmed", "designs"})
        return asking.Ask(self.text, corrections, Options(**options, designs=tuple(self.designs)))
