from msgspec import Struct


class Message(Struct, frozen=True):
    """An interface phrase kept apart from its values, so that the site can translate it.

    `text` is a literal with `%(name)s` places; `makemessages` collects it.
    """

    text: str
    values: dict[str, str | int] = {}

    def __str__(self) -> str:
        return self.text % self.values
