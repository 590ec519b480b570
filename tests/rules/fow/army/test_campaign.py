import pytest

from bot.errors import Illegal
from bot.rules.fow.army.campaign import CAMPAIGNING, Company
from bot.rules.fow.battle import Battle
from bot.rules.fow.cards import Card
from bot.rules.fow.forces import Car, Platoon, Team, TeamType, Train, Whereabouts


def platoon(letter, *teams, **state):
    numbered = tuple(team.but(id=f"{letter}{number}") for number, team in enumerate(teams, 1))
    return Platoon(
        letter=letter, motivation="confident", skill="trained", teams=numbered, deployed=True, **state
    )


def test_a_train_waits_off_the_table_with_its_infantry_under_new_letters():
    car, rifles = Team(type=TeamType.TANK, car=Car.INFANTRY), Team(type=TeamType.INFANTRY)
    train = platoon("C", car.but(bailed=True), car.but(destroyed=True), train=Train(front=12))
    infantry = platoon("D", rifles.but(aboard="C1"), rifles.but(aboard="C2", destroyed=True), belongs_to="C")
    company = CAMPAIGNING.take(Battle(platoons=(train, infantry)), 0, Company())
    company, restored = CAMPAIGNING.reinforce(company, "B", None)

    _, train, infantry = CAMPAIGNING.put(Battle(platoons=(platoon("A", rifles),)), 1, company).platoons
    assert restored == 1
    assert (train.letter, train.side, train.train) == ("B", 1, Train(where=Whereabouts.WAITING))
    assert [team.status for team in train.teams] == ["working", "destroyed"]
    assert infantry.belongs_to == "B"
    assert [(team.id, team.aboard) for team in infantry.teams] == [("C1", "B1"), ("C2", None)]


def test_a_fourth_edition_force_keeps_its_cards_and_losses_and_meets_no_third_edition_one():
    tank = Team(type=TeamType.TANK, card=Card(motivation=4, skill=3, hit_on=4))
    spent = {"commander": True, "has_marker": True, "fired_smoke": True, "pinned": True}
    unit = platoon("C", tank.but(destroyed=True), tank.but(bailed=True), edition=4, **spent)
    company = CAMPAIGNING.take(Battle(platoons=(unit,)), 0, Company())

    (back,) = CAMPAIGNING.put(Battle(), 1, company).platoons
    assert (back.edition, back.teams[1].card) == (4, tank.card)
    assert [team.status for team in back.teams] == ["destroyed", "working"]
    assert not any(getattr(back, name) for name in spent)
    with pytest.raises(Illegal):
        CAMPAIGNING.put(Battle(edition=3), 1, company)


def test_a_train_is_picked_with_its_infantry_and_comes_back_to_its_own_letters():
    car, rifles = Team(type=TeamType.TANK, car=Car.INFANTRY), Team(type=TeamType.INFANTRY)
    train, crew = platoon("B", car, train=Train()), platoon("C", rifles.but(aboard="B1"), belongs_to="B")
    company = CAMPAIGNING.take(Battle(platoons=(platoon("A", rifles), train, crew)), 0, Company())
    battle = CAMPAIGNING.put(Battle(), 0, CAMPAIGNING.only(company, ["B"]))

    assert [each.letter for each in battle.platoons] == ["A", "B"]
    assert CAMPAIGNING.fielded(battle, 0, company) == ["B", "C"]
    assert CAMPAIGNING.take(battle, 0, company) == company
