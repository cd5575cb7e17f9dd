import zipfile

import pytest

from rules import Refusal, State
from rules.armies.formats.detection import read_exported_list
from rules.armies.formats.zip_xml_json import unzip_roster
from rules.armies.importing import read_army
from rules.core.limits import LIMITS
from tests.rules.armies.lists import as_json, as_xml, models, roster, unit, zipped

TREE = roster(unit("Levy", models(10, "Serf", points=30)))
XML, JSON = as_xml(TREE), as_json(TREE)
ROSZ = zipped({"Levy.ros": XML, "__MACOSX/._Levy.ros": "x"})
LAUGHS = '<!DOCTYPE roster [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">]><roster name="&b;"/>'
BAD_TEXT = {
    "cut XML": (XML[:-30], "XML is damaged or cut short"),
    "cut JSON": (JSON[:-30], "JSON is damaged or cut short"),
    "curly JSON": (JSON.replace('"', "“"), "attach the file"),
    "entities": (LAUGHS, "defines entities"),
    "deep XML": ("<roster>" + "<a>" * 5000, "nests over 64"),
    "deep JSON": ('{"roster":' * 70 + "1" + "}" * 70, "nests over 64"),
    "very deep JSON": ("[" * 200_000, "nests over 64"),
    "wide JSON": ("[" + "[]," * LIMITS.file_parts + "[]]", "over 50,000 parts"),
    "empty": (as_xml(roster()), "no units"),
    "too many": (as_json(roster(*[unit("Levy")] * 301)), "at most 300 units"),
    "other JSON": ('{"ships": []}', "not an army list"),
    "other XML": ('<?xml version="1.0"?><catalogue/>', "not an army list"),
    "no number": (XML.replace('number="10"', 'number="ten"'), "its “number”"),
    "no cost": (XML.replace('value="30"', 'value="nan"'), "its “value”"),
}


def locked(data):
    flags = data.index(b"PK\x01\x02") + 8
    return data[:flags] + b"\x01" + data[flags + 1 :]


BAD_ZIPS = {
    "cut": (ROSZ[:-40], "damaged or cut short"),
    "garbled": (ROSZ[:60] + bytes(20) + ROSZ[80:], "damaged or cut short"),
    "locked": (locked(ROSZ), "password"),
    "bomb": (zipped({"a.ros": bytes(LIMITS.unpacked_bytes + 1)}), "unpacks to over 4,194,304"),
    "bzip2": (zipped({"a.ros": XML}, zipfile.ZIP_BZIP2), "packed in a way"),
    "none": (zipped({"letter.doc": "x"}), "holds 0 rosters"),
    "two": (zipped({"a.ros": XML, "b.ros": XML}), "holds 2 rosters"),
}


def test_a_zipped_roster_is_unpacked_and_other_bytes_are_left():
    assert unzip_roster(ROSZ) == unzip_roster(XML.encode()) == XML.encode()


@pytest.mark.parametrize("text", [f"```xml\r\n{XML}\r\n```", f"\n'''json\n{JSON}'''"])
def test_a_roster_may_be_pasted_as_a_code_block(text):
    assert read_army(text, State()) == read_army(XML, State())


@pytest.mark.parametrize("case", BAD_TEXT)
def test_a_bad_document_is_refused_with_its_cause(case):
    text, cause = BAD_TEXT[case]
    with pytest.raises(Refusal, match=cause):
        read_exported_list(text)


@pytest.mark.parametrize("case", BAD_ZIPS)
def test_a_bad_zip_is_refused_with_its_cause(case):
    data, cause = BAD_ZIPS[case]
    with pytest.raises(Refusal, match=cause):
        unzip_roster(data)
