"""Immutable values, and the envelope in which they are stored."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator

from bot.rules.unchecked import unchecked


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        if not changes.keys() <= type(self).__pydantic_fields__.keys():
            unknown = ", ".join(sorted(changes.keys() - self.__pydantic_fields__.keys()))
            raise TypeError(f"{type(self).__name__} has no field {unknown}")
        # This is `model_copy` in a third of the time. No value has extra or private fields.
        changed, give = object.__new__(type(self)), object.__setattr__
        give(changed, "__dict__", self.__dict__ | changes)
        give(changed, "__pydantic_fields_set__", self.__pydantic_fields_set__.union(changes))
        give(changed, "__pydantic_extra__", None)
        give(changed, "__pydantic_private__", None)
        return changed


class Record(Value):
    """A value that can be stored. A subclass sets `kind`, which never changes once released.

    To change a released record's fields, raise its `version` and convert the old form in `upgrade`.
    """

    kind: ClassVar[str]
    version: ClassVar[int] = 1

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "kind" in vars(cls) and _KINDS.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f"two records have the kind {cls.kind!r}")

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        """The fields of `version + 1`, given those of `version`."""
        raise ValueError(f"{cls.kind} has no upgrade from version {version}")

    def stored(self) -> dict[str, Any]:
        data = self.__pydantic_serializer__.to_python(self, mode="json")
        return {"kind": self.kind, "version": self.version, "data": data}


_KINDS: dict[str, type[Record]] = {}


def kinds() -> Mapping[str, type[Record]]:
    """Every record that has been imported."""
    return _KINDS


def restore(stored: Mapping[str, Any] | Record) -> Any:
    """The record that `Record.stored` wrote, upgraded to today's version. It runs no input check."""
    if isinstance(stored, Record):
        return stored
    record = _KINDS[stored["kind"]]
    if stored["version"] > record.version:
        raise ValueError(f"{record.kind} version {stored['version']} was written by a newer Umpire")
    data = stored["data"]
    for version in range(stored["version"], record.version):
        data = record.upgrade(version, data)
    return unchecked(record).validate_python(data)


R = TypeVar("R", bound=Record)

# A field that holds any subclass of R, each with its own kind and version.
Stored = Annotated[R, PlainValidator(restore), PlainSerializer(Record.stored)]
