"""What every stored document has in common: a format's name, a version, and numbers in a sane range."""

from typing import Annotated, Any, TypeVar

import msgspec

import cruel
from cruel._support.files import refuse_newer

_T = TypeVar("_T")

Count = Annotated[int, msgspec.Meta(ge=0, lt=10**15)]
Seconds = Annotated[float, msgspec.Meta(ge=0, lt=10**15)]
#: Sixteen hexadecimal digits that stand for one game in the names of files.
GameId = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{16}\Z")]


class NewerError(Exception):
    """A document comes from a later release, and so must be left as it is."""


class Format(msgspec.Struct, frozen=True):
    """The two keys with which every document begins."""

    name: str = msgspec.field(name="format")
    version: int

    def check(self, document: object) -> None:
        """Raises unless the document has this format and this version.

        The error is `NewerError` for a later version of this format, and otherwise `ValueError`.
        """
        found = msgspec.convert(document, Format)
        if found.name != self.name:
            raise ValueError(f"its format is not {self.name}")
        try:
            refuse_newer("it", found.version, self.version)
        except cruel.FormatError as error:
            raise NewerError(error) from None
        if found.version != self.version:
            raise ValueError("its version is not one that was ever written")

    def read(self, document: object, value_type: type[_T]) -> _T:
        """The value that a document of this format holds. msgspec checks each field against its type."""
        self.check(document)
        return msgspec.convert(document, value_type)

    def document(self, value: object) -> dict[str, Any]:
        """The JSON document that holds `value`."""
        return {"format": self.name, "version": self.version, **msgspec.to_builtins(value)}
