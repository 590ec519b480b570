"""One invented army, as each program writes it."""

APP = """Green Morning (335 Points)

Orks
Green Tide (3 Detachment Points)
Take and Hold
Incursion (1,000 Points)

ATTACHED UNITS

Attached unit 1

Warboss (100 Points)
  • Attached as: Leader (Character)
  • Warlord
  • 1x Kustom choppa
  • 1x Kustom shoota
  • Enhancements: Lucky Hat

Boyz (90 Points)
  • Attached as: Bodyguard (Battleline)
  • 1x Nob
     ◦ 1x Power klaw
     ◦ 1x Kombi-rokkit
  • 9x Boy
     ◦ 9x Choppa
     ◦ 9x Slugga

OTHER DATASHEETS

Trukk (60 Points)
  • 1x Spiked ram
  • 1x Rokkit launcha

Gretchin (85 Points)
  • 20x Gretchin
     ◦ 20x Grot blasta
     ◦ 20x Scavenged shivs

Exported with App Version: v2.1.0 (1), Data Version: v900
"""

SPARSE = """Green Morning (335 points)

Orks
Green Tide
(3 Detachment Points)
Incursion (1000 points)

Attached Units
Attached Unit 1

Warboss (100 points) - hits hard
• Attached as: Leader (Character)
• 1x Kustom choppa - on a charge, very hard
1x Kustom shoota
• Enhancement: Lucky Hat

Boyz (90 points)
• Attached as: Bodyguard
• 1x Nob
• 1x Power klaw
1x Kombi-rokkit
• 9x Boy
• 9x Choppa
9x Slugga

OTHER DATASHEETS

Trukk (60 points)
• 1x Spiked ram
1x Rokkit launcha

Gretchin (85 points)
• 20x Gretchin
• 20x Grot blasta
20x Scavenged shivs
"""

WTC = """++++++++++
+ FACTION KEYWORD: Xenos - Orks
+ DETACHMENT: Green Tide (Lots of Them)
+ FORCE DISPOSITION: Take and Hold
+ TOTAL ARMY POINTS: 335pts
++++++++++

Char1: 1x Warboss (100 pts): Warlord, Kustom choppa, Kustom shoota
Enhancement: Lucky Hat (+15 pts)
Leading Boyz

10x Boyz (90 pts)
• 1x Nob: Power klaw, Kombi-rokkit
• 9x Boy
    5 with Choppa, Slugga
    4 with Slugga, Choppa
  Attached to Warboss
1x Trukk (60 pts): Spiked ram, Rokkit launcha
20x Gretchin (85 pts): 20 with Grot blasta, Scavenged shivs
"""

LISTFORGE = """Green Morning - Orks - Take and Hold - Green Tide (335 Points)

Attached Units:
Warboss + Boyz (190 pts)
Warboss (100 pts)
  • Kustom choppa
  • Kustom shoota
  • E: Lucky Hat
Boyz (90 pts)
  • Nob
    • Power klaw
    • Kombi-rokkit
  • 9x Boy
    • 9x Choppa
    • 9x Slugga

Trukk (60 pts)
  • Spiked ram
  • Rokkit launcha

Infantry:
Gretchin (85 pts)
  • 20x Gretchin
    • 20x Grot blasta
    • 20x Scavenged shivs
"""

IRONBUILT = """+==========
Green Morning — Orks
Green Tide (3DP)
335 / 1000 pts · 4 units
+==========

----Attached Unit A [190 pts]------
Warboss [WARLORD] [100 pts]
Weapons: Kustom choppa, Kustom shoota
Enhancement: Lucky Hat
↳ Attached to:

Boyz [90 pts]
1x Nob
Weapons: Power klaw, Kombi-rokkit
9x Boy
Weapons: Choppa x9, Slugga x9

── OTHERS ──────
Trukk [60 pts]
Weapons: Spiked ram, Rokkit launcha

Gretchin [85 pts]
20x Gretchin
Weapons: Grot blasta x20, Scavenged shivs x20

Total: 335 pts
"""

MARKDOWN = """Xenos - Orks - Green Morning - [335 pts]

# ++ Army Roster ++ [335 pts]
## Configuration
Battle Size: Incursion (1000 Point limit)
Detachment: Green Tide

## Character [100 pts]
Warboss [100 pts]: Warlord, Kustom choppa, Kustom shoota

## Others [235 pts]
Boyz [90 pts]:
• 1x Nob: Power klaw, Kombi-rokkit
• 9x Boy w/ choppa: Choppa, Slugga
Trukk [60 pts]: Spiked ram, Rokkit launcha
Gretchin [85 pts]:
• 20x Gretchin: Grot blasta, Scavenged shivs
"""


def full_sized():
    """The app's list with its units six times over, at 2,010 points."""
    head, _, rest = APP.partition("ATTACHED UNITS")
    return head.replace("335", "2,010") + ("ATTACHED UNITS" + rest.partition("Exported")[0]) * 6
