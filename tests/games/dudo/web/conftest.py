from tests.browser.fixtures import browser, server, visit  # noqa: F401
from tests.games.dice.web.fixtures import sit  # noqa: F401
