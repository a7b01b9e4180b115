"""Games stepped by their encoding's actions, with its observations and legal masks.

Masks are read and written eight entries at a time, through the view that `as_words` gives.
"""

from typing import Any

import numpy as np

from bluffhouse.games.dice.compiled import stepper as k
from bluffhouse.games.dice.compiled.jit2 import inlined, int64, kernel
from bluffhouse.games.dice.compiled.records import CALZA, Game, Rules
from bluffhouse.games.dice.encoding import ABSENT, Layout


def as_words(masks: Any, width: int) -> Any:
    """A view whose entry i is a mask's entries i to i + 7 as one number, within `width` entries."""
    shape = (*masks.shape[:-1], width - 7)
    return np.ndarray(shape, np.uint64, masks, strides=masks.strides)


def narrowed(at: Layout, rules: Rules, players: int) -> Layout:
    """The layout without the bids that a table never has dice enough for. They stay at zero."""
    dice = int(rules["cup_size"][rules["starting_scores"][:players]].sum())
    # Only a Calza brings a new die into play.
    bids = int(rules["suits"]) * (int(rules["most_dice"]) if rules["out_of_turn"][CALZA] else dice)
    return at._replace(actions=at.first_bid + bids, size=at.track + bids)


def usual_masks(rules: Rules, at: Layout, calls: Any) -> tuple[Any, Any]:
    """Two tables of masks in words, whose intersection is what a player on turn may bid or call.

    They are [mode, last die, standing bid + 1, word] and [players, dice in play, word].
    """
    suits = int(rules["suits"])
    most = (at.actions - at.first_bid) // suits
    counts, dice = np.arange(1, most + 1)[:, None], np.arange(most + 1)[:, None, None]

    def masks(low: Any, high: Any) -> Any:
        bids = (low <= counts) & (counts <= high)
        table = np.zeros((*bids.shape[:-2], at.actions), np.bool_)
        table[..., at.first_bid :] = bids.reshape(*bids.shape[:-2], -1)
        table[..., : len(calls)] = np.isin(calls, np.flatnonzero(rules["on_turn"]))
        return table

    following = masks(
        *(rules[end][:, :, : suits * most + 1, None, :suits] for end in ("low", "high"))
    )
    following[:, :, 0, : at.first_bid] = False
    possible = masks(np.minimum(rules["least"][:, None, None, :suits], dice), dice)
    starts = np.minimum(np.arange(0, at.actions, 8), at.actions - 8)
    first, second = (as_words(table, at.actions) for table in (following, possible))
    return first.take(starts, axis=-1), second.take(starts, axis=-1)


@inlined
def _act(game: Game, rules: Rules, at: Layout, calls: Any, action: int) -> bool:
    """Take a legal action for the seat that is asked. True if that ended the round."""
    if action >= at.first_bid:
        count, suit = divmod(np.uint32(action - at.first_bid), np.uint32(rules.suits))
        k.make_bid(game, rules, int64(count) + 1, int64(suit))
    elif action <= at.decline:
        return k.make_call(game, rules, calls[action])
    elif action == at.reroll:
        k.reveal(game, rules)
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
        seat = k.after(game, seat)
    for index in range(game.made):
        count, suit = int64(game.bids[index, 0]), int64(game.bids[index, 1])
        place = places >> 4 * int64(game.bids[index, 2]) & 15
        _put(seen, at.track + (count - 1) * rules.suits + suit, place + 1)
        _put(seen, at.first_seat + place * at.seat_size + at.claims + suit, count)
    if game.made:
        _put(seen, at.standing + game.suit, game.count)


@inlined
def _mark_usual(game: Game, following: Any, possible: Any, words: Any, index: int) -> None:
    """The mask of a player on turn who may bid or call, from the tables of `usual_masks`."""
    mode, last_die = np.uint64(game.mode), np.uint64(k.has_last_die(game))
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
        _put(mask, action, last_pick < 0 and k.may_call(game, rules, calls[action]))
    if k.may_reveal(game, rules):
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
            k.start_game(game, rules)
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
