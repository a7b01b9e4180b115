"""WebKit and Firefox under Selenium, at a phone's size. Playwright cannot drive Debian's builds.

Each gives the driver, and the name of this machine under which a page is not a secure context, as
on a home network. WEBKIT_DRIVER, FIREFOX and GECKODRIVER name programs that are not on the PATH.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.browser.checks import LAN_NAME

WIDTH, HEIGHT = 390, 664


def _program(variable, *names):
    path = os.environ.get(variable) or next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def _virtual_display():
    command = [_program("XVFB", "Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(folder):
    program = _program("WEBKIT_DRIVER", "WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr").glob("lib*/**/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    # Its toolbar would keep the window wider than a phone.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text("*{min-width:0;padding:0;margin:0}", encoding="utf-8")
    with _virtual_display() as display:
        settings = {"DISPLAY": display, "XDG_CONFIG_HOME": str(folder), "no_proxy": "*"}
        settings["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # emulating a GPU is slow
        service = WebKitService(program, env=os.environ | settings)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            toolbar = driver.execute_script("return outerHeight - innerHeight")
            driver.set_window_size(WIDTH, HEIGHT + toolbar)
            yield driver, "[::ffff:127.0.0.1]"


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("FIREFOX", "firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.set_preference("network.dns.localDomains", LAN_NAME)
    options.set_preference("network.proxy.type", 0)
    service = webdriver.FirefoxService(
        _program("GECKODRIVER", "geckodriver"), service_args=["--profile-root", str(folder)]
    )
    with webdriver.Firefox(options=options, service=service) as driver:
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport={"width": WIDTH, "height": HEIGHT}
        )
        yield driver, LAN_NAME
