"""The moves that the table makes: bots', and those of players whose clock has run out."""

import asyncio
import math
from random import SystemRandom

from bluffhouse.bots.driver import asking_order
from bluffhouse.core.match import Match
from bluffhouse.table import playing
from bluffhouse.table.changes import BOT
from bluffhouse.table.draft import Draft
from bluffhouse.table.environment import STAND_IN, Timer
from bluffhouse.table.errors import Refusal, log
from bluffhouse.table.presence import Pace
from bluffhouse.table.table import Table

# Each pause in a run of bots' moves is shorter than the last, so that they add up to two seconds.
FIRST_PAUSE = 0.65
SHORTENING = 0.66
SHORTEST_PAUSE = 0.06
WATCHING_PAUSE = 0.9  # when nobody is waiting for their turn
INTERRUPT_PAUSE = 2.5  # while a person may interrupt
BOT_INTERRUPT_PAUSE = 1.2  # before a bot cuts in on a person's turn
# The process that made the last change makes the next. Others step in only if it stays silent.
TAKEOVER_SECONDS = 2
RETRY_SECONDS = 1

_rng = SystemRandom()


def pause_after(bot_moves: int) -> float:
    return max(FIRST_PAUSE * SHORTENING**bot_moves, SHORTEST_PAUSE)


class Autoplay:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._bots, self._clock = table.env.bots, table.env.clock
        self._timer: Timer | None = None
        self._task: asyncio.Task[None] | None = None
        self._declined = -1  # the turn at which the bots that may interrupt have all declined
        self._not_before = 0.0
        table.on_change = self.schedule

    @property
    def busy(self) -> bool:
        return bool(self._timer or self._task)

    def stop(self) -> None:
        self._not_before = math.inf
        for pending in (self._timer, self._task):
            if pending:
                pending.cancel()

    def schedule(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        ledger = self.table.ledger
        if self._task or self.table.broken or not (ledger.bots or ledger.setup.clock):
            return
        due = max(min([self._bots_due(), *self._deadlines().values()]), self._not_before)
        if due < math.inf:
            takeover = 0 if self.table.wrote_last else TAKEOVER_SECONDS
            wait = max(0, due - self._clock.monotonic()) + takeover
            self._timer = self._clock.call_later(wait, self._wake)

    def _deadlines(self) -> dict[int, float]:
        bots = self.table.ledger.bots
        return {seat: at for seat, at in self.table.deadlines().items() if seat not in bots}

    def _bots_due(self) -> float:
        ledger = self.table.ledger
        match, bots = ledger.in_play, ledger.bots
        if match is None or not bots:
            return math.inf
        state = match.state
        if any(seat in bots for seat in state.to_move):
            pause = pause_after(ledger.bot_moves_in_a_row)
            if all(seat in bots for seat in match.game.in_play(state)):
                pause = WATCHING_PAUSE if len(state.to_move) == 1 else pause
        elif self._declined != ledger.turn and any(seat in bots for seat in state.may_interrupt):
            pause = BOT_INTERRUPT_PAUSE
        else:
            return math.inf
        tempo, reading_tempo = self._tempos()
        # A bot's pause is only for show, so a fast tempo is applied to it twice.
        pause *= tempo * min(tempo, 1)
        if any(seat not in bots for seat in state.may_interrupt):
            pause = INTERRUPT_PAUSE * tempo
        pace = self.table.env.pace
        read = ledger.asked_at + ledger.reading_time() * reading_tempo * pace
        return max(read, ledger.clock_from, ledger.moved_at) + pause * pace

    def _tempos(self) -> tuple[float, float]:
        """The slowest speed among the people who are here, and among those still reading."""
        ledger, presence = self.table.ledger, self.table.presence
        here = [s for s in ledger.setup.seats if s and s.person and presence.online(s.person)]
        active = [seat for seat in here if not seat.resting] or here
        paces = [presence.paces.get(s.person, Pace()) for s in active if s.person] or [Pace()]
        reading = [pace.tempo for pace in paces if pace.ready != ledger.turn]
        return max(pace.tempo for pace in paces), max(reading, default=0)

    def _wake(self) -> None:
        self._timer = None
        self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        try:
            await self._act()
        except Refusal:
            self._not_before = self._clock.monotonic() + RETRY_SECONDS
        except Exception:
            log("server.log.fault", table=self.table.id, trace=True)
            self.table.close(Refusal(503, "server.damaged"))
        finally:
            self._task = None
        self.schedule()

    async def _act(self) -> None:
        ledger = self.table.ledger
        match, turn, bots = ledger.in_play, ledger.turn, ledger.bots
        if match is None:
            return
        if late := self._late():
            await self._move(match, late[0], STAND_IN, timed_out=True)
            return
        for seat in asking_order(match, bots, _rng):
            if self._declined == turn and seat not in match.to_move:
                continue
            if await self._move(match, seat, bots[seat]) or ledger.turn != turn:
                return
        self._declined = turn

    def _late(self) -> list[int]:
        now = self._clock.monotonic() + 0.05  # a timer may fire a little early
        return [seat for seat, deadline in self._deadlines().items() if deadline <= now]

    async def _move(self, match: Match, seat: int, level: str, timed_out: bool = False) -> bool:
        """Ask a bot, and make its move if that is still wanted. False if it declined."""
        ledger = self.table.ledger
        turn = ledger.turn
        move = await self._bots.choose(match, seat, level, f"{ledger.id} {ledger.setup.number}")
        if move is None:
            return False

        def play(draft: Draft) -> None:
            still_due = seat in (self._late() if timed_out else ledger.bots)
            if still_due and ledger.in_play and ledger.turn == turn and match.legal(seat):
                playing.play(draft, seat, move, BOT)
                if timed_out:
                    late = draft.seat_at(seat)
                    draft.tell("timeout", draft.setup.person(late.person if late else None))

        await self.table.change(play)
        return True
