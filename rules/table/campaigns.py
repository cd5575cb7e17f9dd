"""Opens the next battle of a campaign, and keeps the campaign's score."""

from collections.abc import Sequence

from rules.core.campaign import Battle, Campaign
from rules.core.characters import part_from_missing_hosts
from rules.core.limits import LIMITS
from rules.core.orders import Event, Order, Play
from rules.core.pieces import SIDES, Battery, Platform, Section, SectionTurn, Side
from rules.core.players import COMPUTER, Player, Seat, computer_player
from rules.core.refusal import Refusal
from rules.core.rulebook import RULEBOOK
from rules.core.scenario import Scenario
from rules.core.state import Result, State, Weather
from rules.core.units import Unit
from rules.data.campaign import CAMPAIGN
from rules.data.club_rules import CLUB
from rules.data.random_terrain import BATTLEFIELDS
from rules.data.sea import WARSHIP
from rules.land.army import army_points, new_units, units_of
from rules.record import Record, replace
from rules.sea.fleets.limits import ships_bought_by
from rules.sea.fleets.presets import PRESETS
from rules.table.ending import list_prizes, total_points
from rules.table.keeping_secrets import deploy_by_default
from rules.table.new_game import NewGame, announce_game, lay_scenario
from rules.table.reinforcements import points_to_spend, reinforce_computers_army
from rules.table.survivors import (
    bring_ship,
    bring_unit,
    earns_promotion,
    prizes_of,
    survives,
    take_prize,
)
from rules.table.switches import HouseRules
from rules.weather.rolling import RollWeather, apply_weather

# Fleets keep these switches from their own last battle, and armies never get them from a fleet's.
SEA_SWITCHES = {*CLUB.switches, *RULEBOOK.naval_switches}


class Allowance(Record):
    """What one player, or a side that has none, may spend on reinforcements."""

    player: Player | None
    points: float


class ForceChanges(Record):
    """What became of one side's force between two battles. Pieces are given by name."""

    side: Side
    losses: tuple[str, ...] = ()
    left_behind: tuple[str, ...] = ()  # batteries, which cannot go to another battlefield
    prizes: tuple[str, ...] = ()
    prizes_let_go: tuple[str, ...] = ()  # its points did not allow them
    veterans: tuple[str, ...] = ()
    allowances: tuple[Allowance, ...] = ()
    bought: tuple[str, ...] = ()  # by the computer, on land, if the lists are open
    weakened: tuple[str, ...] = ()  # units on land that come back with fewer models


class NextBattleOpened(Event):
    """A campaign's next battle was opened."""

    secrecy = "public"
    rules = ("campaigns",)

    campaign: Campaign
    players: tuple[Player, ...]
    forces: tuple[ForceChanges, ...]  # none, if the campaign has had no battle of this kind
    at_sea: bool
    burnt: int = 0  # sections of terrain that are still burnt from an earlier battle


class CampaignScored(Event):
    """A campaign's battle ended."""

    secrecy = "public"
    rules = ("campaigns",)

    battles: tuple[Battle, ...]


class SetUpReplaced(Event):
    """A player chose another battle in place of this one, which had not begun."""

    secrecy = "public"

    by: str


class ReplaceSetUp(Order):
    """End a campaign's set-up without its counting. The caller must have checked who may."""

    is_declaration = False

    def carry_out(self, play: Play) -> None:
        play.state = replace(play.state, result=Result(None, "ended"))
        play.tell(SetUpReplaced(play.player.name))


def was_fought(state: State) -> bool:
    """Return whether a game counts as a battle: it is over, and either began or was conceded."""
    result = state.result
    return bool(state.scenario and result and (state.turn or result.how == "conceded"))


def season_of(state: State) -> str | None:
    """Return the season or region that a game is fought in, if it has one."""
    if state.campaign:
        return state.campaign.season
    return state.weather.season if state.weather else None


def battles_so_far(state: State, game: int = 0) -> tuple[Battle, ...]:
    """Return a campaign's finished battles, with this one if it is over. `game` is its number."""
    earlier = state.campaign.battles if state.campaign else ()
    if not (state.scenario and state.result and was_fought(state)):
        return earlier
    title, points = state.scenario.title, total_points(list_prizes(state))
    at_sea, winner = state.kind == "sea", state.result.winner
    return (*earlier, Battle(title, at_sea, season_of(state), winner, points, game))


def announce_campaign_score(play: Play) -> None:
    """Tell a campaign's score, if this order has ended one of its battles."""
    if play.state.campaign and was_fought(play.state):
        play.tell(CampaignScored(battles_so_far(play.state)))


def games_to_follow(battles: Sequence[Battle], scenario: Scenario) -> tuple[int | None, int | None]:
    """Return the last game that these forces fought in, and the last on this battlefield."""
    same_kind = [battle for battle in battles if battle.at_sea == scenario.sea]
    same_ground = [battle for battle in same_kind if battle.title == scenario.title]
    forces, ground = (some[-1].game if some else None for some in (same_kind, same_ground))
    return forces, ground


def next_season(season: str | None) -> str:
    """Return the season after this one. A region stays as it is, and no season counts as spring."""
    seasons = CAMPAIGN.seasons
    if season and season not in seasons:
        return season
    return seasons[(seasons.index(season or seasons[0]) + 1) % len(seasons)]


class OpenNextBattle(Order):
    """Open the battle that follows a finished one, with its survivors and the next season."""

    scenario: Scenario
    # The last states of the battle just fought and of `games_to_follow`, by their games' numbers.
    ends: dict[int, State]
    seats: tuple[Seat, ...]
    referee: Player | None = None
    points: int | None = None
    weather: Weather | None = None  # if this battle's was rolled before its scenario was changed

    def carry_out(self, play: Play) -> None:
        last = self.ends[max(self.ends)]
        battles = battles_so_far(last, max(self.ends))
        if len(battles) >= LIMITS.campaign_battles:
            raise Refusal(
                f"A campaign has at most {LIMITS.campaign_battles} battles. Start a new game."
            )
        forces, ground = (self.ends.get(n or 0) for n in games_to_follow(battles, self.scenario))
        if forces and self.points:
            raise Refusal("These forces have fought before, and keep their `points`. Leave it out.")
        own_map = last.campaign.keeps_own_map if last.campaign else not last.mapped
        season, names = next_season(season_of(last)), _ship_names_so_far(last)
        campaign = Campaign(battles, season, forces is not None, own_map, names)
        terms = self._terms(campaign, last, forces, ground)
        terms.check()
        play.state = self._empty_table(terms, campaign, last, forces or last)
        changes = _bring_forces(play, forces, ground is forces) if forces else []
        if ground:
            sections = {key: _as_left(section) for key, section in ground.sections.items()}
            play.state = replace(play.state, sections=sections, theme=ground.theme)
        lay_scenario(play, terms.scenario, keeps_places=play.state.mapped or not self.scenario.sea)
        if forces:
            changes = [_reinforce_and_deploy(play, forces, each) for each in changes]
        burnt = sum(section.fire == "burnt" for section in play.state.sections.values())
        announce_game(play)
        people = play.state.people()
        play.tell(NextBattleOpened(campaign, people, tuple(changes), self.scenario.sea, burnt))
        self._settle_weather(play, campaign.season)

    def _terms(
        self, campaign: Campaign, last: State, forces: State | None, ground: State | None
    ) -> NewGame:
        scenario = ground.scenario if ground and ground.scenario else self.scenario
        if ground and _has_burnt_every_target(ground):
            scenario = replace(scenario, objective=_objective_without_targets(scenario))
        return NewGame(
            scenario,
            self.points or _points_for(scenario, forces),
            map=bool(scenario.convoy) or not campaign.keeps_own_map,
            rounds=ground.rounds if ground else scenario.rounds or last.rounds,
            level=last.level,
            house=_house_rules(last, forces),
        )

    def _empty_table(self, terms: NewGame, campaign: Campaign, last: State, forces: State) -> State:
        """Return the new game's state, with its players but no pieces.

        Its ids go on from the last battle's, so that any earlier battle's pieces keep theirs.
        """
        computer = computer_player(on_land=not self.scenario.sea)
        seats = (
            Seat(
                computer if seat.player == COMPUTER else seat.player,
                seat.side,
                asks_about=seat.asks_about,
                dispelling=seat.dispelling,
            )
            for seat in self.seats
        )
        return replace(
            terms.empty_table(),
            campaign=campaign,
            last_id=last.last_id,
            seats=tuple(seats),
            referee=self.referee,
            past_referees=(self.referee.id,) if self.referee else (),
            reserved_for=last.reserved_for,
            own_missiles=last.own_missiles | forces.own_missiles,
            land_machines=last.land_machines | forces.land_machines,
            kept_gun_points=forces.kept_gun_points,
            review=replace(forces.review, guessed_generals=()),
            past_sides=last.past_sides,
            computer_may_reinforce=campaign.has_survivors and self.scenario.sea,
        )

    def _settle_weather(self, play: Play, season: str) -> None:
        """Roll the season's weather, unless the scenario sets it or it has been rolled already."""
        if play.state.weather:
            return
        if self.weather:
            apply_weather(play, self.weather)
        else:
            is_region = season not in CAMPAIGN.seasons  # Lizardmen who came once will stay
            RollWeather(season, cold_anyway=is_region).carry_out(play)


def _points_for(scenario: Scenario, forces: State | None) -> int | None:
    """Return the points of the forces' last battle. If it set none, the larger army stands in."""
    if not forces:
        return PRESETS.ready_made if scenario.sea else BATTLEFIELDS.points
    if forces.points or scenario.sea:
        return forces.points or WARSHIP.max_points
    largest = max(army_points(units_of(forces, side)) for side in SIDES)
    return max(largest, WARSHIP.min_points) if largest else None


def _house_rules(last: State, forces: State | None) -> HouseRules:
    """Return the last battle's house rules, with those that the forces were bought under."""
    house = HouseRules.of(last)
    own = HouseRules.of(forces) if forces else HouseRules({}, {})
    switches = {name: value for name, value in house.switches.items() if name not in SEA_SWITCHES}
    switches |= {name: value for name, value in own.switches.items() if name in SEA_SWITCHES}
    machines, rules = house.machines | own.machines, house.rules | own.rules
    return replace(house, switches=switches, machines=machines, rules=rules)


def _has_burnt_every_target(end: State) -> bool:
    """Return whether a battle had terrain that scored if set alight, and has left none."""
    targets = [section for section in end.sections.values() if section.worth]
    return bool(targets) and not any(_as_left(section).worth for section in targets)


def _objective_without_targets(scenario: Scenario) -> str:
    scoring = "ships" if scenario.sea else "the armies' losses"
    batteries = ", and may buy shore batteries" if scenario.batteries else ""
    defence = f" {scenario.defender} defends{batteries}." if scenario.defender else ""
    return f"Every target has burnt in an earlier battle, so only {scoring} score.{defence}"


def _ship_names_so_far(last: State) -> tuple[str, ...]:
    earlier = last.campaign.ship_names if last.campaign else ()
    return tuple(dict.fromkeys((*earlier, *(ship.name for ship in last.ships.values()))))


def _as_left(section: Section) -> Section:
    """Return terrain as the next battle finds it. What has burnt cannot score again."""
    section = replace(section, this_turn=SectionTurn())
    return section if section.fire == "unburnt" else replace(section, fire="burnt", worth=0)


def _bring_forces(play: Play, end: State, is_same_ground: bool) -> list[ForceChanges]:
    """Add each side's survivors, and then the ships that it captured."""
    changes = [_bring_survivors(play, end, side, is_same_ground) for side in SIDES]
    play.state = part_from_missing_hosts(play.state)
    return [_take_prizes(play, end, each) for each in changes]


def _bring_survivors(play: Play, end: State, side: Side, is_same_ground: bool) -> ForceChanges:
    """Add the pieces of a side that fight again, and return what became of its force."""
    force: list[Platform | Unit] = [*ships_bought_by(end, side), *units_of(end, side)]
    losses, left_behind, veterans, weakened = [], [], [], []
    for piece in force:
        if not survives(end, piece):
            losses.append(piece.name)
        elif isinstance(piece, Battery) and not is_same_ground:
            left_behind.append(piece.name)
        else:
            if isinstance(piece, Unit):
                bring_unit(play, piece)
                if play.current(piece).headcount < piece.full_headcount:
                    weakened.append(piece.name)
            else:
                bring_ship(play, end, piece)
            if earns_promotion(piece):
                veterans.append(piece.name)
    return ForceChanges(
        side, tuple(losses), tuple(left_behind), veterans=tuple(veterans), weakened=tuple(weakened)
    )


def _take_prizes(play: Play, end: State, changes: ForceChanges) -> ForceChanges:
    """Give a side the ships that it captured, and return its changes with what became of them."""
    kept, let_go = list[str](), list[str]()
    for ship in prizes_of(end, changes.side):
        (kept if take_prize(play, ship) else let_go).append(ship.name)
    return replace(changes, prizes=tuple(kept), prizes_let_go=tuple(let_go))


def _reinforce_and_deploy(play: Play, end: State, changes: ForceChanges) -> ForceChanges:
    """Put a side on the map, and return its changes with what its players may spend."""
    side, players = changes.side, {player.id: player for player in play.state.players()}
    allowances = tuple(
        Allowance(players.get(owner or ""), points)
        for owner in play.state.owners(side)
        if (points := points_to_spend(play.state, side, owner)) is not None
    )
    if play.state.kind == "land" and COMPUTER in play.state.players(side):
        reinforce_computers_army(play, end, side)
    try:
        deploy_by_default(play, side)
    except Refusal:
        raise Refusal(f"{side}'s fleet does not fit there. Choose another `scenario`.") from None
    bought = () if play.state.lists_are_sealed else new_units(play.state, side, COMPUTER.id)
    return replace(changes, allowances=allowances, bought=tuple(unit.name for unit in bought))
