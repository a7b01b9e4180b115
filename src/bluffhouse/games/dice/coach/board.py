"""All that the study board says of a position."""

from collections import Counter, defaultdict

import numpy as np
from msgspec.structs import replace

from bluffhouse.core.coaching import percent
from bluffhouse.core.messages import Message
from bluffhouse.core.study import (
    Holding,
    KindOfCup,
    LastMove,
    RivalMove,
    Share,
    Studied,
    StudyPosition,
)
from bluffhouse.games.dice.coach.analysis import Analysis, in_words
from bluffhouse.games.dice.coach.odds import facts
from bluffhouse.games.dice.coach.positions import view_of
from bluffhouse.games.dice.coach.reading import ExpertReading, Range, strategies
from bluffhouse.games.dice.engine import steps, unseen
from bluffhouse.games.dice.engine.presenting import present
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import FACES, Bid, Dice, Move, Reveal, ends_round
from bluffhouse.games.dice.rules.rule_set import PALIFICO

RARE = 0.02  # a rival's move, or a kind of cup, that is not worth listing


def board(position: StudyPosition) -> Studied:
    view = view_of(position)
    *_, state = unseen.states_of(view)
    rules, mine = view.options, view.seat == view.on_turn
    on_turn = steps.legal(state, view.on_turn)
    # Nobody knows what a rival could reveal.
    moves = [it for it in on_turn if not isinstance(it, Reveal)]
    studied = Studied(
        view=present(view),
        legal=[*map(str, dict.fromkeys([*moves, *view.legal]))],
        legal_on_turn=[*map(str, moves)],
        endings=[*map(str, filter(ends_round, rules.CALLS))],
        on_turn=view.on_turn,
        hidden=[*map(len, state.cups)],
        may_reveal=len(moves) < len(on_turn),
        highest_score=rules.highest_score,
        has_palifico=PALIFICO in rules.modes,
    )
    if len(view.cup) < studied.hidden[position["seat"]]:
        return studied
    analysis = Analysis(view) if view.legal else None
    reading = analysis.reading if analysis else ExpertReading(view)
    return replace(
        studied,
        facts=facts(view),
        truth=_truth(reading),
        answer=analysis.answer() if analysis else None,
        last_move=_last_move(view),
        rival_moves=[] if mine else _rival_moves(reading),
        holdings=_holdings(reading),
        by_cup=_by_cup(reading) if mine and len(view.scores) == 2 and view.cup else [],
    )


def _truth(reading: ExpertReading) -> Message | None:
    if (bid := reading.view.bid) is None:
        return None
    dice, bidding = (percent(odds.chance_true(bid)) for odds in (reading.sight, reading))
    rough = reading.solved_chances is None and 0.01 <= reading.chance_true(bid) <= 0.99
    args = {"bid": reading.rules.name(bid), "dice": dice, "bidding": bidding}
    return Message(f"study.true.{'estimate' if rough else 'solved'}", args)


def _last_move(view: View) -> LastMove | None:
    """What the seat's own move was worth, if it has just made one and holds the same cup."""
    seat, move = ([(None, None), *unseen.moves_of(view)])[-1]
    if seat is None or seat != view.seat or isinstance(move, Reveal):
        return None
    *_, before, _ = unseen.states_of(view)
    analysis = Analysis(unseen.seen(before, seat, view.cup))
    made, best = analysis.valued(move), analysis.valued(analysis.best)
    return LastMove(made, best, analysis.source)


def _rival_moves(reading: ExpertReading) -> list[RivalMove]:
    shares = reading.answers(reading.state)
    return [
        RivalMove(in_words(reading.view, move), round(share, 3), str(move))
        for move, share in sorted(shares.items(), key=lambda pair: -pair[1])
        if share >= RARE
    ]


def _holdings(reading: ExpertReading) -> list[Holding]:
    def by_face(held: Range) -> list[float]:
        counts = np.array([[*map(cup.count, FACES)] for cup in held.cups])
        return [round(mean, 2) for mean in (held.chances @ counts).tolist()]

    bidders = {seat for seat, _ in unseen.moves_of(reading.view)}
    return [
        Holding(seat, by_face(held), size / len(FACES))
        for seat, held in reading.ranges.items()
        if seat in bidders and (size := len(held.cups[0]))
    ]


def _by_cup(reading: ExpertReading) -> list[KindOfCup]:
    """What the expert does here with each kind of cup, of those that would have bid so."""
    view, rules = reading.view, reading.rules
    held, (moves, chances) = reading.range_of(view.on_turn), strategies(reading.state, view.on_turn)
    targets = {suit: rules.target(view.mode, suit) for suit in rules.SUITS if not suit.zhai}
    openings = {bid.suit for bid in rules.lowest_bids(view.bidding, None)} & {*targets}

    def best_count(cup: Dice) -> int:
        return max(rules.count(cup, targets[suit]) for suit in openings)

    def kind_of(cup: Dice) -> int:
        bid = view.bid
        return rules.count(cup, rules.target(view.mode, bid.suit)) if bid else best_count(cup)

    def way(move: Move | None, cup: Dice) -> str:
        if not isinstance(move, Bid):
            return "study.way.reveal" if isinstance(move, Reveal) else f"{rules.GAME}.move.{move}"
        if view.bid and move.face == view.bid.face:
            return "study.way.same-face"
        most = max(cup.count(face) for face in FACES if face != rules.WILD)
        return f"study.way.{'best' if cup.count(move.face) >= max(most, 1) else 'other'}-face"

    kinds: dict[int, Counter[str]] = defaultdict(Counter)
    for cup, weight, row in zip(held.cups, held.chances.tolist(), chances, strict=True):
        ways = kinds[kind_of(cup)]
        for column in np.flatnonzero(row).tolist():
            ways[way(moves[column], cup)] += weight * row[column]
    own = kind_of(view.cup)
    return [
        KindOfCup(
            Message(f"study.kind.{'counts' if view.bid else 'best'}", {"count": count}),
            count == own,
            [
                Share(Message(name), round(float(weight / ways.total()), 3))
                for name, weight in sorted(ways.items())
                if weight >= RARE * ways.total()
            ],
        )
        for count, ways in sorted(kinds.items())
        if ways.total() >= RARE or count == own
    ]
