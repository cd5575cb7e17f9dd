"""Invented lists, in the shapes that other programs write."""

import io
import json
import zipfile
from xml.etree.ElementTree import Element, SubElement, tostring

from rules import State
from rules.armies.formats.detection import read_exported_list
from rules.core.units import Unit
from rules.record import replace
from rules.units.profiles import USUAL_PROFILE

HEADINGS = ("Mv", "WS", "BS", "S", "T", "W", "I", "A", "Ld")
HUMAN = "4 3 3 3 3 1 3 1 7"
HORSE = "8 3 0 3 3 1 3 1 5"
CHILDREN = {"categories": "category"}


def read(text):
    """A list's units, each of which the bot must accept."""
    units = read_exported_list(text).units
    for unit in units:
        replace(unit.spec, joined=None).applied_to(
            Unit(1, unit.name, "Red", 1, USUAL_PROFILE), State()
        )
    return units


def profile(name, kind, **cells):
    columns = [{"name": heading, "$text": text} for heading, text in cells.items()]
    return {"name": name, "typeName": kind, "characteristics": columns}


def row(name, cells, **more):
    return profile(name, "Profile", **dict(zip(HEADINGS, cells.split(" "), strict=True)), **more)


def pick(name, *under, kind="upgrade", number=1, points=0, rows=(), rules=(), heading="", **more):
    return {
        "name": name,
        "type": kind,
        "number": number,
        "costs": [{"name": "pts", "value": points}, {"name": "Dispel Dice", "value": 2}],
        "profiles": list(rows),
        "rules": [{"name": rule, "description": "Some words."} for rule in rules],
        "categories": [{"name": heading}] if heading else [],
        "selections": [pick(each) if isinstance(each, str) else each for each in under],
        **more,
    }


def unit(name, *under, **more):
    return pick(name, *under, kind="unit", **more)


def models(number, name, *under, **more):
    return pick(name, *under, kind="model", number=number, **more)


def roster(*units, army="Marsh Barons", game="Warhammer Fantasy Battle"):
    return {"gameSystemName": game, "forces": [{"catalogueName": army, "selections": list(units)}]}


def as_json(tree):
    return json.dumps({"roster": tree})


def as_xml(tree):
    root = Element("roster", xmlns="http://www.battlescribe.net/schema/rosterSchema")
    _fill(root, tree)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, encoding="unicode")


def _fill(element, tree):
    for name, value in tree.items():
        if isinstance(value, list):
            group = SubElement(element, name)
            for each in value:
                _fill(SubElement(group, CHILDREN.get(name, name[:-1])), each)
        elif name == "$text":
            element.text = value
        elif name == "description":
            SubElement(element, name).text = value
        else:
            element.set(name, str(value))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
