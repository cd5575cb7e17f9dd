"""The wording of sea events: fleets, sailing, broadsides and damage."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bot.features.combat.shooting import MISFIRES, flight_text
from bot.ui.markup import bold, small
from bot.ui.narration import (
    MOST_NAMES,
    Advice,
    SummaryItem,
    at_range,
    range_text,
    roll_text,
    round_distances,
    summarise,
    tell,
)
from rules.board.positions import write_pose
from rules.combat.war_machines import Misfire
from rules.core.orders import LinesSkipped
from rules.core.pieces import Ship
from rules.core.words import capitalise, count, half_inches, halves, inches, join_words, number
from rules.data.sea import MERCHANTMAN, WARSHIP
from rules.sea.damage import BreakTested, MastsLost, ShipCondition, ShipLost
from rules.sea.fleeing_and_drifting import Grounded, RolledMoveMade
from rules.sea.fleets.adding import BatteriesAdded, MachineDefined, ShipAdded
from rules.sea.fleets.deployment import Deployed
from rules.sea.fleets.importing import FleetAdded
from rules.sea.fleets.presets import ReadyMadeBattleSetUp
from rules.sea.fleets.typed_fleets import write_machine
from rules.sea.gunnery.broadside import GunFired, ShipConditionReported, Volley
from rules.sea.movement import NearestEnemy, Sailed
from rules.sea.ship_fires import SetAlight, ShipBurned
from rules.sea.wind import WindOrCurrentRolled, describe_flow

FATES = {
    "sunk": "is sunk, with all aboard",
    "fled": "has fled the battle",
    "safe": "is safely through",
    "captured": "is captured",
    "destroyed": "is destroyed",
}


def masts_text(ship: ShipCondition | Ship) -> str:
    """Write the wounds left on each of a ship's masts or funnels."""
    wounds = ", ".join(f"{left}/{WARSHIP.mast_wounds}" for left in ship.masts)
    return f"{ship.spar}{'' if len(ship.masts) == 1 else 's'} {wounds}"


def ship_state_text(ship: ShipCondition) -> str:
    """Write a ship's wounds left, and any states such as burning."""
    return ", ".join((bold(f"{ship.wounds}/{ship.full}"), *ship.states))


def count_hulls(kinds: Iterable[str]) -> str:
    """Write how many ships there are of each kind, like "2 frigates, 1 sloop"."""
    plurals = {"battery": "batteries", MERCHANTMAN: "merchantmen"}
    return ", ".join(count(n, kind, plurals.get(kind, "")) for kind, n in Counter(kinds).items())


def points_text(spent: float, limit: int | None) -> str:
    """Write the points spent, out of the limit if there is one."""
    return f"{number(spent)}{f' of {limit}' if limit else ''} points"


def nearest_enemy_text(nearest: NearestEnemy) -> str:
    """Write how a move changed a ship's distance from the nearest enemy.

    Distances are rounded up, so that an enemy just out of range never seems to be within it.
    """
    now, before = round(nearest.distance, 1), round(nearest.before, 1)
    gap = range_text(nearest.distance)
    how = "closes to" if now < before else "draws away to" if now > before else "stays"
    if not nearest.off:
        return f"{how} {gap} from {nearest.enemy}"
    side = nearest.off if nearest.off in ("bow", "stern") else f"{nearest.off} side"
    return f"{how} {gap} off {nearest.enemy}'s {side}"


@tell.register
def _tell_ship_added(event: ShipAdded) -> Iterator[str]:
    kind = f"{'an' if event.kind[0] in 'aeiou' else 'a'} {event.kind}"
    yield f"{bold(event.ship)} joins {event.side}: {kind}, {number(event.points)} points."
    yield f"Guns: {event.guns}."
    if event.hint:
        yield Advice(small("Ships are placed for you. `/ship deploy` moves one during set-up."))


@tell.register
def _tell_batteries_added(event: BatteriesAdded) -> Iterator[str]:
    yield (
        f"{bold(join_words(event.names))} guard the shore for {event.side}: one {event.gun} each, "
        f"{number(event.points)} points the pair."
    )


@tell.register
def _tell_deployed(event: Deployed) -> Iterator[str]:
    yield f"{bold(event.ship)} deploys at {write_pose(event.pose)}."


@tell.register
def _tell_sailed(event: Sailed) -> Iterator[str]:
    how = nearest_enemy_text(event.nearest_enemy) if event.nearest_enemy else "makes its move"
    yield f"{bold(event.ship)} {how} ({round_distances(event.course)})."
    if event.hurried:
        yield "Crippled and at full speed, it cannot fire this turn."
    yield small(f"Uses {half_inches(event.cost)} of {half_inches(event.allowance)}")


def _fleet_heading(event: FleetAdded) -> str:
    return bold(f"{event.side}'s fleet: {points_text(event.points, event.limit)}")


@tell.register
def _tell_fleet_added(event: FleetAdded) -> Iterator[str]:
    if event.is_whole_fleet:
        how = ", in place of the fleet that it had" if event.replaced else ""
    else:
        how = f", with these added{' instead' if event.replaced else ''}"
    yield _fleet_heading(event) + how
    for ship in event.ships:
        hands = (
            f"; {count(ship.squad_models, 'fighting hand')}" if ship.squad_models else ship.squads
        )
        yield f"• {bold(ship.ship)}, {ship.kind} ({number(ship.points)}): {ship.guns}{hands}."
    if event.renamed:
        yield small(
            f"Named so as to tell them apart: {join_words(event.renamed, most=MOST_NAMES)}."
        )
    if event.skipped:
        yield from tell(LinesSkipped(event.skipped))


@tell.register
def _tell_ready_made_battle(event: ReadyMadeBattleSetUp) -> Iterator[str]:
    yield "Both fleets are loaded. Pick a shot, and use `/turn next` to reload."


@tell.register
def _tell_machine_defined(event: MachineDefined) -> Iterator[str]:
    yield f"{event.by} defined the {bold(event.name)}: {write_machine(event.machine)}."


@tell.register
def _tell_wind_or_current(event: WindOrCurrentRolled) -> Iterator[str]:
    yield f"{capitalise(event.what)}: {describe_flow(event.toward)} (rolled {event.rolled})."


@tell.register
def _tell_masts_lost(event: MastsLost) -> Iterator[str]:
    if event.left:
        yield f"{bold(f'A {event.spar} falls on {event.ship}')}, leaving {event.left}."
    else:
        loss = "is dismasted" if event.spar == "mast" else "is disabled, with no funnel left"
        yield f"{bold(f'{event.ship} {loss}')}, and will drift with the current."


@tell.register
def _tell_break_tested(event: BreakTested) -> Iterator[str]:
    outcome = "holds" if event.test.passed else "breaks"
    flight = "" if event.test.passed else " It cannot fire, and will flee until it rallies."
    yield f"{bold(f'{event.ship} is crippled and {outcome}')} {roll_text(event.test)}.{flight}"


@tell.register
def _tell_set_alight(event: SetAlight) -> Iterator[str]:
    yield bold(f"{event.ship} is set alight.")


@tell.register
def _tell_ship_burned(event: ShipBurned) -> Iterator[str]:
    outcome = "takes a wound" if event.test.passed else "takes no wound"
    yield (
        f"{event.ship} is burning, and {outcome} at S{WARSHIP.fire_strength} "
        f"{roll_text(event.test)}: {event.standing.wounds}/{event.standing.full}."
    )


def _is_stopped_at_once(event: RolledMoveMade) -> bool:
    return event.stopped_after is not None and halves(event.stopped_after) == "0"


def _cannot_move_text(event: RolledMoveMade) -> str:
    return f"{event.ship} cannot {event.how.removesuffix('s')}, with {event.obstacle} in the way"


@tell.register
def _tell_rolled_move(event: RolledMoveMade) -> Iterator[str]:
    where = describe_flow(event.toward) if event.toward else "toward the nearest edge"
    speed = "" if event.how == "drifts" else f"speed {number(event.speed)}, "
    dice = "rolled {}+{}".format(*event.faces)
    if _is_stopped_at_once(event):
        yield f"{_cannot_move_text(event)} ({speed}{dice})."
        return
    stop = f", but meets {event.obstacle}" if event.obstacle else ""
    stop += "" if event.stopped_after is None else f" after {half_inches(event.stopped_after)}"
    end = f" It {nearest_enemy_text(event.nearest_enemy)}." if event.nearest_enemy else ""
    move = bold(f"{event.how} {inches(event.distance)}")
    yield f"{event.ship} {move} {where} ({speed}{dice}){stop}.{end}"


@tell.register
def _tell_grounded(event: Grounded) -> Iterator[str]:
    yield (
        f"{bold(f'{event.ship} runs aground')} for {count(event.wounds, 'wound')} on a D6: "
        f"{ship_state_text(event.standing)}."
    )


@tell.register
def _tell_ship_lost(event: ShipLost) -> Iterator[str]:
    yield bold(f"{event.ship} {FATES[event.fate]}.")


@tell.register
def _tell_ship_condition(event: ShipConditionReported) -> Iterator[str]:
    rigging = f"{masts_text(event.standing)}; hull " if event.show_masts else ""
    yield f"{event.ship}: {rigging}{ship_state_text(event.standing)}."


@tell.register
def _tell_volley(event: Volley) -> Iterator[str]:
    damage = sum(gun.damage for gun in event.guns)
    target = event.target + (f"'s {event.spar}" if event.aim == "mast" else "")
    if damage:
        yield bold(f"{event.ship} hits {target} for {count(damage, 'wound')}")
    elif any(gun.hits for gun in event.guns):
        unharmed = any(gun.wound for gun in event.guns)
        yield bold(f"{event.ship} hits {target}{', but does no harm' if unharmed else ''}")
    elif any(gun.flight and not isinstance(gun.flight, Misfire) for gun in event.guns):
        yield bold(f"{event.ship} misses {target}")
    elif any(gun.flight for gun in event.guns):
        yield bold(f"{event.ship} misfires at {target}")
    else:
        yield bold(f"{event.ship} fails to fire on {target}")
    guns = count(len(event.guns), f"{event.facing} gun" if event.facing else "gun")
    yield small(at_range(guns, event.range, event.range_assumed))
    for gun in event.guns:
        yield f"• {capitalise(gun.gun)} {', '.join(_gun_phrases(gun, event.range))}."
    for reason in event.held:
        yield f"• Held fire: {reason}."


def _gun_phrases(gun: GunFired, distance: float) -> Iterator[str]:
    """Yield one gun's weather roll, flight and wound roll, each as a phrase."""
    if gun.weather:
        outcome = "beats" if gun.weather.passed else "is stopped by"
        yield f"{outcome} the weather {roll_text(gun.weather)}"
    if gun.flight:
        yield flight_text(gun.flight, distance)
    if gun.wound and gun.damage:
        die = "" if gun.damage_die == "1" else f" ({gun.damage_die})"
        yield f"wounds {roll_text(gun.wound)} for {bold(str(gun.damage))}{die}"
    elif gun.wound:
        yield f"does not wound {roll_text(gun.wound)}"


@summarise.register
def _summarise_fleet_added(event: FleetAdded) -> Iterator[str]:
    names = join_words((ship.ship for ship in event.ships), most=MOST_NAMES)
    instead = " instead" if event.replaced else ""
    yield f"{_fleet_heading(event)}, with {len(event.ships)} added{instead}: {names}"


@summarise.register
def _summarise_ship_burned(event: ShipBurned) -> Iterator[SummaryItem]:
    ship = f"{event.ship} ({event.standing.wounds}/{event.standing.full})"
    verb = "wounds" if event.test.passed else "does not wound"
    yield SummaryItem(f"Fire {verb} {ship}", f"Fire {verb} {{}} ships", ship)


@summarise.register
def _summarise_volley(event: Volley) -> Iterator[str]:
    yield next(tell(event))
    for gun in event.guns:
        if isinstance(gun.flight, Misfire) and gun.flight.result != "fizzled":
            yield f"{capitalise(gun.gun)} misfires: {MISFIRES[gun.flight.result]}"


@summarise.register
def _summarise_break_tested(event: BreakTested) -> Iterator[str]:
    yield f"{event.ship} is crippled and {'holds' if event.test.passed else 'breaks'}"


@summarise.register
def _summarise_rolled_move(event: RolledMoveMade) -> Iterator[str]:
    if _is_stopped_at_once(event):
        yield _cannot_move_text(event)
        return
    gone = event.distance if event.stopped_after is None else event.stopped_after
    stop = f", meets {event.obstacle}" if event.obstacle else ""
    end = f", and {nearest_enemy_text(event.nearest_enemy)}" if event.nearest_enemy else ""
    yield f"{event.ship} {event.how} {half_inches(gone)}{stop}{end}"


@summarise.register
def _summarise_grounded(event: Grounded) -> Iterator[str]:
    yield f"{event.ship} runs aground ({event.standing.wounds}/{event.standing.full})"


@summarise.register
def _summarise_wind_or_current(event: WindOrCurrentRolled) -> Iterator[str]:
    yield f"{capitalise(event.what)}: {describe_flow(event.toward)}"
