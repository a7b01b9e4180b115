"""A game taken one action at a time, with chance dealing one die or card at a time."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bluffhouse.core.errors import OutOfTurn
from bluffhouse.core.game import Deal, Move, Outcome
from bluffhouse.core.messages import Event, History, Message, seen_by
from bluffhouse.core.playthrough import Step
from bluffhouse.core.records import Record
from bluffhouse.interop.rules import Rules, check_action


class Setup:
    """What all episodes under the same rules share."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.pieces = rules.adapter.every_piece(rules.options)
        self._actions = {name: action for action, name in enumerate(self.pieces)}
        self.start = _with_next_actor(Episode(self, rules.unplayed.state))

    def chance_actions(self, outcome: Outcome) -> list[int]:
        return [self._actions[name] for name in self.rules.adapter.pieces(outcome)]


class Entry:
    """A record's step, or a declined interruption, and what the seats saw of it."""

    def __init__(self, step: Step | None, seen: Sequence[Event]) -> None:
        self.step = step
        self.seen = seen

    @cached_property
    def lines(self) -> list[tuple[int | None, str]]:
        return [(event.only, _line(event)) for event in self.seen]

    @cached_property
    def spelling(self) -> str:
        return str(self.step)


class Episode(Struct, frozen=True, eq=False):
    """It never changes, so copies of an OpenSpiel state share one."""

    setup: Setup
    state: Any
    entries: tuple[Entry, ...] = ()
    actions: tuple[int, ...] = ()  # all so far, chance's included
    steps: int = 0  # the players' actions so far
    pending: tuple[int, ...] = ()  # the actions of an unfinished move or deal
    declined: tuple[int, ...] = ()
    over: bool = False
    seat: int | None = None  # who acts next, unless chance does
    actor_view: Any = None  # that seat's view, without its history
    deal: Deal | None = None
    pool: dict[int, Any] = {}  # the deal's dice or cards, by action
    legal: Sequence[int] = ()

    def __deepcopy__(self, memo: object) -> "Episode":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _replay, (self.setup.rules, self.actions)

    def chances(self) -> list[tuple[int, float]]:
        """Each action that chance may take, with its probability."""
        if self.deal is None:
            return []
        left = Counter(self.deal.pool)
        if not self.deal.replace:
            left.subtract([self.pool[action] for action in self.pending])
        total = left.total()
        return [(action, left[self.pool[action]] / total) for action in self.legal]

    def after(self, action: int) -> "Episode":
        if self.over:
            raise OutOfTurn("core.game-over")
        action = check_action(action, self.legal)
        actions, pending = (*self.actions, action), (*self.pending, action)
        if self.seat is None:
            return _continue_deal(replace(self, actions=actions, pending=pending))
        return _continue_move(replace(self, actions=actions, pending=pending, steps=self.steps + 1))

    def view(self, seat: int | None, history: bool = False) -> Any:
        told = [event for step in self.taken() for event in step.events] if history else ()
        return self.setup.rules.game.view(self.state, seat, History(seen_by(seat, told)))

    def pending_for(self, seat: int | None) -> tuple[int, ...]:
        return self.pending if seat is not None and seat == self.seat else ()

    def taken(self) -> list[Step]:
        return [entry.step for entry in self.entries if entry.step is not None]

    def record(self) -> Record:
        record = self.setup.rules.unplayed.record()
        record["steps"] = self.spellings()
        return record

    def spellings(self) -> list[str]:
        return [entry.spelling for entry in self.entries if entry.step is not None]

    def information_state(self, seat: int | None) -> list[str]:
        """All that a seat has seen and done, in order."""
        return [
            line for entry in self.entries for only, line in entry.lines if only in (None, seat)
        ]

    def seen(self, seat: int) -> list[Event]:
        return seen_by(seat, [event for entry in self.entries for event in entry.seen])


def _replay(rules: Rules, actions: Iterable[int]) -> Episode:
    return reduce(Episode.after, actions, Setup(rules).start)


def _continue_move(episode: Episode) -> Episode:
    """Add a player's action to the move in progress, and make the move once it is whole."""
    rules, view, pending = episode.setup.rules, episode.actor_view, episode.pending
    if not rules.encoding.complete(view, pending):
        over = episode.steps == rules.max_steps
        return replace(episode, over=over, legal=rules.encoding.legal(view, pending))
    move = rules.encoding.move(view, pending)
    if move is None:
        entry = Entry(None, [Event("decline", {}, view.seat)])
        return _next(episode, episode.state, entry, (*episode.declined, view.seat))
    return _add_step(episode, view.seat, move, *rules.game.apply(episode.state, view.seat, move))


def _continue_deal(episode: Episode) -> Episode:
    """Go on with a deal, and once it is whole join its pieces into a step."""
    deal, pool, pending = episode.deal, episode.pool, episode.pending
    assert deal is not None
    if len(pending) == deal.count:
        outcome = deal.outcome([pool[action] for action in pending])
        game = episode.setup.rules.game
        return _add_step(episode, None, outcome, *game.apply_outcome(episode.state, outcome))
    if deal.replace:
        return episode
    left = [a for a in episode.legal if pending.count(a) < deal.pool.count(pool[a])]
    return replace(episode, legal=left)


def _add_step(
    episode: Episode, seat: int | None, move: Move, state: Any, events: Sequence[Event]
) -> Episode:
    adapter = episode.setup.rules.adapter
    seen = [*events, *adapter.extra_observations(state)]
    return _next(episode, state, Entry(Step(seat, move, events), seen), ())


def _next(episode: Episode, state: Any, entry: Entry, declined: tuple[int, ...]) -> Episode:
    entries = (*episode.entries, entry)
    return _with_next_actor(
        Episode(episode.setup, state, entries, episode.actions, episode.steps, (), declined)
    )


def _with_next_actor(episode: Episode) -> Episode:
    """Work out who acts next, and what they may do."""
    setup, state = episode.setup, episode.state
    rules = setup.rules
    if state.winner is not None or episode.steps == rules.max_steps:
        return replace(episode, over=True)
    if state.to_move:
        seat = rules.next_actor(state, episode.declined)
        view = rules.game.view(state, seat, History())
        return replace(episode, seat=seat, actor_view=view, legal=rules.encoding.legal(view))
    deal = rules.game.deal(state)
    pool = {setup.chance_actions(deal.outcome([piece]))[0]: piece for piece in set(deal.pool)}
    return _continue_deal(replace(episode, deal=deal, pool=pool, legal=sorted(pool)))


def _line(message: Message) -> str:
    args = [f"{name}={_word(it)}" for name, it in message.args.items()]
    return " ".join([message.key.rpartition(".")[2], *args])


def _word(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_word, value))
    return f"({_line(value)})" if isinstance(value, Message) else str(value)
