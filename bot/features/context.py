"""The `Context` that a handler works with, and the registry of handlers for queries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial, singledispatch
from typing import ParamSpec, TypeVar, get_type_hints

from bot.base import clock
from bot.base.rate_limits import RateLimits, Work
from bot.base.timers import Timers, next_timers
from bot.base.workers import WORKERS
from bot.store.store import Store
from bot.stored_records import Entry, Game, Step, ThreadOpener, is_on_discord, to_json
from bot.ui.queries.general import Query
from bot.ui.reply import Caller, Reply
from rules.ai.computer import has_orders
from rules.core.dice import Dice, sealed
from rules.core.limits import LIMITS
from rules.core.orders import Action, Event, Order
from rules.core.players import COMPUTER, Player
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.engine import apply
from rules.record import Record, replace
from rules.table.seats import with_unique_name
from rules.table.secret_events import KeptSecret
from rules.table.secrets import view_for
from rules.table.set_up import waits_on

P = ParamSpec("P")
T = TypeVar("T")
Q = TypeVar("Q", bound=Query)
# At a table this small, with no map, most work is quicker than handing it to a thread.
FEW_PIECES = 100  # ships, models and sections


@dataclass
class Context:
    """One request's caller, game and store. The channel's other requests wait until it is done."""

    store: Store
    caller: Caller
    game: Game
    new_seed: Callable[[], str]
    rate_limits: RateLimits
    threads: ThreadOpener
    present: Callable[[Sequence[Step]], Reply]  # words the result of some orders
    saved: list[Step] = field(default_factory=list)
    # Whether the player's share of processor time is still to be checked. Only a request's first
    # job can be refused, so that none is stopped half done.
    share_unchecked: bool = False
    # Whether the reply will be private, and so may show the player's own secrets.
    sees_secrets: bool = False

    def __post_init__(self) -> None:
        # Work is charged to the first caller, even if the request goes on as someone else.
        self.owner = self.rate_limits.owner(self.caller.player.id)
        self._last_view: tuple[State, Player | None, State] | None = None

    @property
    def viewer(self) -> Player | None:
        """Return the player whose secrets the reply may show, if any."""
        return self.caller.player if self.sees_secrets else None

    @property
    def state(self) -> State:
        """Return the game as the reply may show it. Orders are applied to `game.state` instead."""
        whole, last = self.game.state, self._last_view
        if not (last and last[0] is whole and last[1] is self.viewer):
            last = self._last_view = (whole, self.viewer, view_for(whole, self.viewer))
        return last[2]

    @property
    def saved_entries(self) -> list[Entry]:
        """Return the entries that this request has saved, as the reply may show them."""
        entries = (entry.seen_by(self.viewer) for _, entry in self.saved)
        return [entry for entry in entries if not isinstance(entry.events[0], KeptSecret)]

    @property
    def player(self) -> Player:
        return with_unique_name(self.state, self.caller.player)

    @property
    def manager(self) -> bool:
        return self.caller.manager

    def rate_limit(self, work: Work, amount: int = 1) -> None:
        """Count some work against a Discord player's rate limit, and refuse if it is used up."""
        if is_on_discord(self.caller.channel) and self.player != COMPUTER:
            self.rate_limits.take(self.player.id, work, amount)

    async def in_worker(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a function in a worker thread, so that it does not hold up other channels."""
        return await WORKERS.run(self.owner, partial(function, *args, **kwargs), self._check_share)

    def _check_share(self) -> None:
        if self.share_unchecked and not self.saved:
            self.rate_limits.check_share(self.owner.id)
        self.share_unchecked = False

    async def compute(
        self, work: Callable[[], T], request: Action | None = None, state: State | None = None
    ) -> T:
        """Do a request's work, in a worker unless it is sure to be quick."""
        state = state or self.state
        models = sum(unit.models or 1 for unit in state.units.values())
        pieces = len(state.ships) + models + len(state.sections)
        if state.mapped or pieces > FEW_PIECES or (request and not request.is_quick):
            return await self.in_worker(work)
        return work()

    async def load_game(self, number: int | None) -> Game:
        """Return this channel's game with this number, or by default the newest."""
        if not self.game.version:
            raise Refusal("Nothing has been played in this channel. `/help` says how to start.")
        if number in (None, self.game.number):
            return self.game
        known = number and 0 < number < self.game.number
        game = await self.store.games.numbered(self.caller.channel, number or 0) if known else None
        if game is None:
            raise Refusal(f"This channel's games are numbered 1 to {self.game.number}.")
        return game

    async def load_step(self, number: int, version: int) -> Step:
        """Return a game as it stood at a version, and the entry with that version."""
        game = await self.store.games.at(self.caller.channel, number, version)
        if game is None or game.damaged:
            raise Refusal("That game is erased or damaged. `/game status` shows this channel's.")
        return game, (await self.store.games.entries(game, version, version, self.viewer))[0]

    def next_game(self) -> Game:
        """Return an empty, unsaved game to follow the channel's newest."""
        number = self.game.number + bool(self.game.version)
        return Game(self.caller.channel, number, self.caller.server, self.new_seed(), 0, State())

    def act_for(self, player: Player, state: State) -> None:
        """Carry on as another player, from the state in which their request has been allowed."""
        self.caller = replace(self.caller, player=player, manager=False)
        self.game = replace(self.game, state=state)

    async def carry_out(self, order: Order) -> Reply:
        """Apply an order, save its entry, and return the reply."""
        game = self.next_game() if self.state.result and order.sets_up else self.game
        return await self.commit(await self.compute(partial(self.resolve, game, order), order))

    def resolve(self, game: Game, order: Order, cause: str | None = None, used: int = 0) -> Step:
        """Apply an order and return its step, unsaved.

        `used` is how many of the dice entered by hand have already been drawn.
        """
        cause, faces = cause or self._cause(game), self.caller.faces[used:]
        dice = Dice(sealed(game.seed, cause), faces, self.caller.named_faces)
        state, events = apply(game.state, order, dice, self.caller.player, self.manager)
        game, entry = self.make_step(order, events, game, state)
        by_hand = min(len(faces), len(dice.drawn))
        return game, replace(entry, cause=cause, dice=dice.drawn, by_hand=by_hand, rolls=dice.rolls)

    def state_after(self, steps: Sequence[Step]) -> State:
        """Return the state that these unsaved steps lead to, or the current one if none."""
        return view_for(steps[-1][0].state, self.viewer) if steps else self.state

    def add_step(self, steps: list[Step], order: Order) -> None:
        """Apply a request's next order and append it to `steps`, with a cause of its own."""
        game = steps[-1][0] if steps else self.game
        cause = f"{steps[0][1].cause}-{len(steps)}" if steps else None
        steps.append(self.resolve(game, order, cause, sum(entry.by_hand for _, entry in steps)))

    def make_step(
        self,
        request: Record,
        events: list[Event],
        game: Game,
        state: State,
        basis: int | None = None,
    ) -> Step:
        """Return the unsaved step that would follow this game's newest entry, with no dice."""
        version, now = game.version + 1, clock.now()
        if basis is None:
            basis = game.basis if all(event.aside for event in events) else version
        since = _waiting_since(game, state, now) if is_on_discord(game.channel) else None
        cause, given = self._cause(game), to_json(request)
        downtime = self.store.games.downtime_in(game.channel)
        timers = next_timers(game.timers, game.state, state, self.caller.player, now, downtime)
        game = replace(game, deadline=_deadline(game, state, now), timers=timers)
        player = with_unique_name(state, self.caller.player)
        from_panel = self.caller.pressed == "private"
        entry = Entry(
            version, basis, cause, now, player, given, [], 0, events, from_panel=from_panel
        )
        return replace(game, version=version, state=state, basis=basis, waiting_since=since), entry

    async def commit(self, *steps: Step) -> Reply:
        """Check the limits, word the reply, save the steps together, and return the reply."""
        steps = await self.with_newcomers_absences(steps)
        self._check_room(steps[-1][0])
        self.rate_limit("orders")
        if has_orders(steps[-1][0].state, COMPUTER):
            self.rate_limit("computer turns")
        # Worded first, so that any failure comes while nothing has changed.
        reply = await self.compute(partial(self.present, steps), state=steps[-1][0].state)
        await self.save(*steps)
        return reply

    async def save(self, *steps: Step) -> None:
        await self.store.games.append(*steps)
        self.game = steps[-1][0]
        self.saved += steps

    async def with_newcomers_absences(self, steps: Sequence[Step]) -> tuple[Step, ...]:
        """Return these unsaved steps, with the clock stopped for anyone new to it who is away."""
        game, entry = steps[-1]
        if not (timers := game.timers):
            return tuple(steps)
        known = self.game.timers if self.game.number == game.number else None
        for timer in timers.players:
            if not (known and known.of(timer.player)):
                timers = await self._with_absence(timers, timer.player)
        return (*steps[:-1], (replace(game, timers=timers), entry))

    async def note_absence(self) -> None:
        """Stop or start the caller's clock in this game, after `/turn away`."""
        if self.game.timers:
            timers = await self._with_absence(self.game.timers, self.caller.player.id)
            self.game = replace(self.game, timers=timers)
            await self.store.games.keep_timers(self.game)

    async def _with_absence(self, timers: Timers, player: str) -> Timers:
        settings = await self.store.reminders.settings(self.game.channel, player)
        return timers.with_absence(player, settings.back_at, clock.now())

    def _check_room(self, game: Game) -> None:
        """Refuse if the channel or the game is full. A full game can still be ended."""
        if game.number > LIMITS.games:
            raise Refusal(
                f"A channel keeps at most {LIMITS.games:,} games. Play in another, or erase "
                "these with `/game delete`."
            )
        if game.version > LIMITS.entries and not game.state.result:
            raise Refusal(
                f"A game holds at most {LIMITS.entries:,} entries, and this one is full. "
                "`/game new` starts another."
            )

    def _cause(self, game: Game) -> str:
        """Return the label that, with the game's seed, decides the next order's dice."""
        return self.caller.cause or f"{game.id}-{game.version + 1}"


def _waiting_since(game: Game, state: State, now: float) -> float | None:
    """Return when the wait for the new state's players began, or None if it waits for nobody."""
    if not (waits := waits_on(state)):
        return None
    waited = {player.id for player in waits_on(game.state)}
    same_wait = state.turn == game.state.turn and all(player.id in waited for player in waits)
    return (game.waiting_since or now) if same_wait else now


def _deadline(game: Game, state: State, now: float) -> float | None:
    """Return when the new state's decision runs out. Only a new question restarts its time."""
    if not state.decision:
        return None
    asked = game.state.decision.questions if game.state.decision else ()
    is_same_spell = state.waiting_cast == game.state.waiting_cast
    if game.deadline and is_same_spell and all(one in asked for one in state.decision.questions):
        return game.deadline
    return now + int(state.options.decision_hours) * clock.HOUR


@singledispatch
async def answer(query: Query, context: Context) -> Reply:
    """Answer a query, by calling the handler that is registered for its type."""
    raise NotImplementedError(type(query).__name__)


def answer_from_state(handler: Callable[[Q, Context], Reply]) -> Callable[[Q, Context], Reply]:
    """Register the handler of a query that needs only the state, and so can run in a worker."""

    async def computed(query: Q, context: Context) -> Reply:
        return await context.compute(partial(handler, query, context), query)

    answer.register(get_type_hints(handler)["query"], computed)
    return handler
