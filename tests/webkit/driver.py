"""A phone with Safari's engine: WebKitGTK on a virtual screen, driven by Selenium."""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager, suppress

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.webkitgtk.service import Service

from tests.browser.phone import ENTRY_LEFT, FAR_AWAY
from tests.server import wait_for
from tests.visitor import with_keys

PROGRAMS = ("WebKitWebDriver", "Xvfb")
PATIENCE_SECONDS = 90
PRESS = 'document.documentElement.dispatchEvent(new MouseEvent("mousedown", arguments[0]))'


def is_installed():
    return all(map(shutil.which, PROGRAMS))


class _Service(Service):
    def send_remote_shutdown_command(self):
        """This driver has no such command, and Selenium would leave its 404 unclosed."""


@contextmanager
def _virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def webkit_phone(home):
    """Whatever the browser stores goes into the folder `home`."""
    with ExitStack() as stack:
        env = {"DISPLAY": stack.enter_context(_virtual_screen()), "HOME": str(home)}
        service = _Service(shutil.which(PROGRAMS[0]), env=os.environ | env)
        options = webdriver.WebKitGTKOptions()
        browser = stack.enter_context(webdriver.WebKitGTK(options, service))
        browser.set_window_size(450, 900)
        yield WebKitPhone(browser)


class WebKitPhone:
    """Finds everything by a CSS selector, and waits for it."""

    def __init__(self, browser):
        self.browser = browser

    def until(self, look):
        def attempt():
            # The page may be replaced while it is looked at.
            with suppress(WebDriverException):
                return look()

        return wait_for(attempt, PATIENCE_SECONDS, pause=0.05)

    def _shown(self, selector):
        return [
            e for e in self.browser.find_elements(By.CSS_SELECTOR, selector) if e.is_displayed()
        ]

    def find(self, selector):
        return self.until(lambda: self._shown(selector))[0]

    def tap(self, *selectors):
        for selector in selectors:
            self.until(lambda: not self._shown(".pending"))
            control = self.find(selector)
            self.browser.execute_script(PRESS, FAR_AWAY)
            control.click()

    def step(self, *steps):
        seats = self.browser.find_element(By.NAME, "seats").get_attribute("value")
        self.tap(*(f'button[value="{with_keys(s, list(json.loads(seats)))}"]' for s in steps))

    def type_counts(self, *counts):
        for index, count in enumerate(counts):
            if index:
                self.tap("[data-next]")
            self.tap(*(f'[data-key="{key}"]' for key in str(count)))

    def sees_totals(self, *totals):
        wanted = [str(total).replace("-", "−") for total in totals]
        self.until(lambda: [each.text for each in self._shown(".total")] == wanted)
        self.until(lambda: self.browser.execute_script(f"return {ENTRY_LEFT}"))
