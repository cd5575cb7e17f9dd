"""Invented army lists and scenarios, in each shape that the bot reads."""

import io
import json
import math
import zipfile

from rules.core.limits import LIMITS
from rules.data import FOLDER

TYPED_ARMIES = (
    '20 "Fen Spears" (4 3 3 3 3 1 3 1 7, spear, armour 5+, 7 wide, base 25x50, 120 points)',
    "Archers x10, bow, flees if charged\nWizard, 150 pts, ward 4+, with Archers\nMortar, 80 pts",
    "5 Knights, 4 4 3 3 3 1 3 1 8, mount 8 3 0 3 3 1 3 1 5, lance, unit strength 2, no pursuit",
)
ARMY_TEXTS = (
    "===\nFen Host [200 pts]\nWarhammer: The Old World, Marsh Barons\n===\n"
    "++ Core Units [200 pts] ++\n20 Archers [200 pts]\n- Longbows\n- Standard bearer [Rag, Tag]\n"
    "[Archer] M(4) WS(3) BS(3) S(3) T(3) W(1) I(3) A(1) Ld(7)",
    "### Characters [100 pts]\n- Baron [100 pts]\n -# (Heavy armour, Warhorse [Barding])",
    "# ++ Main Force ++ [160 pts]\n## Core [160 pts]\nArchers [160 pts]:\n"
    "• 20x Archer [8 pts]: Longbow, Shield [1 pts]",
    "Fenland - A Player\n100 - Baron, Heavy Armour, General\n160 - 20 Archers, Longbow",
    "++ Standard (Marsh Barons) [80pts] ++\n+ Rare +\nArtillery [80pts]\n. Mortar: 3x Crew",
)

_CELLS = dict(zip(("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"), "433331317", strict=True))


def xml_roster(units: int = 1, choices: int = 1) -> str:
    cells = "".join(f'<characteristic name="{k}">{v}</characteristic>' for k, v in _CELLS.items())
    choice = '<selection name="Light armour" type="upgrade" number="10"/>'
    unit = (
        '<selection name="Archers" type="model" number="10">'
        '<costs><cost name="pts" value="30"/></costs>'
        f'<profiles><profile name="Archer"><characteristics>{cells}</characteristics></profile>'
        f"</profiles><selections>{choice * choices}</selections></selection>"
    )
    return (
        '<roster gameSystemName="Warhammer Fantasy"><forces><force catalogueName="Marsh Barons">'
        f"<selections>{unit * units}</selections></force></forces></roster>"
    )


def json_roster(words: str = "Archers") -> str:
    """Build a roster with these words wherever it has a name, a rule's text or a value."""
    cells = [{"name": k, "$text": v} for k, v in (_CELLS | {"A": words, "Save": words}).items()]
    unit = {
        "name": words,
        "type": "model",
        "number": 10,
        "profiles": [{"name": words, "characteristics": cells}],
        "rules": [{"name": words, "description": words}],
        "categories": [{"name": words}],
        "selections": [{"name": words}, {"name": "Longbow"}],
    }
    force = {"catalogueName": words, "selections": [unit]}
    return json.dumps({"roster": {"gameSystemName": "Warhammer Fantasy", "forces": [force]}})


def builder_file(units: int = 1, choices: int = 1) -> str:
    unit = {
        "name_en": "Knights {fen}",
        "points": 2,
        "strength": 5,
        "equipment": [{"name_en": "Lances", "points": 0, "perModel": True, "active": True}]
        * choices,
        "mounts": [{"name_en": "Warhorse", "active": True}],
        "items": [{"selected": [{"name_en": "Reed Charm", "points": 15, "amount": 1}]}],
    }
    return json.dumps({"army": "marsh-barons", "core": [unit] * units})


def zipped(roster: str) -> str:
    """Return a zip file as one character for each byte, so that it can be mangled as text."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("host.ros"), roster, zipfile.ZIP_DEFLATED)
    return data.getvalue().decode("latin-1")


SCENARIOS = (
    *(FOLDER.joinpath(f"scenarios/{name}.toml").read_text("utf-8") for name in ("raid", "convoy")),
    'title = "The cape"\nobjective = "Burn it."\nsea = true\ndefender = "Blue"\nweather = "Fog"\n'
    'options = { gun-arc = "90" }\nland = [[[30, 48], [34, 38], [72, 40], [72, 48]]]\n'
    "batteries = [[58, 43], [62, 43]]\nzones = { Red = [0, 0, 16, 24] }\n"
    '[[terrain]]\nkind = "house"\nname = "Light"\nat = "38,43 E"\nworth = 50',
    'title = "Ash"\nobjective = "Hold."\nweather = "Ash Fall"\n[conditions]\n'
    '"Ash Fall" = { sight = 12, missiles = 5, gunpowder = "never", catch_modifier = -1 }\n'
    'Lull = { cold = true, becomes = { 1 = "Clear", "5-6" = "Ash Fall" }, spellings = ["ebb"] }\n'
    '[tables.Ashen]\n"11-26" = "Ash Fall"\n"31-65" = "Clear"\n66 = "Lull"\n'
    "[tables.Shore]\nLull = 16\nClear = 54\nDrizzle = 66\n[seasons]\n"
    'peak = { tables = { 1-2 = "Normal", 3-6 = "Ashen" }, unless_clear = ["Fog"] }',
)


def fullest_scenario() -> str:
    """Build a scenario with as many corners and pieces of terrain as a player may attach."""
    corners = LIMITS.corners // 4
    turns = [math.tau * corner / corners for corner in range(corners)]
    shores = (
        [[round(36 + 4 * math.cos(turn), 2), round(y + 4 * math.sin(turn), 2)] for turn in turns]
        for y in (6, 18, 30, 42)
    )
    hedges = (
        f'{{ kind = "hedge", name = "Hedge {n}", at = "36,{2 + n * 0.7:.1f} E", length = 30 }}'
        for n in range(LIMITS.scenario_pieces)
    )
    land, terrain = ",\n".join(map(str, shores)), ",\n".join(hedges)
    return f'title = "Full"\nobjective = "Win."\nsea = true\nland = [{land}]\nterrain = [{terrain}]'
