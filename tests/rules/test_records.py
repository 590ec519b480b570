import pytest

from bot.rules.records import Record, Stored, Value, restore


class Squad(Record):
    kind = "test.squad"
    version = 3

    soldiers: int
    name: str

    @classmethod
    def upgrade(cls, version, data):
        return {"soldiers": data["men"]} if version == 1 else {**data, "name": "unnamed"}


class Holder(Value):
    held: Stored[Record]


def test_an_old_record_is_upgraded_one_version_at_a_time_even_when_nested():
    old = {"kind": "test.squad", "version": 1, "data": {"men": 9}}
    assert Holder.model_validate({"held": old}).held == Squad(soldiers=9, name="unnamed")


def test_a_nested_record_keeps_its_kind():
    holder = Holder(held=Squad(soldiers=3, name="A"))
    assert Holder.model_validate_json(holder.model_dump_json()) == holder


def test_a_record_from_a_newer_release_is_not_guessed_at():
    with pytest.raises(ValueError, match="newer"):
        restore({"kind": "test.squad", "version": 4, "data": {"soldiers": 1, "name": "A"}})


def test_a_kind_cannot_be_taken_twice():
    with pytest.raises(TypeError):
        type("Twin", (Record,), {"kind": "test.squad", "__module__": __name__})
