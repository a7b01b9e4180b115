import bluffhouse

match = bluffhouse.Match("liars-dice", players=3, options={"dice": 3}, seed=7)
bot = bluffhouse.make_bot("liars-dice", "normal", seed=1)
while not match.finished:
    seat = match.to_move[0]
    match.play(seat, bot.choose(match.view(seat)))
print(match.winner, match.scores)


class Cautious:
    def __init__(self, seed=None):
        pass

    def choose(self, view):
        if view.seat not in view.to_move:
            return None
        if view.bid and not view.must_raise and view.bid.count > sum(view.scores) / 3:
            return "challenge"
        return view.legal[0]


match = bluffhouse.Match("liars-dice", players=2, seed=1)
while not match.finished:
    match.play(match.to_move[0], Cautious().choose(match.view(match.to_move[0])))
