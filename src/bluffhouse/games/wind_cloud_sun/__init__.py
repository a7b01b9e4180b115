"""Wind Cloud Sun (風雲太陽), by pikacha."""

from bluffhouse.games.wind_cloud_sun.engine.game import WindCloudSun

GAME = WindCloudSun()
