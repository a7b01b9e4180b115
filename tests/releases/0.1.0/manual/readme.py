import bluffhouse

match = bluffhouse.Match("wind-cloud-sun", players=4, seed=7)
bot = bluffhouse.make_bot("wind-cloud-sun", "normal", seed=1)
while not match.finished:
    seat = match.to_move[0]
    match.play(seat, bot.choose(match.view(seat)))
print(match.winner, match.scores)
