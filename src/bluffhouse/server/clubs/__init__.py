"""Clubs: people who are dealt into tables together, evening after evening."""
