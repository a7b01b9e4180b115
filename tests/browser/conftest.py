from tests.browser.fixtures import browser, server, visit  # noqa: F401
