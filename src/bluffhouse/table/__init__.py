"""A table: its people, seats, turns and clocks, and what each person is told.

It has no threads, files, sockets or processes, so a server, a browser and a test all run the same
table. What it needs from them is in `environment.py`.
"""
