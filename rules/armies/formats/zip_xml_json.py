"""Opens untrusted zip, XML and JSON files, within limits on their size and depth."""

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
ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
EXPORT_AGAIN = "Export it again, and attach the file as it is."
# The elements of a roster that New Recruit's JSON has as lists.
LIST_ELEMENTS = {
    "forces",
    "selections",
    "profiles",
    "characteristics",
    "rules",
    "costs",
    "categories",
}


def unzip_roster(data: bytes) -> bytes:
    """Return the roster inside a .rosz. Anything that is not a zip is returned as it is."""
    if not data.startswith(ZIP_SIGNATURES):
        return data
    try:
        with (
            zipfile.ZipFile(io.BytesIO(data)) as archive,
            archive.open(_find_roster(archive)) as file,
        ):
            roster = file.read(LIMITS.unpacked_bytes + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise Refusal(f"That zipped roster is damaged or cut short. {EXPORT_AGAIN}") from None
    if len(roster) > LIMITS.unpacked_bytes:
        raise Refusal(
            f"That file unpacks to over {LIMITS.unpacked_bytes:,} bytes. Send the list as text."
        )
    return roster


def _find_roster(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    files = (member for member in archive.infolist() if not member.filename.startswith("__MACOSX/"))
    rosters = [member for member in files if member.filename.lower().endswith(".ros")]
    if len(rosters) != 1:
        raise Refusal(f"That zip holds {len(rosters)} rosters (.ros files). Send just one.")
    if rosters[0].flag_bits & 1:
        raise Refusal("That zip is locked with a password. Send the roster without one.")
    # Only these two are unpacked a piece at a time, so that the limit holds.
    if rosters[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal("That zip is packed in a way that I do not read. Send the .ros inside it.")
    return rosters[0]


def _too_deep() -> Refusal:
    return Refusal(
        f"That file nests over {LIMITS.nesting} levels deep, and no list does. {EXPORT_AGAIN}"
    )


def _check_size(depth: int, parts: int) -> None:
    if depth > LIMITS.nesting:
        raise _too_deep()
    if parts > LIMITS.file_parts:
        raise Refusal(f"That file has over {LIMITS.file_parts:,} parts. Send the list as text.")


class _TreeBuilder(ContentHandler):
    """Builds XML into the shape that New Recruit gives the same roster in JSON."""

    def __init__(self) -> None:
        super().__init__()
        self.root: dict[str, Any] = {}
        self._open: list[tuple[Any, list[str]]] = [(self.root, [])]
        self._parts = 0

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self._parts += 1
        _check_size(len(self._open), self._parts)
        self._open.append(([] if name in LIST_ELEMENTS else dict(attrs.items()), []))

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
    """Parse a roster's XML into dictionaries and lists, or refuse it."""
    tree = _TreeBuilder()
    parser = sax.make_parser()
    parser.setContentHandler(tree)
    try:
        parser.parse(io.StringIO(text))
    except DefusedXmlException:
        raise Refusal(f"That XML defines entities, and no roster does. {EXPORT_AGAIN}") from None
    except SAXException:
        raise Refusal(f"That XML is damaged or cut short. {EXPORT_AGAIN}") from None
    return tree.root


def read_json(text: str) -> Any:
    """Parse JSON, or refuse it if it is damaged, too deep or too large."""
    try:
        document = msgspec.json.decode(text)
    except RecursionError:
        raise _too_deep() from None
    except msgspec.DecodeError:
        raise Refusal(f"That JSON is damaged or cut short. {EXPORT_AGAIN}") from None
    # Count the objects and arrays one level at a time, so that no depth can overflow the stack.
    level, depth, parts = [document], 0, 0
    while containers := [item for item in level if isinstance(item, dict | list)]:
        depth, parts = depth + 1, parts + len(containers)
        _check_size(depth, parts)
        level = []
        for container in containers:
            level += container.values() if isinstance(container, dict) else container
    return document


def convert_document(document: object, shape: type[T]) -> T:
    """Convert a parsed document to this type, or refuse it and name the field that is wrong."""
    try:
        return msgspec.convert(document, shape, strict=False)
    except msgspec.ValidationError as error:
        place = str(error).rpartition(".")[2].strip("`") if " - at " in str(error) else "contents"
        raise Refusal(
            f"That list is damaged: I cannot read its “{place}”. {EXPORT_AGAIN}"
        ) from None
