"""The shape of a Game Datacards faction file. That of 11th edition gives each text in several languages."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from bot.rules.w40k.input.catalogue.spelling import unmarked

MAX_DATASHEETS = 1000
MAX_ENTRIES = 200
MAX_PROSE = 20_000


def _english(value: Any) -> Any:
    if isinstance(value, dict):
        return _english(value.get("name", value.get("en")))
    return "" if value is None else value


def _one_line(text: str) -> str:
    """Without markup or control characters."""
    words = unmarked(text).split()
    visible = (word if word.isprintable() else "".join(filter(str.isprintable, word)) for word in words)
    return " ".join(filter(None, visible))


Prose = Annotated[str, Field(max_length=MAX_PROSE), BeforeValidator(_english)]
Name = Annotated[Prose, AfterValidator(_one_line)]


class Node(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if value not in (None, "")}


class Described(Node):
    name: Name = ""
    description: Prose = ""


class Choice(Node):
    """Abilities of which the player selects some."""

    name: Name = ""
    abilities: list[Described] = []


class Invulnerable(Node):
    value: Name = ""
    info: Name = ""


class Abilities(Node):
    core: list[Name] = []
    faction: list[Name] = []
    other: list[Described] = []
    special: list[Described] = []
    wargear: list[Described] = []
    primarch: list[Choice] = []
    invul: Invulnerable = Invulnerable()
    damaged: Described = Described()


class Statline(Node):
    name: Name = ""
    t: Name = ""
    sv: Name = ""
    w: Name = ""
    ld: Name = ""


class Mode(Node):
    name: Name
    range: Name = ""
    attacks: Name = ""
    skill: Name = ""
    strength: Name = ""
    ap: Name = ""
    damage: Name = ""
    keywords: list[Name] = []


class Weapon(Node):
    profiles: list[Mode] = Field(default=[], max_length=MAX_ENTRIES)


class Price(Node):
    models: Name = ""
    cost: Name = ""


class Leads(Node):
    units: list[Name] = []


class Card(Node):
    name: Name
    source: Name = ""
    factions: list[Name] = []
    keywords: list[Name] = []
    stats: list[Statline] = Field(default=[], max_length=MAX_ENTRIES)
    ranged: list[Weapon] = Field(default=[], alias="rangedWeapons", max_length=MAX_ENTRIES)
    melee: list[Weapon] = Field(default=[], alias="meleeWeapons", max_length=MAX_ENTRIES)
    abilities: Abilities = Abilities()
    composition: list[Prose] = Field(default=[], max_length=MAX_ENTRIES)
    loadout: Prose = ""
    leader: Prose = ""
    leads: Leads = Leads()
    transport: Name = ""
    points: list[Price] = []
    legends: bool = False


class Paragraph(Node):
    order: float = 0
    type: str = "text"
    title: Prose = ""
    text: Prose = ""


class Rule(Node):
    name: Name = ""
    rules: list[Paragraph] = []


class DetachmentRules(Node):
    detachment: Name = ""
    rules: list[Rule] = []


class Rules(Node):
    army: list[Rule] = []
    detachment: list[DetachmentRules] = []


class Enhancement(Described):
    detachment: Name = ""


class StratagemCard(Node):
    name: Name
    detachment: Name = ""
    cost: int = Field(default=0, ge=0)
    phase: list[Name] = []
    turn: Name = ""
    when: Prose = ""
    target: Prose = ""
    effect: Prose = ""
    restrictions: Prose = ""


class FactionFile(Node):
    name: Name
    source: Name = ""
    updated: Name = ""
    parent_name: Name = ""
    datasheets: list[Card] = Field(max_length=MAX_DATASHEETS)
    rules: Rules = Rules()
    detachments: list[Name] = Field(default=[], max_length=MAX_ENTRIES)
    enhancements: list[Enhancement] = []
    stratagems: list[StratagemCard] = []
