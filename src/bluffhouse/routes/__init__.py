"""The API's routes that need no network, written once for the server and the standalone app.

Paths are under `/api`. The server's own routes, such as those for clubs, are in `server/api`.
"""

from bluffhouse.routes import public, reports, rules, study, tables

ROUTES = [*tables.routes, *public.routes, *rules.routes, *reports.routes, *study.routes]
