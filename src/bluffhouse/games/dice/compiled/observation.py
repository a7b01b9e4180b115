"""Games stepped by their encoding's actions, with its observations and legal masks.

Masks are read and written eight entries at a time, through the view that `as_words` gives.
"""

from typing import Any

import numpy as np

from bluffhouse.games.dice.compiled import position, stepper
from bluffhouse.games.dice.compiled.jit import inlined, int64, kernel
from bluffhouse.games.dice.compiled.records import Game
from bluffhouse.games.dice.encoding import ABSENT, Layout
from bluffhouse.games.dice.rules.arrays import CALZA, HIGH, LOW, Rules


def as_words(masks: Any, width: int) -> Any:
    """A view whose entry i is a mask's entries i to i + 7 as one number, within `width` entries."""
    shape = (*masks.shape[:-1], width - 7)
    return np.ndarray(shape, np.uint64, masks, strides=masks.strides)


def narrowed(at: Layout, rules: Rules, players: int) -> Layout:
    """The layout without the bids that a table never has dice enough for. They stay at zero."""
    dice = int(rules["cup_size"][rules["starting_scores"][:players]].sum())
    # Only a Calza brings a new die into play.
    most = int(rules["most_dice"]) if rules["calls"][0, 0, CALZA] else dice
    bids = int(rules["bid_number"][most].max()) + 1
    return at._replace(actions=at.first_bid + bids, size=at.track + bids)


def usual_masks(rules: Rules, at: Layout, calls: Any) -> tuple[Any, Any]:
    """Two tables of masks in words, whose intersection is what a player on turn may bid or call.

    They are [mode, last die, standing bid + 1, word] and [players, dice in play, word].
    """
    bids = at.actions - at.first_bid
    counts, suits = rules["bid_count"][:bids], rules["bid_suit"][:bids]

    def masks(runs: Any) -> Any:
        table = np.zeros((*runs.shape[:-2], at.actions), np.bool_)
        table[..., : len(calls)] = rules["calls"][0, 1, calls]
        low, high = runs[..., suits, LOW], runs[..., suits, HIGH]
        table[..., at.first_bid :] = (low <= counts) & (counts <= high)
        return table

    following, possible = masks(rules["following"][:, :, : bids + 1]), masks(rules["possible"])
    following[:, :, 0, : at.first_bid] = False
    starts = np.minimum(np.arange(0, at.actions, 8), at.actions - 8)
    first, second = (as_words(table, at.actions) for table in (following, possible))
    return first.take(starts, axis=-1), second.take(starts, axis=-1)


@inlined
def _act(game: Game, rules: Rules, at: Layout, calls: Any, action: int) -> bool:
    """Take a legal action for the seat that is asked. True if that ended the round."""
    if action >= at.first_bid:
        stepper.make_bid(game, rules, action - at.first_bid)
    elif action <= at.decline:
        return stepper.make_call(game, rules, calls[action])
    elif action == at.reroll:
        stepper.reveal(game, rules)
    else:
        game.picked[action - at.first_pick] += 1
    return False


@inlined
def _put(row: Any, entry: int, value: Any) -> None:
    # An unsigned index spares the check for a negative one.
    row[np.uint64(entry)] = value


@inlined
def _observe(game: Game, rules: Rules, at: Layout, seen: Any) -> None:
    """Fill in the observation of the seat that is asked, all but the options."""
    for entry in range(np.uint64(at.cup), np.uint64(at.size)):
        seen[entry] = 0
    seat = int64(game.asked)
    for face in range(6):
        _put(seen, at.cup + face, game.cups[seat, face])
    if game.mode:
        _put(seen, at.mode, 1)
    if game.stake > 1:
        _put(seen, at.stake, game.stake)
    if rules.reveals:
        _put(seen, at.must_raise, game.must_raise)
        for face in range(6):
            _put(seen, at.picked + face, game.picked[face])
    places = 0  # each seat's place from the observer, in four bits
    for place in range(game.still_in):
        places |= place << 4 * seat
        block = at.first_seat + place * at.seat_size
        _put(seen, block + at.score, game.scores[seat])
        _put(seen, block + at.on_turn, seat == game.turn)
        _put(seen, block + at.bidder, seat == game.bidder)
        if at.had_palifico != ABSENT:
            _put(seen, block + at.had_palifico, game.had_palifico[seat])
        if at.doubler != ABSENT:
            _put(seen, block + at.doubler, seat == game.doubler)
        if rules.reveals:
            for face in range(6):
                _put(seen, block + at.open + face, game.open[seat, face])
        seat = position.after(game, seat)
    for index in range(game.made):
        bid, place = np.uint64(game.bids[index, 0]), places >> 4 * int64(game.bids[index, 1]) & 15
        claims = at.first_seat + place * at.seat_size + at.claims
        _put(seen, at.track + int64(bid), place + 1)
        _put(seen, claims + rules.bid_suit[bid], rules.bid_count[bid])
    if game.made:
        bid = np.uint64(game.bid)
        _put(seen, at.standing + rules.bid_suit[bid], rules.bid_count[bid])


@inlined
def _mark_usual(game: Game, following: Any, possible: Any, words: Any, index: int) -> None:
    """The mask of a player on turn who may bid or call, from the tables of `usual_masks`."""
    mode, last_die = np.uint64(game.mode), np.uint64(position.has_last_die(game))
    standing, players, dice = (
        np.uint64(game.bid + 1),
        np.uint64(game.still_in),
        np.uint64(game.total),
    )
    for word in range(possible.shape[2]):
        allowed = following[mode, last_die, standing, word] & possible[players, dice, word]
        words[index, np.uint64(min(8 * word, words.shape[1] - 1))] = allowed


@inlined
def _mark_others(game: Game, rules: Rules, at: Layout, calls: Any, mask: Any) -> None:
    """Amend the usual mask for an interruption, a double or a reveal."""
    last_pick = -1
    for face in range(6):
        if game.picked[face]:
            last_pick = face
    if game.asked != game.turn or game.stake > 1 or last_pick >= 0:
        for action in range(np.uint64(at.actions)):
            mask[action] = False
    for action in range(at.decline + 1):
        _put(mask, action, last_pick < 0 and position.may_call(game, rules, calls[action]))
    if position.may_reveal(game, rules):
        _put(mask, at.reroll, last_pick >= 0)
        for face in range(6):
            spare = game.cups[game.turn, face] > game.picked[face]
            _put(mask, at.first_pick + face, spare & (face >= last_pick))


@kernel
def step_all(games: Any, table: Any, actions: Any, outputs: Any) -> int:
    """Step every game and give -1, or step none and give the first whose action is illegal.

    Given no actions, it starts every game.
    """
    records, fields, calls, following, possible = table
    observations, masks, words, winners = outputs
    rules, at = records[0], Layout(*fields)
    for index in range(len(actions)):
        if not (0 <= actions[index] < at.actions and masks[index, actions[index]]):
            return index
    for index in range(len(games)):
        game = games[index]
        ended = len(actions) > 0 and _act(game, rules, at, calls, actions[index])
        winners[index] = game.winner if ended else -1
        if winners[index] >= 0 or not len(actions):
            stepper.start_game(game, rules)
    for index in range(len(games)):
        game = games[index]
        _observe(game, rules, at, observations[index])
        if game.asked == game.turn:
            _mark_usual(game, following, possible, words, index)
        if rules.reveals or game.asked != game.turn or game.stake > 1:
            _mark_others(game, rules, at, calls, masks[index])
    return -1


@inlined
def _count_legal(word: Any) -> int:
    """The product's top byte is the sum of all eight."""
    return int64(word * np.uint64(0x0101010101010101) >> np.uint64(56))


@kernel
def choose_all(masks: Any, words: Any, chances: Any) -> Any:
    """Turn numbers in [0, 1) into legal actions, all equally likely."""
    actions, width = np.empty(len(masks), np.int64), words.shape[1] + 7
    for index in range(len(masks)):
        legal = 0
        for action in range(width % 8):
            legal += masks[index, action]
        for start in range(width % 8, width, 8):
            legal += _count_legal(words[index, np.uint64(start)])
        skip, action = int(chances[index] * legal), width
        while action >= 8:
            here = _count_legal(words[index, np.uint64(action - 8)])
            if here > skip:
                break
            skip, action = skip - here, action - 8
        while skip >= 0:
            action -= 1
            skip -= masks[index, np.uint64(action)]
        actions[index] = action
    return actions
