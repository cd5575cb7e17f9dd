"""Zip, XML and JSON from strangers, opened within the limits."""

import io
import zipfile
import zlib
from typing import Any, TypeVar
from xml.sax import SAXException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

import msgspec
from defusedxml import DefusedXmlException, sax

from rules.core.limits import LIMITS
from rules.core.refusal import Refusal

T = TypeVar("T")
ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
AGAIN = "Export it again, and attach the file as it is."
# The elements of a roster that New Recruit's JSON has as lists.
LISTS = {"forces", "selections", "profiles", "characteristics", "rules", "costs", "categories"}


def unpack(data: bytes) -> bytes:
    """The roster inside a .rosz. Anything that is not a zip is returned as it is."""
    if not data.startswith(ZIP_MARKS):
        return data
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(_roster(archive)) as file:
            roster = file.read(LIMITS.unpacked_bytes + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise Refusal(f"That zipped roster is damaged or cut short. {AGAIN}") from None
    if len(roster) > LIMITS.unpacked_bytes:
        raise Refusal(
            f"That file unpacks to over {LIMITS.unpacked_bytes:,} bytes. Send the list as text."
        )
    return roster


def _roster(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    files = (each for each in archive.infolist() if not each.filename.startswith("__MACOSX/"))
    rosters = [each for each in files if each.filename.lower().endswith(".ros")]
    if len(rosters) != 1:
        raise Refusal(f"That zip holds {len(rosters)} rosters (.ros files). Send just one.")
    if rosters[0].flag_bits & 1:
        raise Refusal("That zip is locked with a password. Send the roster without one.")
    # Only these two are unpacked a piece at a time, so that the limit holds.
    if rosters[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal("That zip is packed in a way that I do not read. Send the .ros inside it.")
    return rosters[0]


def _too_deep() -> Refusal:
    return Refusal(f"That file nests over {LIMITS.nesting} levels deep, and no list does. {AGAIN}")


def _check_extent(depth: int, parts: int) -> None:
    if depth > LIMITS.nesting:
        raise _too_deep()
    if parts > LIMITS.file_parts:
        raise Refusal(f"That file has over {LIMITS.file_parts:,} parts. Send the list as text.")


class _Tree(ContentHandler):
    """Builds XML into the shape that New Recruit gives the same roster in JSON."""

    def __init__(self) -> None:
        super().__init__()
        self.root: dict[str, Any] = {}
        self._open: list[tuple[Any, list[str]]] = [(self.root, [])]
        self._parts = 0

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self._parts += 1
        _check_extent(len(self._open), self._parts)
        self._open.append(([] if name in LISTS else dict(attrs.items()), []))

    def characters(self, content: str) -> None:
        self._open[-1][1].append(content)

    def endElement(self, name: str) -> None:
        element, pieces = self._open.pop()
        if name == "description":
            element = "".join(pieces)
        elif name == "characteristic" and pieces:
            element["$text"] = "".join(pieces)
        parent = self._open[-1][0]
        if isinstance(parent, list):
            parent.append(element)
        else:
            parent[name] = element


def read_xml(text: str) -> dict[str, Any]:
    tree = _Tree()
    parser = sax.make_parser()
    parser.setContentHandler(tree)
    try:
        parser.parse(io.StringIO(text))
    except DefusedXmlException:
        raise Refusal(f"That XML defines entities, and no roster does. {AGAIN}") from None
    except SAXException:
        raise Refusal(f"That XML is damaged or cut short. {AGAIN}") from None
    return tree.root


def read_json(text: str) -> Any:
    try:
        document = msgspec.json.decode(text)
    except RecursionError:
        raise _too_deep() from None
    except msgspec.DecodeError:
        raise Refusal(f"That JSON is damaged or cut short. {AGAIN}") from None
    level, depth, parts = [document], 0, 0
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth, parts = depth + 1, parts + len(level)
        _check_extent(depth, parts)
        level = [x for each in level for x in (each.values() if isinstance(each, dict) else each)]
    return document


def shaped(document: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(document, shape, strict=False)
    except msgspec.ValidationError as error:
        place = str(error).rpartition(".")[2].strip("`") if " - at " in str(error) else "contents"
        raise Refusal(f"That list is damaged: I cannot read its “{place}”. {AGAIN}") from None
