"""The commands of `bluffhouse`. Each imports what it needs late, so `--help` stays quick."""
