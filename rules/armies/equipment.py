"""A listed unit's weapons."""

import re
from collections.abc import Iterable, Sequence

from rules.armies.listing import Entry, Row
from rules.armies.profile_rows import Cast
from rules.core.limits import LIMITS
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.words import quoted
from rules.data.core import CORE
from rules.parsing.names import fold, near_misses
from rules.units.custom_weapons import MACHINES, names_machine
from rules.units.traits_and_weapons import find_weapon, hand_weapon_names, weapon_names
from rules.units.vocabulary import ARMIES, WORDS, bare, by_key, ends_with, is_one_of, key, mentions

MISSILES = by_key({n: (*weapon_names(n), *ARMIES.weapons.get(n, ())) for n in CORE.missiles})
HAND_WEAPONS = by_key(
    {name: (*hand_weapon_names(name), *ARMIES.weapons.get(name, ())) for name in CORE.melee.weapons}
)
ARMOUR = ARMIES.armour
PLAIN_ARMOUR = (*WORDS.shield, *(words for suit in ARMOUR.suits for words in suit.words))
SCORE = re.compile(r"(?<![\d+-])([1-6]) ?\+")
STATED = re.compile(r"armou?r(?: save| value)?[ :(]{0,3}([1-6])\+|\b([1-6])\+ armou?r")
HIDE = re.compile(r"scaly skin[ :(]{0,3}([2-6])\+|armou?red hide \(([1-3])\)")
WARD = re.compile(r"\b([2-6])\+ ?(?:ward|ws$)|\bward(?: save)?(?: of)?[ :(]{0,3}([2-6])\+")
CONDITION = re.compile(
    r"\b(?:if|when|whenever|while|whilst|until|unless|may|once|only|within|enemy|caused by)\b"
    r"|\bagainst (?!(?:any|all) (?:wounds|hits|attacks|damage))"
)


def machine_of(entry: Entry, row: Row | None) -> str:
    """The list's name for a war machine: one that the bot knows, or else the most exact."""
    names = [*filter(names_machine, entry.options), *([row.name] if row else []), entry.book_name]
    return next((name for name in names if key(name) in MACHINES), names[0])


def missile_of(entry: Entry, guesses: list[str]) -> str | None:
    carried = [
        *(each for each in entry.options if key(each) in MISSILES),
        *(each for each in entry.options if ends_with(each, WORDS.missiles)),
        *filter(names_machine, entry.options),
    ]
    return _first(carried, "shoots", guesses)


def melee_of(entry: Entry, mounted: bool, guesses: list[str]) -> str | None:
    carried = [each for each in entry.options if key(each) in HAND_WEAPONS]
    usable = [each for each in carried if mounted or HAND_WEAPONS[key(each)] != "lance"]
    return _first(usable, "fights", guesses)


def _first(carried: Sequence[str], use: str, guesses: list[str]) -> str | None:
    if len(set(map(key, carried))) > 1:
        guesses.append(f"{use} with {quoted(bare(carried[0]))}, of its several weapons")
    return next(iter(carried), None)


def weapon_called(listed: str, guesses: list[str]) -> str | None:
    """The bot's name for a weapon. One that it does not know keeps its own."""
    if known := MISSILES.get(key(listed)) or MACHINES.get(key(listed)):
        return known
    name = fold(bare(listed))[: LIMITS.name_length].strip("* ")
    weapons = [*CORE.missiles, *CORE.machines]
    try:
        found: str | None = find_weapon(State(), name)
    except Refusal:
        # So like a known weapon that it would be taken for a slip of the finger.
        within = (each for each in weapons if mentions(name, (each,)))
        likely = max(within, key=len, default=None)
        found = likely or next(iter(near_misses(name, weapons, weapon_names)), None)
    if found != name:
        guesses.append(f"{found or 'no weapon'} for {quoted(listed)}")
    return found


def score(text: str) -> int | None:
    found = SCORE.search(text)
    return int(found[1]) if found else None


def _suit(option: str) -> int | None:
    return next((suit.save for suit in ARMOUR.suits if mentions(option, suit.words)), None)


def _is_shield(option: str) -> bool:
    return mentions(bare(option), WORDS.shield)


def is_only_a_save(name: str) -> bool:
    return is_one_of(name, PLAIN_ARMOUR) or bool(STATED.match(fold(name)) or HIDE.match(fold(name)))


def wears_heavy_armour(entry: Entry) -> bool:
    # Scaly skin (Heavy armour) saves as well as it, without the weight.
    return any((save := _suit(bare(each))) and save <= ARMOUR.heavy for each in entry.options)


def _best(saves: Iterable[int | None]) -> int | None:
    return min(filter(None, saves), default=None)


def armour_of(entry: Entry, cast: Cast, steps: int, guesses: list[str]) -> int | None:
    """`steps` counts its mount and its barding."""
    names = "\n".join(map(fold, (*entry.options, *entry.rules)))
    replaced = re.search(r"\(replaces? shield", names)
    steps += not replaced and any(map(_is_shield, entry.options))
    hides = (ARMOUR.unarmoured - int(save) if save else int(n) for save, n in HIDE.findall(names))
    suit = _best((*map(_suit, entry.options), *entry.suits)) or ARMOUR.unarmoured
    worked_out = max(ARMOUR.best, suit - steps * ARMOUR.step - max(hides, default=0))
    printed = (score(row.armour) for row in (cast.own, cast.chariot) if row)
    stated = _best((*printed, *(int(a or b) for a, b in STATED.findall(names))))
    # A printed save may leave out the options that were bought.
    if worked_out >= (stated or ARMOUR.unarmoured):
        return stated
    guesses.append(f"armour {worked_out}+, from its equipment")
    return worked_out


def ward_of(entry: Entry, cast: Cast, guesses: list[str]) -> int | None:
    if cast.own and (stated := score(cast.own.ward)):
        return max(stated, 2)
    always: dict[str, int] = {}
    sometimes: list[str] = []
    for name, text in (*((each, each) for each in (*entry.options, *entry.rules)), *entry.texts):
        for sentence in filter(WARD.search, " ".join(text.lower().split()).split(".")):
            if CONDITION.search(sentence):
                sometimes.append(name)
            else:
                always[name] = min(int(a or b) for a, b in WARD.findall(sentence))
    if not always:
        guesses += (f"no ward from {quoted(name)}, which has conditions" for name in sometimes[:1])
        return None
    best = min(always, key=always.__getitem__)
    guesses.append(f"ward {always[best]}+, from {quoted(best)}")
    return always[best]
