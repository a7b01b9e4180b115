"""Tables in memory: their people, games, bots and clocks."""
