"""An invented BattleScribe catalogue, laid out in the ways that real ones are."""

from xml.sax.saxutils import escape, quoteattr

SYSTEM = "976a-b687-1fdb-07ef"
_REQUIRED = '<constraints><constraint field="selections" type="min" value="1.0"/></constraints>'


def profile(name, kind, fields):
    texts = "".join(
        f"<characteristic name={quoteattr(field)} typeId={quoteattr(field)}>{escape(text)}</characteristic>"
        for field, text in fields.items()
    )
    head = f'id={quoteattr(kind + name)} name={quoteattr(name)} typeName="{kind}"'
    return f"<profile {head}><characteristics>{texts}</characteristics></profile>"


def tank(name, motivation="4+", top="1"):
    armour = {"Armour Front": "5", "Armour Side & Rear": "3", "Armour Top": top}
    return profile(name, "Tank Unit", {"Motivation": motivation, "Skill": "4+", "Is Hit On": "4+", **armour})


def weapon(name, line, notes=""):
    fields = ("Range", "Halted ROF", "Moving ROF", "Anti-Tank", "Firepower")
    return profile(name, "Weapon", dict(zip(fields, line.split(" "), strict=True)) | {"Notes": notes})


def entry(name, *profiles, links="", parts="", choice="", required=False):
    group = f'<selectionEntryGroup name="Size">{_REQUIRED}<selectionEntries>{choice}</selectionEntries>'
    return (
        f"<selectionEntry name={quoteattr(name)}>{_REQUIRED * required}"
        f"<profiles>{''.join(profiles)}</profiles><infoLinks>{links}</infoLinks>"
        f"<selectionEntries>{parts}</selectionEntries>"
        f"<selectionEntryGroups>{f'{group}</selectionEntryGroup>' * bool(choice)}</selectionEntryGroups>"
        "</selectionEntry>"
    )


def catalogue(*entries, shared="", system=SYSTEM):
    return (
        f'<?xml version="1.0"?>\n<catalogue id="1" name="Zoo" gameSystemId="{system}" xmlns="urn:x">'
        f"<selectionEntries>{''.join(entries)}</selectionEntries>"
        f"<sharedProfiles>{shared}</sharedProfiles></catalogue>"
    ).encode()


_RIFLEMEN = {"Motivation": "Fearless 3+", "Skill": "4+ Assault 3+", "Is Hit On": "3+", "Save": "Infantry 3+"}
ZOO = catalogue(
    entry(
        "Badger Troop",
        weapon("Badger (60mm)", '24"/60cm 2 1 9 3+', "Smoke, Forward FIring, Noisy"),
        weapon("Badger (MGs)", '16"/40cm 4 4 2 6'),
        links='<infoLink type="profile" targetId="Tank UnitBadger"/>'
        '<infoLink type="rule" name="Stormtroopers"/>',
        parts=entry("Add a roof gun", weapon("Roof MG", '20"/50cm 3 2 4 5+')),
    ),
    entry("Veteran Badger Troop", tank("Veteran Badger", "3+"), weapon("Badger (70mm)", '28" 2 1 11 3+')),
    entry(
        "Otter Troop",
        tank("Otter", top="12"),
        choice=entry("2x Otter (short)", weapon("Otter (short)", '16" 2 1 6 3+'))
        + entry("2x Otter (long)", weapon("Otter (long)", '32" 2 1 12 3+')),
    ),
    entry(
        "Rifle Platoon",
        profile("Rifle Platoon", "Infantry Unit", _RIFLEMEN),
        weapon("Musket rifle team", '16" 1 1 2 6'),
        weapon("Sticky bomb", '4" 1 1 8 5+', "Limited 1"),
        weapon("Optional: Tube team", '8" 1 1 10 5+', "Assault 5+, Heavy Weapon"),
    ),
    shared=tank("Badger", "4+ Remount 3+"),
)
