"""Who strikes whom in a round of close combat, in what order, and with how many models.

The dice and the odds both follow a `RoundPlan`, and keep their count of wounds as `Injuries`.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules.combat.attack_numbers import FIGHTING, IMPOSSIBLE, Attack, AttackNumbers, attack_numbers
from rules.combat.challenges import Challenge, best_fighter, champion_of, has_champion, is_character
from rules.combat.crews import as_passenger
from rules.combat.engagement import Engagement, own_face
from rules.combat.leadership_numbers import is_immune
from rules.combat.obstacles import defends_obstacle
from rules.combat.wounds import monster_under, rider_alone, rider_of, wounds_to_destroy
from rules.core.units import Unit
from rules.data.core import CORE
from rules.parsing.numbers import Amount, read_amount
from rules.record import replace
from rules.units.effects import Situation, effects_on, own_effects
from rules.units.handlers import handlers_of

# The part of a unit that strikes or is struck. "own" is its troops, or the character himself.
Part = Literal["own", "champion", "mount", "handlers"]
Hindrance = Literal["fear", "obstacle"]
# When a strike comes, before Initiative is compared.
IMPACT, FIRST, CHARGING, USUAL, LAST, DYING = range(6)


class Victim(NamedTuple):
    """Models that are wounded as one: troops, a character, a monster, handlers or a duellist."""

    unit: Unit  # with this part's own profile and number of models
    part: Part
    is_duelling: bool = False

    @property
    def wounds_left(self) -> int:
        return wounds_to_destroy(self.unit)

    def fallen(self, wounds: int) -> int:
        """Return how many of its models this many wounds would slay."""
        return min(self.unit.models, (self.unit.wounded + wounds) // self.unit.wounds_each)


class Injury(NamedTuple):
    """The wounds that one victim has taken so far in a round."""

    wounds: int = 0  # in a challenge, this includes any beyond what it had
    by_enemy: tuple[tuple[int, int], ...] = ()  # each enemy unit's id, and its share of them
    regenerable: int = 0  # how many of them may be regenerated
    regeneration: int = IMPOSSIBLE
    is_burnt: bool = False


Injuries = tuple[Injury, ...]  # one for each of a plan's victims


class PlannedStrike(NamedTuple):
    """Some models that strike together, with the same attack, at the same target."""

    striker: Unit  # with the profile that strikes
    attack: Attack
    part: Part
    host: Unit  # the unit that they fight in
    enemy: Unit  # the enemy unit that they touch
    victim: int  # the index of the victim that they themselves are, or are part of
    targets: tuple[int, ...]  # the indexes of victims; they strike the first that still stands
    models: int  # that strike if none is slain first
    attacks_each: int
    timing: tuple[int, int]  # its place in the order, and for a charger when it charged
    is_leader: bool = False  # a champion or his steed, who falls last of his unit
    spare: int = 0  # other models against this enemy, who are removed as casualties first
    is_extra: bool = False  # this is the attack that a second weapon gives
    hindrance: Hindrance | None = None
    timing_rules: tuple[str, ...] = ()
    impact: Amount | None = None  # the hits that each model causes in place of attacks
    characters: tuple[int, ...] = ()  # the victims that they turn on once no target stands
    most_on_characters: int = 0  # how many of the models can do that


class RoundPlan:
    """The victims and the strikes of one round, before any dice."""

    def __init__(self, fight: Engagement, challenge: Challenge | None) -> None:
        self.fight = fight
        accepted = challenge and not challenge.is_refused
        self._duellists = (
            [challenge.challenger, challenge.opponent] if challenge and accepted else []
        )
        self._retired = challenge.opponent.id if challenge and challenge.is_refused else None
        self._refused_by = challenge.opponent.side if challenge and challenge.is_refused else None
        self.victims = [victim for unit in fight.everyone for victim in self._victims_in(unit)]
        self._index = {(one.unit.id, one.part): index for index, one in enumerate(self.victims)}
        hosts = [host for host in fight.hosts if not host.this_turn.has_fought]
        strikes = [*self._duel_strikes(), *(s for host in hosts for s in self._unit_strikes(host))]
        self.strikes = [strike for strike in strikes if strike.targets and strike.attacks_each]
        self.strikes += self._dying_strikes()
        self.unhurt: Injuries = (Injury(),) * len(self.victims)

    def in_order(self, initiatives: list[int], first_side: int) -> list[PlannedStrike]:
        """Return the strikes in order, given their Initiatives and the side that wins a tie."""
        wins_ties = self.fight.sides[first_side][0].side
        ranked = zip(self.strikes, initiatives, strict=True)
        keyed = {
            index: (strike.timing, -initiative, strike.host.side != wins_ties)
            for index, (strike, initiative) in enumerate(ranked)
        }
        return [self.strikes[index] for index in sorted(keyed, key=keyed.__getitem__)]

    def side_that_wins_ties(self, initiatives: list[int]) -> int | None:
        """Return the side that goes first at equal Initiative, or None if they must roll off."""
        ranked = list(zip(self.strikes, initiatives, strict=True))
        ours, theirs = (
            {
                (one.timing, initiative)
                for one, initiative in ranked
                if one.host.side == side[0].side
            }
            for side in self.fight.sides
        )
        if ours.isdisjoint(theirs):
            return 0
        for index, side in enumerate(self.fight.sides):
            lasting = (unit.last_round for unit in side if not self.fight.is_first_round(unit))
            if any(last and last.outcome == "won" for last in lasting):
                return index
        return None

    def initiative(self, strike: PlannedStrike, striker: Unit) -> int:
        """Return a strike's Initiative, from the striker's profile and his special rules."""
        effects = effects_on(self.fight.state, striker, strike.attack.situation)
        return effects.characteristic(striker, "initiative")

    def target(self, strike: PlannedStrike, injuries: Injuries) -> int | None:
        """Return the index of the victim that a strike falls on, if any is still standing."""
        targets = strike.targets + strike.characters
        standing = (at for at in targets if injuries[at].wounds < self.victims[at].wounds_left)
        return next(standing, None)

    def handlers_sharing(self, strike: PlannedStrike, injuries: Injuries) -> int | None:
        """Return the index of any living handlers on whom some of these impact hits may fall."""
        at = self._index.get((strike.enemy.id, "handlers")) if strike.impact else None
        return at if at is not None and injuries[at].wounds < self.victims[at].wounds_left else None

    def models_striking(self, strike: PlannedStrike, injuries: Injuries) -> int:
        """Return how many of a strike's models are left to make it, and can reach its target."""
        models = self._models_left(strike, injuries)
        if strike.characters and self.target(strike, injuries) in strike.characters:
            return min(models, strike.most_on_characters)
        return models

    def _models_left(self, strike: PlannedStrike, injuries: Injuries) -> int:
        victim, injury = self.victims[strike.victim], injuries[strike.victim]
        if strike.timing[0] == DYING:
            return victim.fallen(injury.wounds)
        standing = victim.unit.models - victim.fallen(injury.wounds)
        if strike.is_leader or victim.unit.models == 1:
            return min(strike.models, standing)
        lost = victim.fallen(dict(injury.by_enemy).get(strike.enemy.id, 0))
        if not strike.host.contacts or not strike.host.is_formed:
            lost = victim.fallen(injury.wounds)
        troops = standing - (victim.part != "handlers" and self.has_champion_in_ranks(strike.host))
        return max(0, min(strike.models - max(0, lost - strike.spare), troops))

    def is_halved(self, strike: PlannedStrike) -> bool:
        """Return whether stupidity keeps half of a strike's models from making it."""
        return strike.striker.is_stupid and not (
            strike.is_leader or strike.impact or strike.timing[0] == DYING
        )

    def halved(self, strike: PlannedStrike, models: int, odd_model_strikes: bool) -> int:
        """Return how many stupid models strike. A champion is one of the half that does."""
        champion = self.has_champion_in_ranks(strike.host) and strike.striker.id == strike.host.id
        return max(0, (models + champion + odd_model_strikes) // 2 - champion)

    def numbers(self, attack: Attack, index: int, target: Unit | None = None) -> AttackNumbers:
        """Return an attack's numbers on a victim. `target` is that victim with rolled figures."""
        victim = self.victims[index]
        struck = target or victim.unit
        if lost := self.rules_lost_by_refusing(struck):
            struck = replace(struck, lost_rules=struck.lost_rules + lost)
        numbers = attack_numbers(self.fight.state, attack, struck)
        most = victim.wounds_left + CORE.melee.most_overkill
        return numbers._replace(most_wounds=most) if victim.is_duelling else numbers

    def injured(
        self,
        injuries: Injuries,
        index: int,
        strike: PlannedStrike,
        numbers: AttackNumbers,
        wounds: int,
        lethal: int,
    ) -> Injuries:
        """Return the injuries after a strike's `wounds`, of which `lethal` are killing blows."""
        victim, old = self.victims[index], injuries[index]
        most = victim.wounds_left + (CORE.melee.most_overkill if victim.is_duelling else 0)
        if not (victim.is_duelling and numbers.regeneration < IMPOSSIBLE):
            wounds = min(wounds, most - old.wounds)
        if not wounds:
            return injuries
        by_enemy = dict(old.by_enemy)
        by_enemy[strike.host.id] = by_enemy.get(strike.host.id, 0) + wounds
        is_burnt = old.is_burnt or numbers.flaming
        regeneration = IMPOSSIBLE if is_burnt else numbers.regeneration
        regenerable = old.regenerable + max(0, wounds - lethal) if regeneration < IMPOSSIBLE else 0
        new = Injury(
            old.wounds + wounds, tuple(by_enemy.items()), regenerable, regeneration, is_burnt
        )
        return (*injuries[:index], new, *injuries[index + 1 :])

    def has_champion_in_ranks(self, host: Unit) -> bool:
        """Return whether a unit's champion strikes among its troops in this round."""
        is_away = host.id == self._retired or (host.id, "champion") in self._index
        return has_champion(host) and not is_away and self.fight.is_in_contact(host)

    def rules_lost_by_refusing(self, unit: Unit) -> tuple[str, ...]:
        """Return the rules that a unit loses because its side has refused a challenge."""
        return (
            own_effects(unit).rules("lost when refusing") if unit.side == self._refused_by else ()
        )

    def is_at_rear(self, unit: Unit) -> bool:
        """Return whether a character has been sent to the rear for refusing a challenge."""
        return unit.id == self._retired and is_character(unit)

    def _dying_strikes(self) -> list[PlannedStrike]:
        """Return the one blow that each slain model strikes, if a spell gives it that."""
        found: dict[int, PlannedStrike] = {}
        for strike in self.strikes:
            unit = strike.striker
            is_dying = unit.has_effect("strikes when slain") and strike.part != "mount"
            if is_dying and not strike.impact and strike.victim not in found:
                profile = replace(unit.profile, attacks=1, random=())
                bare = replace(unit, profile=profile, melee=None, traits=())
                bare = replace(bare, own_rules=(), enchantments=())
                found[strike.victim] = strike._replace(
                    striker=bare,
                    attack=strike.attack._replace(attacker=bare),
                    attacks_each=1,
                    timing=(DYING, 0),
                    is_leader=False,
                    timing_rules=own_effects(unit).rules("strikes when slain"),
                )
        return list(found.values())

    def _duel_party(self, duellist: Unit) -> list[Unit]:
        """Return a duellist and the monster that he rides, if that is listed as another unit."""
        host = self.fight.host(duellist)
        rides_host = host.id != duellist.id and rider_of(self.fight.state, host) == duellist
        return [duellist, host] if rides_host else [duellist]

    def _is_duelling(self, unit: Unit) -> bool:
        return any(unit in self._duel_party(duellist) for duellist in self._duellists)

    def _victims_in(self, unit: Unit) -> Iterator[Victim]:
        is_duelling = self._is_duelling(unit)
        if handlers := handlers_of(unit):
            yield Victim(handlers, "handlers")
        if unit in self._duellists and not is_character(unit):
            troops = replace(unit, models=unit.models - 1, wounded=unit.wounded * (unit.models > 1))
            yield Victim(troops, "own")
            yield Victim(champion_of(unit), "champion", True)
            return
        if monster := monster_under(unit):
            rider = replace(rider_alone(unit), mount_toughness=monster.profile.toughness)
            yield from (Victim(rider, "own", is_duelling), Victim(monster, "mount", is_duelling))
        else:
            yield Victim(as_passenger(self.fight.state, unit), "own", is_duelling)

    def _parts_of(self, *units: Unit, duelling: bool = False) -> tuple[int, ...]:
        """Return the indexes of these units' victims that are in the challenge, or are not."""
        parts: tuple[Part, ...] = ("own", "champion", "mount")
        found = (self._index.get((unit.id, part)) for unit in units for part in parts)
        return tuple(i for i in found if i is not None and self.victims[i].is_duelling == duelling)

    def _duel_strikes(self) -> Iterator[PlannedStrike]:
        for duellist, opponent in zip(self._duellists, self._duellists[::-1], strict=True):
            targets = self._parts_of(*self._duel_party(opponent), duelling=True)
            for unit in self._duel_party(duellist):
                part: Part = "champion" if (unit.id, "champion") in self._index else "own"
                yield from self._strikes(unit, part, 1, self.fight.host(opponent), targets)

    def _unit_strikes(self, host: Unit) -> Iterator[PlannedStrike]:
        """Yield the strikes of a unit and its characters, apart from any in a challenge."""
        fight = self.fight
        leaders: list[tuple[Unit, Part]] = [
            (character, "own")
            for character in fight.characters(host)
            if fight.is_in_contact(character)
            and not fight.stands_behind(character)
            and not character.this_turn.has_fought
            and not (self._is_duelling(character) or self.is_at_rear(character))
        ]
        if self.has_champion_in_ranks(host):
            leaders.append((host, "champion"))
        champion = self.has_champion_in_ranks(host) or (host.id, "champion") in self._index
        in_contact = fight.troops_in_contact(host, self._retired)
        yield from self._strikes_from_the_back(host, in_contact)
        for enemy, touching in in_contact:
            in_the_way = host.handlers_left if own_face(host, enemy) == "rear" else 0
            models = max(0, touching - in_the_way)
            yield from self._impact_hits(host, enemy, models)
            usual, chosen = self._targets(host, enemy)
            places = CORE.melee.most_on_one_model if chosen else 0
            spare_places = CORE.melee.most_on_one_model  # against characters who outlive the troops
            for leader, part in leaders:
                if part == "own" and not host.is_chariot:
                    yield from self._impact_hits(leader, enemy, 1)
                own_choice = self._targets(leader, enemy)[1] if part == "own" else chosen
                strikes = self._strikes(leader, part, 1, enemy, own_choice or usual)
                yield from self._or_at_characters(strikes, min(1, spare_places))
                spare_places = max(0, spare_places - 1)
                places = max(0, places - bool(own_choice))
            troops = max(0, models - champion)
            leaders, champion = [], False
            if self.victims[self._index[host.id, "own"]].is_duelling:
                continue
            aimed = min(troops, places)
            strikes = self._strikes(host, "own", aimed, enemy, chosen, spare=troops - aimed)
            yield from self._or_at_characters(strikes, aimed)
            limits = effects_on(fight.state, host, fight.situation(host, enemy)).of("rear attacks")
            behind = min(fight.models_behind(host, enemy, models), troops - aimed) if limits else 0
            strikes = self._strikes(host, "own", troops - aimed - behind, enemy, usual)
            yield from self._or_at_characters(strikes, max(0, spare_places - aimed))
            for strike in self._strikes(host, "own", behind, enemy, usual, spare=troops - behind):
                yield strike._replace(
                    attacks_each=min(strike.attacks_each, limits[0].effect.amount),
                    timing_rules=(*strike.timing_rules, limits[0].rule),
                )

    def _or_at_characters(
        self, strikes: Iterator[PlannedStrike], models: int
    ) -> Iterator[PlannedStrike]:
        """Let this many of the models strike characters, if their targets are slain first."""
        for strike in strikes:
            in_reach = self._parts_of(*self._characters_in_reach(strike.host, strike.enemy))
            others = tuple(at for at in in_reach if at not in strike.targets)
            yield strike._replace(characters=others, most_on_characters=models)

    def _characters_in_reach(self, host: Unit, enemy: Unit) -> list[Unit]:
        """Return those of an enemy's characters whom a unit touches."""
        is_behind = own_face(enemy, host) == "rear"
        in_reach = own_face(enemy, host) == "front" or enemy.models == 1 or not enemy.is_formed
        return [
            one
            for one in self.fight.characters(enemy)
            if (is_behind if self.fight.stands_behind(one) else in_reach)
            and not self.is_at_rear(one)
        ]

    def _strikes_from_the_back(
        self, pack: Unit, in_contact: list[tuple[Unit, int]]
    ) -> Iterator[PlannedStrike]:
        """Yield the strikes of a pack's handlers, and of the characters who stand with them.

        They fight any enemy in the rear. Otherwise one may strike over each beast that fights.
        """
        party: list[tuple[Unit, Part]] = [
            (one, "own")
            for one in self.fight.characters(pack)
            if self.fight.stands_behind(one)
            and not (one.this_turn.has_fought or self._is_duelling(one) or self.is_at_rear(one))
        ]
        if handlers := handlers_of(pack):
            party.append((handlers, "handlers"))
        if not (party and in_contact):
            return
        behind = [enemy for enemy, _ in in_contact if own_face(pack, enemy) == "rear"]
        enemy, places = (behind[0], pack.files) if behind else in_contact[0]
        targets = self._targets(pack, enemy)[0]
        for unit, part in party:
            models = min(unit.models, places)
            places -= models
            strikes = list(self._strikes(unit, part, models, enemy, targets, unit.models - models))
            if behind:
                yield from strikes
            elif strikes and (rules := _rules_reaching_over(pack, unit, enemy)):
                rules = (*strikes[0].timing_rules, *rules)
                yield strikes[0]._replace(attacks_each=1, timing_rules=rules)

    def _impact_hits(self, unit: Unit, enemy: Unit, models: int) -> Iterator[PlannedStrike]:
        """Yield a charge's impact hits, which reach a character only if he is alone and on foot."""
        host, situation = self.fight.host(unit), self.fight.situation(unit, enemy)
        effects = effects_on(self.fight.state, unit, situation)
        given = next(
            (one.effect.dice for one in effects.of("impact hits") if one.effect.dice), None
        )
        if not (given and models and "to the front" in situation.conditions):
            return
        hits = read_amount(unit.impact_dice or given)
        struck = self._index.get((enemy.id, "mount"), self._index[enemy.id, "own"])
        attack = Attack(
            unit.impact_strength or unit.profile.strength,
            situation=FIGHTING,
            magical=effects.has("magical") and not unit.rules.magic_weapon,
            by=unit.name,
            reroll_wounds="failed" if effects.has("reroll impact wounds") else None,
        )
        for_each_behind = effects.total("impact from ranks")
        groups = self._by_models_behind(unit, models) if for_each_behind else {0: models}
        for behind, number in groups.items():
            yield PlannedStrike(
                unit,
                attack._replace(strength=attack.strength + behind * for_each_behind),
                "own",
                host,
                enemy,
                self._index[unit.id, "own"],
                (struck,),
                number,
                1,
                (IMPACT, host.this_turn.charge_number),
                timing_rules=effects.rules("impact hits", "reroll impact wounds"),
                impact=hits._replace(bonus=hits.bonus + effects.total("impact hits")),
            )

    def _by_models_behind(self, unit: Unit, models: int) -> dict[int, int]:
        """Return how many of these models of a front rank have each number of models behind them.

        An incomplete last rank stands behind the troops that fight, and not behind characters.
        """
        host = self.fight.host(unit)
        everyone = host.models + len(self.fight.characters(host))
        ranks, odd = divmod(everyone, min(host.width or everyone, everyone))
        deeper = min(odd, models) if unit.id == host.id else 0
        groups = {ranks: deeper, ranks - 1: models - deeper}
        return {behind: number for behind, number in groups.items() if number}

    def _targets(self, unit: Unit, enemy: Unit) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Return the victims that a unit strikes in turn, as usual and for any that it picks out.

        As usual, that is the rank and file alone, or a rider before his monster.
        """
        fight, host = self.fight, self.fight.host(unit)
        characters, rider = self._characters_in_reach(host, enemy), rider_of(fight.state, enemy)
        has_troops = self.victims[self._index[enemy.id, "own"]].wounds_left
        order = [*characters, enemy] if rider or not has_troops else [enemy]
        if not (host.contacts and host.is_formed):
            order += [one for one in fight.hosts if one.side == enemy.side and one not in order]
        usual = self._parts_of(*order)
        if own_face(enemy, host) == "rear" and enemy.handlers_left:
            usual = (self._index[enemy.id, "handlers"], *usual)
        wanted = host.strikes if unit.strikes == "troops" else unit.strikes
        if rider:
            monster = self._parts_of(enemy)[-1:] if wanted == "monsters" else ()
            return (*monster, *usual), ()
        free = [one for one in characters if not self._is_duelling(one)]
        named = [one for one in free if one.id == fight.aimed_at]
        if free and not named and wanted == "characters":
            named = [best_fighter(fight, free, unit)]
        return usual, (*self._parts_of(*named), *usual) if named else ()

    def _strikes(
        self,
        unit: Unit,
        part: Part,
        models: int,
        enemy: Unit,
        targets: tuple[int, ...],
        spare: int = 0,
    ) -> Iterator[PlannedStrike]:
        """Yield the strikes of some models, of their second weapons and of their mounts."""
        if not models:
            return
        fight, host = self.fight, self.fight.host(unit)
        situation, hindrance = fight.situation(unit, enemy), self._hindrance(unit, enemy)
        own = self._index.get((unit.id, part), self._index[unit.id, "own"])
        strikers = [(champion_of(unit) if part == "champion" else unit, part, own, situation)]
        if unit.crewman and part == "own":
            others = replace(unit, crew_count=unit.crew_count - 1)
            his = replace(
                unit, profile=unit.crewman.profile, melee=unit.crewman.melee, crew_count=1
            )
            strikers = [(crew, part, own, situation) for crew in (others, his)]
        if monster := monster_under(unit):
            strikers.append((monster, "mount", self._index[unit.id, "mount"], situation))
        elif unit.mount and unit.mount.weapon_skill and _steeds_can_reach(unit, situation):
            steeds = replace(unit, profile=unit.mount, melee=None)
            strikers.append((steeds, "mount", own, situation._replace(is_mount=True)))
        for striker, its_part, victim, when in strikers:
            each = unit.steed_count if its_part == "mount" else striker.crew_count
            effects = effects_on(fight.state, striker, when)
            attack = Attack(0, True, striker, when, only_sixes=bool(hindrance), by=unit.name)
            place = CHARGING if fight.gains_by_charging(unit) else USUAL
            place = LAST if effects.has("strikes last") else place
            place = FIRST if effects.has("strikes first") else place
            strike = PlannedStrike(
                striker,
                attack,
                its_part,
                host,
                enemy,
                victim,
                targets,
                models,
                effects.characteristic(striker, "attacks") * each,
                (place, host.this_turn.charge_number if place == CHARGING else 0),
                part == "champion",
                spare,
                hindrance=hindrance,
                timing_rules=effects.rules("strikes first") or effects.rules("strikes last"),
            )
            extra = when.including("extra attack")
            if effects_on(fight.state, striker, extra) == effects:
                yield strike
            else:
                yield strike._replace(attacks_each=strike.attacks_each - each)
                second = attack._replace(situation=extra)
                yield strike._replace(attack=second, attacks_each=each, is_extra=True)

    def formation_rules(self, strike: PlannedStrike) -> tuple[str, ...]:
        """Return the rules that let more models make a strike, or took away its charge."""
        host = strike.host
        is_lance = self.fight.is_charging_lance(host) and strike.striker.models > host.files
        lance = own_effects(host).rules("lance formation") if is_lance else ()
        return (*lance, *self.fight.rules_denying_charge(host))

    def _hindrance(self, unit: Unit, enemy: Unit) -> Hindrance | None:
        """Return why a unit hits this enemy only on 6s, if it does."""
        fight, host = self.fight, self.fight.host(unit)
        is_fearless = unit.id != host.id and is_immune(fight.state, unit, "fear", enemy)
        if host.this_turn.afraid and not is_fearless:
            return "fear"
        return "obstacle" if defends_obstacle(fight.state, enemy, host) else None


def _rules_reaching_over(pack: Unit, striker: Unit, enemy: Unit) -> tuple[str, ...]:
    """Return the rules by which a model at the back of a pack may strike an enemy in front."""
    effects, full_ranks = own_effects(striker), pack.models // pack.files
    reach = max(effects.amounts("strikes over beasts"), default=0)
    reaches = own_face(pack, enemy) == "front" and (pack.is_man_sized or full_ranks <= reach)
    return effects.rules("strikes over beasts") if reaches else ()


def _steeds_can_reach(unit: Unit, situation: Situation) -> bool:
    """Return False for a chariot's steeds unless the enemy is to its front."""
    return "chariot" not in unit.traits or "to the front" in situation.conditions
