"""Gives each listed unit that has no profile a guess that agrees with what else is known of it."""

import re
from collections.abc import Iterable

from rules.armies.inference.profile_rows import barded_move
from rules.armies.inference.traits import MOUNTED
from rules.armies.listing import ListedUnit, Listing
from rules.core.units import Profile
from rules.core.words import join_words
from rules.data.core import CORE
from rules.data.special_rules import TRAITS
from rules.data.stock_profiles import STOCK, Stock
from rules.record import replace
from rules.units.custom_weapons import is_machine_name
from rules.units.profiles import parse_profile, write_profile
from rules.units.traits_and_weapons import in_trait_order, parse_traits
from rules.units.unit_spec import UnitSpec
from rules.units.vocabulary import VOCABULARY, WORDS, ends_with, is_one_of, mentions

SIZES, USUAL_CHARIOT = VOCABULARY.sizes, VOCABULARY.chariots
MONSTERS = tuple(stock for stock in STOCK.mounts if stock.is_monster)
UNKNOWN_MONSTER = replace(MONSTERS[-1], traits=("large-monster",))
STEEDS = tuple(stock for stock in STOCK.mounts if not stock.is_monster)
CHARIOT = next(stock for stock in STOCK.troops if "chariot" in stock.traits)
SWARM = next(stock for stock in STOCK.troops if "swarm" in stock.traits)
LARGE = next(stock for stock in STOCK.troops if stock.size and not stock.traits)
LARGE_CHARACTERS = tuple(stock for stock in STOCK.characters if stock.size)


def _named(name: str, among: Iterable[Stock]) -> Stock | None:
    return next((stock for stock in among if ends_with(name, stock.words)), None)


def troops_named(name: str) -> Stock | None:
    """Return the kind of troops or of monster that a unit's name shows it to be, if any."""
    return _named(name, (*STOCK.troops, *MONSTERS))


def is_character_title(name: str) -> bool:
    """Return whether a single model of this name is a character."""
    name = re.sub(r"(?i) on foot$", "", name)
    has_title = ends_with(name, WORDS.titles) or is_one_of(name.partition(" ")[0], STOCK.honorifics)
    return has_title or bool(_named(name, (*STOCK.wizards, *STOCK.characters)))


def is_chariot_name(name: str) -> bool:
    return ends_with(name, WORDS.chariots) or ends_with(name, CHARIOT.words)


def is_mount_name(name: str) -> bool:
    """Return whether a character's option is something that he rides."""
    is_ridden = is_chariot_name(name) or _named(name, STOCK.mounts) or ends_with(name, WORDS.steeds)
    return bool(is_ridden) and not is_one_of(name, WORDS.not_mounts)


def with_stock_profiles(listing: Listing) -> Listing:
    """Return the listing with a guessed profile for every unit that has none."""
    return replace(listing, units=tuple(with_stock_profile(u, u.name) for u in listing.units))


def with_stock_profile(unit: ListedUnit, kind: str, mount: str = "", army: str = "") -> ListedUnit:
    """Return a unit with a guessed profile, unless it has one.

    `kind` is its name in its army book, and `mount` is the list's name for what it rides.
    """
    spec = unit.spec
    if spec.profile:
        return unit
    listed = set(parse_traits(spec.traits)) | ({"character"} if spec.joined else set())
    own = _own_stock(spec, kind, listed)
    traits = listed | (set(own.traits) - MOUNTED)
    steed = _mount_stock(spec, kind, mount, traits)
    size = own.size
    if "chariot" in traits:
        spec, own, size = _with_chariot(spec, traits), _in_chariot(own), SIZES.chariot
    elif steed and steed.is_monster:
        traits = (traits | {*steed.traits, "rides-large-monster"}) - {"cavalry", "large-monster"}
        size = 1 + Profile.of(steed.profile).wounds
    elif steed:
        traits, size = traits | {*steed.traits, "cavalry"}, size or SIZES.cavalry
        if "barding" in traits:
            steed = _barded(steed, (army, kind, mount, *traits, *(spec.notes or ())))
    elif own.is_monster:
        size = Profile.of(own.profile).wounds
    spec = replace(
        spec,
        profile=f"{own.profile} / {_mount_profile(steed, spec)}" if steed else own.profile,
        guessed=True,
        traits=", ".join(in_trait_order(traits)) or None,
        size=spec.size or size,
    )
    guesses = [g for g in unit.guesses if "cavalry" in traits or not g.startswith("cavalry")]
    if added := in_trait_order(traits - listed):
        guesses.append(f"{join_words(added)}, like others of its kind")
    return replace(unit, spec=_with_named_arms(spec, kind, guesses), guesses=tuple(guesses))


def _with_named_arms(spec: UnitSpec, kind: str, guesses: list[str]) -> UnitSpec:
    """Arm troops who are named after a weapon, such as Spearmen, if they list none of its sort."""
    weapon = next((name for name, words in STOCK.arms.items() if ends_with(kind, words)), None)
    is_missile = weapon in CORE.missiles
    if not weapon or (spec.weapon if is_missile else spec.melee):
        return spec
    guesses.append(f"{weapon}, from its name")
    return replace(spec, weapon=weapon) if is_missile else replace(spec, melee=weapon)


def with_stock_mount(unit: ListedUnit, mount: str, army: str) -> ListedUnit:
    """Return a rider whose own profile was given, with a guessed one for his named mount."""
    assert unit.spec.profile
    rider, given = parse_profile(unit.spec.profile)
    if given or is_chariot_name(mount):
        return unit
    unknown = replace(unit, spec=replace(unit.spec, profile=None))
    guess = with_stock_profile(unknown, "", mount, army)
    _, slash, steed = (guess.spec.profile or "").partition(" / ")
    return replace(guess, spec=replace(guess.spec, profile=write_profile(rider) + slash + steed))


def _own_stock(spec: UnitSpec, kind: str, traits: set[str]) -> Stock:
    """Return the kind of model that a unit's own profile is guessed from."""
    if "large-monster" in traits:
        named = troops_named(kind)
        return named if named and named.is_monster else UNKNOWN_MONSTER
    if "character" in traits:
        named = _named(kind, (*LARGE_CHARACTERS, *STOCK.wizards, *STOCK.characters))
        is_wizard = any(TRAITS[trait].has_effect("wizard level") for trait in traits)
        return named or (STOCK.wizards if is_wizard else STOCK.characters)[-1]
    if "chariot" in traits:
        return CHARIOT
    if is_machine_name(spec.weapon or ""):
        return Stock((), CORE.gunnery.crew_profile)
    if "swarm" in traits:
        return SWARM
    named = troops_named(kind)
    if named and (named is not CHARIOT) and ("cavalry" in named.traits or not traits & MOUNTED):
        return named
    if (spec.size or 1) >= CORE.formation.large_strength and not traits & MOUNTED:
        return LARGE
    is_heroic = (spec.models or 1) == 1 and (spec.points or 0) >= STOCK.hero_price
    return (STOCK.characters if is_heroic else STOCK.troops)[-1]


def _mount_stock(spec: UnitSpec, kind: str, mount: str, traits: set[str]) -> Stock | None:
    """Return the kind of beast that a unit rides or is pulled by, or None if it is on foot."""
    if not (traits & MOUNTED or spec.mount_toughness):
        return None
    is_lone_rider = "chariot" not in traits and (spec.models or 1) == 1
    if is_lone_rider and (monster := _named(mount, MONSTERS)):
        return monster
    if "rides-large-monster" in traits and "chariot" not in traits:
        return UNKNOWN_MONSTER
    # What follows "of" is ignored, since the Knights of the White Wolf ride horses.
    name = mount or ("" if "character" in traits else re.split(r"(?i) of ", kind)[0])
    return next((steed for steed in STEEDS if mentions(name, steed.words)), STEEDS[-1])


def _barded(steed: Stock, names: Iterable[str]) -> Stock:
    profile = Profile.of(steed.profile)
    slowed = replace(profile, move=barded_move(profile.move, names))
    return replace(steed, profile=write_profile(slowed))


def _mount_profile(steed: Stock, spec: UnitSpec) -> str:
    profile = Profile.of(steed.profile)
    return write_profile(replace(profile, toughness=spec.mount_toughness or profile.toughness))


def _in_chariot(crewman: Stock) -> Stock:
    """Return a crewman's skills with a chariot's Movement, Toughness and Wounds."""
    body = Profile.of(CHARIOT.profile)
    profile = replace(
        Profile.of(crewman.profile), move=body.move, toughness=body.toughness, wounds=body.wounds
    )
    return replace(crewman, profile=write_profile(profile))


def _with_chariot(spec: UnitSpec, traits: set[str]) -> UnitSpec:
    """Fill in a chariot's impact hits, crew and steeds. A character is his chariot's whole crew."""
    return replace(
        spec,
        impact=spec.impact or f"S{STOCK.impact_strength}",
        crew_count=spec.crew_count or (None if "character" in traits else USUAL_CHARIOT.crew),
        steed_count=spec.steed_count or USUAL_CHARIOT.steeds,
    )
