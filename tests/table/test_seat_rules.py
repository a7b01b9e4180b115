"""The four rules of seats, after every step of any sequence of actions, absences and restarts."""

from collections import Counter, defaultdict
from itertools import product
from random import Random
from typing import get_args

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.messages import History
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.table import draft, hosts, ledger, playing, requests, results, roles, seating, talk
from bluffhouse.table import settings as table_settings
from bluffhouse.table.setup import read_setup
from bluffhouse.table.tokens import digest
from tests.server.harness import DICE, WEATHER, hasty
from tests.table.world import ORGANISER, World

NAMES = ["Ann", "Bo", "Cy", "Dee"]
ACTIONS = get_args(roles.Action)
# Written out again, so that a change to the table of roles must be made here too.
SEATED = {"move", "hint", "say", "rest", "take_back", "skip", "sign_out_others"}
TOOLS = {"adjust", "seat_bot", "remove", "pause", "end"}
MAY = {
    "seatless": {"join", "ask", "withdraw"},
    "player": SEATED | {"rename", "leave"},
    "member": SEATED,
    "host": TOOLS | {"set_up", "start", "next_game", "hand_over", "give_seat", "decline"},
    "organiser": TOOLS | {"reassign"},
}
COMMON = ["ask", "withdraw", "say", "take_back", "sign_out_others", "reassign"]
GAMES = {
    DICE: {"dice": 2, "reroll": True},
    "dudo": {"dice": 2, "calza": True},
    "dahua": {"lives": 2},
    WEATHER: {"rounds": 2},
}


class Broken(AssertionError):
    pass


def hold(rule, holds, *evidence):
    if not holds:
        raise Broken(f"rule {rule}", *evidence)


def holders(setup):
    """The digest that holds each seat."""
    return [seat and seat.person and setup.person(seat.person).digest for seat in setup.seats]


class Referee:
    """Follows what is stored with a game of its own, and works out whose each secret is."""

    def __init__(self):
        self.setup = self.game = None
        self.faults = []  # kept, since the table would take an exception for its own fault
        self.mover = "a bot"  # or the person whose move is being made

    def stored(self, change):
        before, self.setup = self.setup, read_setup(change.setup) if change.setup else self.setup
        setup = self.setup
        if before is None or before.number != setup.number:
            self.game, self.dealt_to, self.secrets = None, [], defaultdict(list)
            self.movers, self.first_holders = defaultdict(set), None
        for text in change.steps.splitlines():
            if self.game is None:
                self.game = Playthrough(setup.game, options=setup.options, names=setup.names)
                self.dealt_to = holders(setup)
                self.first_holders = [seat.person for seat in setup.seats]
            round, owners = self.game.state.round, self.dealt_to
            step = self.game.apply_step(text)
            if self.game.state.round != round:
                self.dealt_to = holders(setup)
            if step.seat is not None and '.ended"' not in (change.notices or ""):
                self.movers[step.seat].add(self.mover)
            for event in step.events:
                if event.only is not None:
                    self.secrets[owners[event.only]].append(event)

    def pass_on(self, old, new):
        """A holder who signs out their other devices keeps their secrets."""
        self.dealt_to = [new if it == old else it for it in self.dealt_to]
        self.secrets[new] = self.secrets.pop(old, [])

    def told(self, token, message):
        try:
            self.check_secrets(token, message.view, getattr(message, "events", ()))
            hold(1, not message.legal or message.view["seat"] is not None, token)
        except Broken as fault:
            self.faults.append(fault)

    def check_secrets(self, token, view, events):
        own = digest(token or "")
        for event in events:
            hold(1, event.only is None or event in self.secrets[own], token, event)
        if view is not None:
            seat, game = view["seat"], self.game.game
            hold(1, seat is None or self.dealt_to[seat] == own, token, view)
            shown = game.present(game.view(self.game.state, seat, History()))
            hold(1, view == shown, token, view)


class Evening(RuleBasedStateMachine):
    world = None
    reached = Counter()

    @initialize(
        game=st.sampled_from([DICE, *GAMES]),
        club=st.sampled_from([False, False, True]),
        people=st.integers(2, 3),
        started=st.sampled_from([True, True, False]),
        seed=st.integers(0, 10**6),
    )
    def make_table(self, game, club, people, started, seed):
        self.referee, self.club, self.tokens = Referee(), club, NAMES[:people]
        wanted = {"players": 3, "options": GAMES[game], "coach": True}
        self.world = World(self.tokens, game, club, seed, self.referee, **wanted)
        self.rng, self.looks = Random(seed), {}
        self.host = ORGANISER if club else "Ann"
        self.tokens = [*self.tokens, *[ORGANISER] * club]
        self.results, self.vouched, self.claims = [], defaultdict(set), {}
        self.world.connect(self.host)
        if started and not club:
            self.world.act("Ann", playing.start)

    def teardown(self):
        if self.world:
            self.world.close()

    def look(self, token):
        """What that token is told, or a spectator if it does not work."""
        world = self.world
        known = (it := world.setup.token_owner(digest(token))) and not world.setup.why_revoked(it)
        key = known and token, world.table, world.table.ledger.version, world.clock.now
        if key not in self.looks:
            self.looks[key] = world.look(token if known else None)
        return self.looks[key]

    def id_of(self, token):
        person = self.world.setup.token_owner(digest(token))
        return person and person.id

    def any_arguments(self):
        """Drawn evenly from the table's seed, since Hypothesis favours the first of a list."""
        rng = self.rng
        return rng.randrange(99), rng.randrange(3), rng.choice(NAMES), rng.random() < 0.5

    @rule(action=st.sampled_from(ACTIONS))
    def anybody_tries(self, action):
        token = self.rng.choice([*self.tokens, self.world.new_token()])
        self.attempt(action, token, *self.any_arguments())

    @rule(taps=st.integers(1, 6))
    def people_do_what_their_pages_offer(self, taps):
        for _ in range(taps):
            offers = defaultdict(list)
            for token in (*self.tokens, self.world.new_token()):
                for action in self.look(token).table.may:
                    offers[action].append(token)
            # Those that are always on offer must not crowd the others out.
            action = min(self.rng.sample(sorted(offers), min(2, len(offers))), key=COMMON.count)
            self.attempt(action, self.rng.choice(offers[action]), *self.any_arguments())
            self.check_rules()

    @rule()
    def somebody_is_replaced(self):
        """Four steps that seldom come together by chance."""
        _, seat, name, claim = self.any_arguments()
        for token, held in product(self.tokens, holders(self.world.setup)):
            if digest(token) == held:
                away = self.look(token).table.you.seat == seat
                self.world.disconnect(token) if away else self.world.connect(token)
        self.attempt("ask", self.world.new_token(), 0, seat, name, claim)
        self.wait(61)
        self.check_rules()
        givers = [it for it in self.tokens if "give_seat" in self.look(it).table.may] or ["Ann"]
        action = "reassign" if self.club else "give_seat"
        self.attempt(action, givers[-1], -1, seat, name, claim)

    def attempt(self, action, token, pick, seat, name, flag):
        world, before, version = self.world, self.world.setup, self.world.table.ledger.version
        offered, was_deputy = action in self.look(token).table.may, before.deputy
        self.entering = None
        try:
            self.perform(action, token, pick, seat, name, flag)
        except BluffhouseError as error:
            hold(3, world.table.ledger.version == version, "a refusal left a trace", action)
            if offered and getattr(error, "status", 0) in (401, 403):
                hold(3, error.reason == "server.absent-host", action, error.reason)
            return
        finally:
            self.referee.mover = "a bot"
        self.reached[action] += 1
        if world.table.ledger.version > version:
            hold(3, offered, "not on the page, but done", action, token)
        seated = digest(token) in holders(before)
        may = MAY[("member" if self.club else "player") if seated else "seatless"]
        if token == self.host or (was_deputy and was_deputy == self.id_of(token)):
            may = MAY["organiser"] if self.club else may | MAY["host"]
        repeat = seated and action in ("join", "ask") and world.setup is before
        hold(3, action in may or repeat, action, token)
        self.check_holders(action, token, before)
        hands_on = action == "leave" or action == "hand_over"
        if (token == self.host and hands_on) or self.host is None:
            self.host = next((it for it in self.tokens if self.id_of(it) == world.setup.host), None)
            self.host = self.host if world.setup.host else None

    def perform(self, action, token, pick, seat, name, flag):
        world, setup = self.world, self.world.setup
        askers = [it for it in self.tokens if (you := self.look(it).table.you) and you.asking]
        asker = askers[pick % len(askers)] if askers else "nobody"
        holder = setup.seats[seat] and setup.seats[seat].person
        if action in ("join", "ask"):
            earlier = self.tokens[pick % len(self.tokens)]
            self.tokens += [token] * (token not in self.tokens)
            self.entering = token if action == "join" else None
            if action == "join":
                world.join(name, token, earlier)
            else:
                world.ask(
                    setup.names[seat] if flag else name, seat if flag else None, token, earlier
                )
                self.claims[token] = flag and holder
            if earlier == self.host and not self.id_of(earlier):  # the host, with a new token
                self.host = token
        elif action == "move":
            now = self.look(token)
            self.referee.mover = self.id_of(token)
            world.act(token, playing.move, now.turn, hasty(now.legal or ["challenge"]))
        elif action == "hint":
            view, _ = world.act(token, playing.hint)
            self.referee.check_secrets(token, self.referee.game.game.present(view), view.history)
        elif action in ("sign_out_others", "reassign"):
            self.entering = new = world.new_token()
            if action == "reassign":
                old = holders(setup)[seat] or ""
                world.act(token, requests.reassign, seat, old, digest(new))
                self.vouched[self.id_of(new)] |= {holder, *self.vouched[holder]}
            else:
                world.act(token, seating.sign_out_others, digest(new))
                self.referee.pass_on(digest(token), digest(new))
                self.host = new if self.host == token else self.host
            self.tokens.append(new)
        elif action == "give_seat":
            self.entering = asker
            world.act(token, requests.give_seat, self.id_of(asker), seat)
            if holder and self.claims[asker] == holder:
                self.vouched[self.id_of(asker)] |= {holder, *self.vouched[holder]}
        else:
            change = [("locked", flag), ("clock", 30 if flag else None), ("coach", flag)][seat]
            world.act(
                token,
                *{
                    "withdraw": [requests.withdraw],
                    "say": [talk.say, "hi", None],
                    "rest": [seating.rest, "easy"],
                    "take_back": [seating.take_back],
                    "skip": [playing.skip],
                    "rename": [seating.rename, name],
                    "leave": [seating.leave],
                    "set_up": [table_settings.set_up, {"players": 3 + flag}],
                    "start": [playing.start],
                    "next_game": [playing.next_game, flag],
                    "hand_over": [hosts.hand_over, seat],
                    "adjust": [table_settings.adjust, dict([change])],
                    "seat_bot": [seating.seat_bot, seat, "easy"],
                    "remove": [seating.remove, seat, flag],
                    "decline": [requests.decline, self.id_of(asker)],
                    "pause": [playing.pause, flag],
                    "end": [playing.end],
                }[action],
            )

    def check_holders(self, action, token, before):
        old, new = (set(filter(None, holders(it))) for it in (before, self.world.setup))
        hold(2, new - old <= {digest(self.entering or "")}, "a seat was taken", action, token)
        for former in (it for it in self.tokens if digest(it) in old - new):
            ways = ("leave", "sign_out_others") if former == token else ()
            hold(2, action in (*ways, "remove", "give_seat", "reassign"), action, token)
            self.reached[f"lost by {action}"] += 1
            try:
                you = self.world.look(former).table.you
                hold(2, you.seat is None and you.parting, "a former holder is not told", former)
            except BluffhouseError as error:
                hold(2, action == "sign_out_others" or "parted" in error.reason, error.reason)
        match = self.world.table.ledger.match
        if action in ("give_seat", "reassign") and before.game == WEATHER and match:
            told = [notice.key for notice in self.world.table.ledger.notices()]
            hold(1, match.finished or told[-1] == "server.notice.lasting-secrets", told)

    @rule(action=st.sampled_from([seating.sit, playing.play, hosts.check_deputy]))
    def try_an_unlisted_action(self, action):
        refusal = self.world.refusal(self.rng.choice(self.tokens), action)
        hold(3, refusal is not None, action)

    @rule()
    def all_but_the_first_out_leave(self):
        self.play(20, until_out=True)
        self.check_rules()
        out = self.world.look().out
        for action in ("leave", "skip") if out else ():
            for token in self.tokens:
                if (you := self.look(token).table.you) and (you.seat in out) == (action == "skip"):
                    self.attempt(action, token, *self.any_arguments())
                    self.check_rules()

    @rule(moves=st.sampled_from([8, 1, 3, 60]))
    def play(self, moves, until_out=False):
        for number in range(moves):
            now = self.world.look()
            if now.table.status != "playing" or now.table.paused or (until_out and now.out):
                return
            waiting = [holders(self.world.setup)[seat] for seat in now.waiting]
            asked = (it for it in self.tokens if digest(it) in waiting and self.look(it).legal)
            if mover := next(asked, None):
                for action in ("move",) if number else ("hint", "move"):
                    self.attempt(action, mover, *self.any_arguments())
            else:
                self.wait(10)

    @rule(seconds=st.sampled_from([3, 61]))
    def wait(self, seconds):
        before = holders(self.world.setup)
        self.world.wait(seconds)
        hold(2, holders(self.world.setup) == before, "time or a bot took a seat away")

    @rule(since=st.integers(0, 30))
    def connect(self, since):
        token, before = self.rng.choice([*self.tokens, self.host, None]), holders(self.world.setup)
        if token is None or self.look(token).table.you:
            self.world.connect(token, since)
            hold(2, holders(self.world.setup) == before, "connecting moved a seat")
            if token and token == self.host:
                table = self.world.look(token).table
                self.reached["host without a seat"] += table.you.seat is None and not self.club
                hold(2, table.you.host and table.host_name == table.you.name, "not host again")

    @rule()
    def disconnect(self):
        self.world.disconnect(self.rng.choice(self.tokens))

    @rule()
    def restart(self):
        before = self.world.setup, self.world.table.ledger.bots, self.world.look().view
        self.world.restart(30)
        assert (self.world.setup, self.world.table.ledger.bots, self.world.look().view) == before

    @invariant()
    def check_rules(self):
        self.secrets_are_their_holders()
        self.a_seat_has_one_holder()
        self.wins_stay_with_whoever_won()

    def secrets_are_their_holders(self):
        referee, held = self.referee, holders(self.world.setup)
        for token in self.tokens:
            referee.told(token, now := self.look(token))
            if digest(token) in held and now.table.status == "playing":
                seat, ledger = held.index(digest(token)), self.world.table.ledger
                referee.check_secrets(token, None, ledger.events(ledger.access(self.id_of(token))))
                if referee.dealt_to[seat] != digest(token):
                    self.reached["watching"] += 1
                    hold(1, now.table.seats[seat].bot and now.table.seats[seat].next_round, token)
                elif self.world.setup.seats[seat].since <= ledger.deal_version:
                    hold(1, now.view["seat"] == seat, "a holder is kept from their cup", token)
        if referee.faults:
            raise referee.faults[0]
        assert all(page.refusal != "server.damaged" for page in self.world.pages.values())

    def a_seat_has_one_holder(self):
        seats = [you.seat for token in self.tokens if (you := self.look(token).table.you)]
        seats = [seat for seat in seats if seat is not None]
        hold(2, len(seats) == len(set(seats)) == len(self.world.setup.seated()), seats)

    def wins_stay_with_whoever_won(self):
        table, referee = self.world.look().table, self.referee
        hold(4, table.games[: len(self.results)] == self.results, "a result was changed")
        for result in table.games[len(self.results) :]:
            self.reached["won" if result.counted else "ended"] += 1
            hold(4, (result.winner is None) != result.counted, result)
            for seat, player in enumerate(result.players):
                holder, movers = self.world.setup.seats[seat].person, referee.movers[seat]
                moved = holder and movers & {holder, *self.vouched[holder]}
                first, won = referee.first_holders[seat], seat == result.winner
                others = {first if not movers else None} if won else {first, *movers}
                hold(4, player == holder if moved else player in {None, *others}, result, movers)
                dealt = self.world.setup.person(first)
                if dealt and not won and "removed" not in str(dealt.parting):
                    hold(4, player is not None, "somebody got out of a loss", result)
                self.reached["did not play"] += bool(holder and not player)
        self.results = table.games
        won = Counter(it.players[it.winner] for it in self.results if it.counted)
        people = [seat for seat in table.seats if seat and seat.id]
        for seat in people:
            vouched = sum(won[id] for id in self.vouched[seat.id] - {it.id for it in people})
            hold(4, won[seat.id] <= seat.wins <= won[seat.id] + vouched, seat, self.results)
        hold(4, sum(seat.wins for seat in table.seats if seat) <= won.total(), table.seats)


def run(examples, phases=(Phase.generate,)):
    run_state_machine_as_test(
        Evening,
        settings=settings(
            max_examples=examples,
            stateful_step_count=60,
            derandomize=True,
            database=None,
            deadline=None,
            phases=phases,
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        ),
    )


def test_the_four_rules_hold_after_every_step():
    Evening.reached.clear()
    run(250, (Phase.generate, Phase.shrink))
    situations = ["watching", "host without a seat", "won", "ended", "did not play"]
    situations += [f"lost by {it}" for it in ("give_seat", "reassign", "remove", "leave")]
    assert [it for it in (*ACTIONS, *situations) if not Evening.reached[it]] == []


def at_once(self, person):
    seat = self.setup.seat_of(person)
    return ledger.SPECTATOR if seat is None else ledger.Access(seat)


def with_earlier_rounds(self, person, access=ledger.Ledger.access):
    return access(self, person)._replace(first_step=0)


def taking_it_back(draft, name, own, *_, ask=requests.ask):
    if (person := draft.edit().token_owner(draft.caller)) and person.parting:
        seating.sit(draft, person, 1)
    else:
        ask(draft, name, own, *_)


def always_a_deputy(setup, _):
    return None if setup.club else max(setup.seated(), default=None)


def by_name(setup):
    won = Counter(it.names[it.winner] for it in setup.results if it.counted)
    return [won[name] for name in setup.names]


def to_the_last_holder(setup, *args):
    results.add_result(setup, *args)
    setup.results[-1].players = [seat.person for seat in setup.seats]


ANY_SEAT = {"player", "member"}, roles.ALWAYS
taking_it_back.__name__ = "ask"
BREACHES = {
    "a new holder sees the cup at once": (1, ledger.Ledger, "access", at_once),
    "and the cups of earlier rounds": (1, ledger.Ledger, "access", with_earlier_rounds),
    "a former holder takes a seat back": (2, requests, "ask", taking_it_back),
    "the deputy stays": (2, hosts, "rightful_deputy", always_a_deputy),
    "members are hosts": (3, roles, "roles_of", lambda *_: {"host", "organiser", "visitor"}),
    "the page offers less": (3, roles, "allowed", lambda *_: ["ask", "move"]),
    "members may leave": (3, roles, "PERMISSIONS", roles.PERMISSIONS | {"leave": ANY_SEAT}),
    "wins go with a name": (4, results, "wins", by_name),
    "whoever holds the seat last wins": (4, draft, "add_result", to_the_last_holder),
}


@pytest.mark.parametrize("breach", BREACHES)
def test_a_broken_rule_is_found(breach, monkeypatch):
    number, *replacement = BREACHES[breach]
    monkeypatch.setattr(*replacement)
    with pytest.raises(Broken, match=f"rule {number}"):
        run(1000)
