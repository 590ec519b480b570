import pytest

from bot.dice.sources import MAX_DICE, ScriptedDice, VerifiableDice, read_faces
from bot.errors import Invalid
from tests.support.exports import published_faces

SEED = bytes(range(32))


# A die of just over 2**31 sides skips half of all words.
@pytest.mark.parametrize("sides", [[6] * 40, [2, 3, 100, 1000, 6] * 5, [2**31 + 1] * 30])
def test_faces_follow_the_published_formula(sides):
    dice = VerifiableDice(SEED, 47, "1320")
    assert [dice.roll(each) for each in sides] == published_faces(SEED, 47, "1320", sides)


def test_an_action_stops_at_the_limit():
    dice = VerifiableDice(SEED, 1, "1")
    dice.pool(MAX_DICE)
    with pytest.raises(Invalid):
        dice.d6()


@pytest.mark.parametrize("faces", [[1], [1, 2, 3], [1, 7], [0, 1]])
def test_scripted_dice_must_fit_exactly(faces):
    dice = ScriptedDice(faces)
    with pytest.raises(Invalid):  # noqa: PT012
        dice.pool(2)
        dice.finish()


@pytest.mark.parametrize("typed", ["6 3 1", "6,3,1", " 6, 3; 1 ", "６\u00a03/1"])
def test_real_dice_are_read_as_typed(typed):
    assert read_faces(typed) == (6, 3, 1)


@pytest.mark.parametrize("typed", ["", "six", "3 -1", "2.5"])
def test_unreadable_faces_are_refused(typed):
    with pytest.raises(Invalid):
        read_faces(typed)
