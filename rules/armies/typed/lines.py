"""Splits a typed entry, without its prices, into its count, its name and its details."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from rules.armies.inference.posted_words import LEVEL, MOST_ITEMS, is_item, spelt_out
from rules.armies.inference.saves import is_only_a_save
from rules.armies.inference.stock_profiles import is_mount_name
from rules.armies.typed.prices import COUNT
from rules.core.refusal import Refusal
from rules.data.posted_lists import POSTS
from rules.data.special_rules import HAND_WEAPONS
from rules.parsing.names import exact_word, fold_name, near_misses, part_matches
from rules.parsing.numbers import NUMBER, read_whole
from rules.units.profiles import PROFILE_LENGTH
from rules.units.traits_and_weapons import hand_weapon_names, is_trait
from rules.units.typed_details import Detail, read_detail, spec_from_details, split_details
from rules.units.unit_spec import UnitSpec
from rules.units.vocabulary import WORDS, ends_with

EXAMPLE = "`20 Spearmen (4 3 3 3 3 1 3 1 7, spear, armour 5+, 120 points)`"
_PROFILE = r"(?:\bm\W{0,2})?(?:\d+\W+(?:[a-z]{1,2}\W{0,2})?){4}"
NAME = re.compile(
    rf'"(?P<quoted>[^"]+)"|(?P<bare>.*?)'
    rf"(?=[(\[:|=]|(?<!\w)@|@(?!\w)|,(?!\d{{3}})| ?- | with | [x×] ?\d| {_PROFILE}|$)",
    re.I,
)
# Finds what separates details, apart from commas. Group 1 is kept whole: a quotation, or the
# brackets of `Fly (9)` or `Hatred (Elves)`. Group 2, a count, becomes its own detail.
_LIMITED_RULE = r"\b(?:hatred|hates?|fear|terror|blow|first|attacks) ?\([^()\d,]{1,40}\)"
SEPARATOR = re.compile(
    rf'((?<!\d)"[^"]*"|{_LIMITED_RULE}|(?<=[^\W\d]) ?\([-+\dd]{{1,5}}\))'
    r"|((?<![\w.])(?<!\d )[x×] ?\d+\b)"
    r"|[()\[\]]|(?<=[^\W\d]|\+) - |(?<=[^\W\d] )(?=with )",
    re.I,
)
_CELL = r"(?:(?:[wb]s|ld|[mstwia]) ?)?\d\d?"
PROFILE_WITH_COMMAS = re.compile(rf"\b(?:{_CELL}, ){{{PROFILE_LENGTH - 1}}}{_CELL}\b", re.I)
FEWEST_PROFILE_NUMBERS = 4  # a detail with this many numbers was meant as a profile
MOST_JOINED = 5  # the most details that "and" may join; any more is taken for a sentence
DEFAULT_WEAPONS = ("hand weapon", "hand weapons")
# "2x 10 Archers" or "2 units of 10 Archers"
COPIES = re.compile(
    r"(\d\d?)(?: ?[x×] ?| (?:units|regiments|blocks|mobs) of )\(?(\d+)\)? (?=\D)", re.I
)
# "10 Archers x2"
COPIES_AFTER = re.compile(r'(\d+)[x×]? ([^,("]+?) \(?[x×] ?([2-9])\b\)?', re.I)
RIDING = r"(?:mounted on|riding(?: in| on)?|rides(?: in| on)?|on|in) (?:an? |the |his |her )?"
# Details that people run on after a name, with no comma.
RUN_ON = re.compile(rf" (?={LEVEL}\b|(?:full command|fc|bsb)\b|{RIDING}(?P<mount>[^,(]+))", re.I)
# Options that end a regiment's name, as in "20 Zombies mus/std". "Chaos Champion" is a name.
LONGEST_ABBREVIATION = 5  # longer shorthand, such as "greatsword", may be part of a name
_SHORT_OPTIONS = (
    *(
        word
        for words in POSTS.shorthand.values()
        for word in words
        if len(word) <= LONGEST_ABBREVIATION
    ),
    *("musician", "standard"),
)
_RUN_ON_OPTION = "|".join(map(re.escape, _SHORT_OPTIONS))
_BETWEEN_OPTIONS = r" and | ?[/&+] ?| "
OPTIONS_AFTER_NAME = re.compile(
    rf" ((?:{_RUN_ON_OPTION})(?:(?:{_BETWEEN_OPTIONS})(?:{_RUN_ON_OPTION}|champion)){{0,9}}) ?$",
    re.I,
)
# "Level 2 Shaman", which is read as "Shaman, Level 2".
LEVEL_BEFORE_NAME = re.compile(
    r"^((?:1x? )?)((?:level|lvl?)\.? ?[1-4]) ([^,(]+?)(?= with |[,(:]| - |$)", re.I
)
# The level in "level 2 dispel scroll", which needs a comma after it. Group 1 skips a quotation.
LEVEL_BEFORE_DETAIL = re.compile(rf'("[^"]*")|(\b{LEVEL})(?= [^\W\d])(?! wizard| upgrade)', re.I)
# What may join two details in place of a comma.
JOINS = re.compile(r" (?:and|&|\+) |(?<=[^\W\d])(?: ?/ ?|\+|[.:] )(?=[^\W\d])", re.I)


class TypedLine(NamedTuple):
    """What an entry says outright, and the words in it that are left to be interpreted."""

    name: str
    is_quoted: bool
    spec: UnitSpec
    words: tuple[str, ...]
    copies: int  # how many units of `spec.models` it is
    is_times: bool  # its count was written like "2x" or "x2"


def name_in(text: str) -> str:
    """Return the name of the unit that an entry describes."""
    name = _count_and_name(_copies_and_rest(text)[1])[1]
    return name["quoted"] or name["bare"].strip(" .-")


def _count_and_name(line: str) -> tuple[re.Match[str] | None, re.Match[str]]:
    counted = COUNT.match(line)
    name = NAME.match(line, counted.end() if counted else 0)
    assert name  # the bare name may be empty
    return counted, name


def _copies_and_rest(text: str) -> tuple[int, str]:
    """Return how many units alike an entry is, and the line for one, with its name set apart."""
    copies = 1
    if found := COPIES.match(text):
        copies, text = int(found[1]), f"{found[2]} {text[found.end() :]}"
    elif found := COPIES_AFTER.match(text):
        copies, text = int(found[3]), f"{found[1]} {found[2]}, {text[found.end() :]}"
    if '"' in text.partition(",")[0]:
        return copies, text
    text = re.sub(r"(?i)\bw/ ?", "with ", text)
    text = LEVEL_BEFORE_NAME.sub(r"\1\3, \2", text)
    text = _with_options_apart(RUN_ON.sub(_set_apart, text))
    return copies, LEVEL_BEFORE_DETAIL.sub(lambda found: found[1] or f"{found[2]},", text)


def _with_options_apart(text: str) -> str:
    """Put commas before the options that are run on after a regiment's name."""
    counted, name = _count_and_name(text)
    found = OPTIONS_AFTER_NAME.search(text, name.start(), name.end())
    if not (found and counted and counted[1] != "1"):
        return text
    options = re.split(_BETWEEN_OPTIONS, found[1], flags=re.I)
    return ", ".join((text[: found.start()], *options)) + text[found.end(1) :]


def _set_apart(found: re.Match[str]) -> str:
    """Return a comma for the space before a run-on detail, or else the space."""
    before = found.string[: found.start()]
    mount = re.split(r"(?i) (?:with|and|-) ", found["mount"] or "")[0]
    is_detail = not mount or is_mount_name(mount)
    is_tied = re.search(
        r"(?i)(?:^\d+x?|\b(?:mounted|riding|rides|with|and|to|wizard|magic))$", before
    )
    is_name = is_tied and re.search(r"(?i)wizard$", before) and "," not in before
    return ", " if is_detail and (is_name or not is_tied) and not before.count('"') % 2 else " "


def read_line(text: str, weapons: Collection[str], names: Collection[str]) -> TypedLine:
    """Read an optional number of models, a name, and then details in any order.

    `names` are the list's units, folded. A single model "with Spears" joins a unit of that name.
    """
    copies, text = _copies_and_rest(text)
    counted, name = _count_and_name(text)
    rest, unquoted = text[name.end() :], (name["bare"] or "").strip(" .-")
    if not (name["quoted"] or re.search(r"[^\W\d]", unquoted)):
        raise Refusal(f"A unit needs a name, like {EXAMPLE}.")
    models = [(counted[0], ("models", read_whole(counted[1])))] if counted else []
    is_regiment = bool(counted and read_whole(counted[1]) > 1)
    if not _may_name_host(rest, () if is_regiment else names):
        rest = rest.removeprefix(" with")
    details = [*models, *_read_details(rest, weapons, None if is_regiment else names)]
    spec = spec_from_details(pair for pair in details if pair[1][0] != "words")
    if spec.models is None and (number := re.search(r" (\d+)$", unquoted)):
        raise Refusal(
            f"Is {number[1]} the number of models? Put that first, or the name in double quotes."
        )
    words = tuple(str(value) for _, (field, value) in details if field == "words")
    is_times = any(
        re.search("(?i)[x×]", typed)
        for typed, (field, _) in details
        if field == "models" and re.search(r"\d", typed)
    )
    return TypedLine(name["quoted"] or unquoted, not unquoted, spec, words, copies, is_times)


def _may_name_host(rest: str, names: Collection[str]) -> bool:
    """Return whether a "with" right after a name is followed by something like a unit's name."""
    host = re.split(r"[,(]", rest.removeprefix(" with "))[0].strip(" .")
    among = list(names)
    return '"' in host or bool(
        part_matches(host, among, lambda name: (name,))
        or near_misses(host, among, lambda name: (name,))
    )


def _read_details(
    text: str, weapons: Collection[str], hosts: Collection[str] | None
) -> Iterator[tuple[str, Detail]]:
    """Yield each detail as it was typed and as it was read. Anything unknown is one of "words".

    `hosts` are the units that it may join, and None for a regiment.
    """
    text = PROFILE_WITH_COMMAS.sub(lambda found: found[0].replace(",", ""), text)
    parted = ", ".join(map(_with_commas, split_details(text)))
    arms: dict[str, object] = {}
    for whole in split_details(parted):
        first, _, host = whole.strip(" .").partition(" ")
        if fold_name(first) == "with" and fold_name(host) in (hosts or ()):
            yield whole, ("joined", host)
            continue
        trimmed = re.sub(
            r"^[ :|=@.]*(?:- (?!\d+ \d))?|[ .|=@*]+$|(?<=[^\W\d]) (?:-|and)$", "", whole
        )
        if hosts is None and '"' not in trimmed:
            trimmed = re.sub(r"(?i)^with ", "", trimmed)
        for typed in _split_joined(trimmed, weapons):
            field, value = _read_known_detail(typed, weapons) or ("words", _as_option(typed))
            # A unit has one weapon of each sort, so any other is a note.
            if field in ("weapon", "melee") and arms.setdefault(field, value) != value:
                field, value = "notes", typed
            yield typed, (field, value)


def _with_commas(piece: str) -> str:
    """Put commas in place of whatever else separates details, such as brackets and dashes."""
    if re.search(r" x\d\)?$", piece) and is_trait(trait := piece.strip("() ")):
        return trait  # like Rune of Fury x2
    piece = re.sub(r'"[^"]*"|(?<![^(:])([^(:"]{3,60}?) \(?[x×] ?(\d)\b\)?', _count_first, piece)
    return SEPARATOR.sub(lambda found: found[1] or f", {found[2] or ''}, ", piece)


def _count_first(found: re.Match[str]) -> str:
    """Rewrite "Dispel Scroll x2" as "2x Dispel Scroll", so that it does not count models."""
    item = (found[1] or "").strip().removeprefix("with ")
    is_counted_item = item and is_item(item) and int(found[2]) <= MOST_ITEMS
    return f" {found[2]}x {item}" if is_counted_item else found[0]


def _as_option(typed: str) -> str:
    """Return unknown words as a builder would list them, so that "on a horse" is "horse"."""
    mount = re.sub(f"(?i)^{RIDING}", "", typed)
    # "In a chariot" must not become "chariot", which is a trait and would make him one.
    if mount != typed and is_trait(mount) and is_mount_name(mount):
        return f"war {mount}"
    return mount if is_mount_name(mount) else typed


def _split_joined(typed: str, weapons: Collection[str]) -> list[str]:
    """Split "spears and shields" into two details, but keep "Sword of Ice and Fire" as one."""
    parts = JOINS.split(re.sub(r"^(?:armed with|with|and|&) ", "", typed, flags=re.I))
    may_split = '"' not in typed and parts != [typed] and len(parts) <= MOST_JOINED
    is_whole = (
        exact_word(typed, HAND_WEAPONS, hand_weapon_names)
        or is_trait(typed)
        or spelt_out(typed) != typed
        or (not typed.lower().startswith("with ") and read_detail(typed, weapons))
    )
    is_several = (
        may_split
        and not is_whole
        and (
            any(_is_known_detail(part, weapons) for part in parts)
            or is_item(parts[-1])
            or ends_with(parts[-1], WORDS.missiles)
        )
    )
    return [
        spelt
        for part in (parts if is_several else [typed])
        if re.search(r"\w", part) and fold_name(spelt := spelt_out(part)) not in DEFAULT_WEAPONS
    ]


def _is_known_detail(typed: str, weapons: Collection[str]) -> bool:
    return bool(
        read_detail(typed, weapons)
        or is_trait(typed)
        or fold_name(typed) in DEFAULT_WEAPONS
        or spelt_out(typed) != typed
        or is_only_a_save(typed)
        or is_mount_name(typed)
    )


def _read_known_detail(typed: str, weapons: Collection[str]) -> Detail | None:
    if detail := read_detail(typed, weapons):
        return detail
    if times := re.fullmatch(r"[x×] ?(\d+)", typed, re.I):
        return "models", read_whole(times[1])
    if re.fullmatch(rf"(?=\d){NUMBER}", typed):
        raise Refusal(f"Is {typed} its models or its price? Write `x{typed}` or `{typed} points`.")
    if len(re.findall(r"\d+", typed)) >= FEWEST_PROFILE_NUMBERS:
        return "profile", typed
    counted = re.fullmatch(r"(\d+)x (.+)", typed)
    if counted and is_trait(several := f"{counted[2]} x{counted[1]}"):  # like "rune of fury x2"
        return "traits", several
    return ("traits", typed) if is_trait(typed) else None
