"""Chromium and Debian's Firefox behind one small interface. Playwright drives only the first."""

import gc
import shutil
import tempfile
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from marionette_driver.marionette import Marionette
from playwright.sync_api import Page, sync_playwright


class Driver:
    def open(self, url: str) -> None:
        raise NotImplementedError

    def value(self, expression: str) -> Any:
        raise NotImplementedError

    def click(self, selector: str) -> None:
        raise NotImplementedError

    def type(self, selector: str, text: str) -> None:
        raise NotImplementedError

    def choose(self, selector: str, paths: list[Path]) -> None:
        raise NotImplementedError

    def texts(self, selector: str) -> list[str]:
        return self.value(f"[...document.querySelectorAll({selector!r})].map((it) => it.textContent)")

    def wait_for(self, selector: str) -> list[str]:
        for _ in range(1200):
            if texts := self.texts(selector):
                return texts
            time.sleep(0.05)
        raise AssertionError(f"the page never had {selector}")


class Chromium(Driver):
    def __init__(self, page: Page) -> None:
        self.page = page

    def open(self, url: str) -> None:
        self.page.goto("about:blank")
        self.page.goto(url)

    def value(self, expression: str) -> Any:
        return self.page.evaluate(expression)

    def click(self, selector: str) -> None:
        self.page.locator(selector).first.click()

    def type(self, selector: str, text: str) -> None:
        self.page.fill(selector, text)

    def choose(self, selector: str, paths: list[Path]) -> None:
        self.page.set_input_files(selector, paths)


class Firefox(Driver):
    def __init__(self, client: Marionette) -> None:
        self.client = client

    def open(self, url: str) -> None:
        self.client.navigate("about:blank")
        self.client.navigate(url)

    def value(self, expression: str) -> Any:
        return self.client.execute_script(f"return {expression}")

    def click(self, selector: str) -> None:
        self.client.find_element("css selector", selector).click()

    def type(self, selector: str, text: str) -> None:
        field = self.client.find_element("css selector", selector)
        field.clear()
        field.send_keys(text)

    def choose(self, selector: str, paths: list[Path]) -> None:
        self.client.find_element("css selector", selector).send_keys("\n".join(map(str, paths)))


@contextmanager
def chromium() -> Iterator[Driver]:
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=shutil.which("chromium")) as it:
        yield Chromium(it.new_context(offline=True).new_page())


@contextmanager
def firefox() -> Iterator[Driver]:
    with tempfile.TemporaryDirectory() as folder:
        # Marionette leaves a socket open for each try to reach a Firefox that is still starting.
        warnings.filterwarnings("ignore", category=ResourceWarning, module="marionette_driver")
        # Port 0 stands for a free one.
        client = Marionette(bin=shutil.which("firefox-esr"), headless=True, port=0, workspace=folder, gecko_log=folder)
        try:
            client.start_session({"strictFileInteractability": False})
            yield Firefox(client)
        finally:
            client.cleanup()
            # Left to the end of the process, the profile can no longer remove itself.
            client.instance = None
            gc.collect()
