"""The built page in Chromium, and the program that it must agree with."""

import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "web/dist/index.html"
SERVER = ROOT / "fixtures/server"

Row = dict[str, Any]


def nhaudit(*args: object, folder: Path = ROOT) -> str:
    command = [os.environ["NHAUDIT"], *map(str, args)]
    run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert run.returncode < 2, run.stderr
    return run.stdout


def audit(*args: object) -> list[Row]:
    return [json.loads(row) for row in nhaudit("audit", "--format", "ndjson", *args).splitlines()]


def dumplog(game: str) -> str:
    """The dumplog of `name/starttime`."""
    return (SERVER / f"dumplogs/{game}.txt").read_text("utf-8")


def line_of(game: str) -> str:
    lines = (SERVER / "xlogfile").read_text("utf-8").splitlines()
    return next(line for line in lines if f"starttime={game.split('/')[1]}" in line)


class PageTest(unittest.TestCase):
    """Opens the page from its file, and fails if it loads anything or a script goes wrong."""

    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        playwright = cls.enterClassContext(sync_playwright())
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        cls.browser = cls.enterClassContext(chromium)

    def setUp(self) -> None:
        context = self.enterContext(self.browser.new_context(offline=True))
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page = context.new_page()
        self.page.set_default_timeout(30_000)
        faults: list[object] = []
        self.page.on("pageerror", lambda fault: faults.append(fault))
        self.page.on("console", lambda message: faults.append(message.text))
        self.page.on("dialog", lambda dialog: faults.append(dialog.message))
        own = (PAGE.as_uri(), "blob:")
        context.on("request", lambda it: None if it.url.startswith(own) else faults.append(it.url))
        self.addCleanup(lambda: self.assertEqual(faults, []))
        self.page.goto(PAGE.as_uri())
        self.page.wait_for_selector("#calculation[aria-busy=false]", state="attached")

    def settle(self) -> None:
        self.page.wait_for_selector("#outcome[aria-busy=false]", state="attached")

    def paste(self, dumplog: str = "", xlogfile: str = "") -> None:
        # Playwright's own way to fill a box is slow for long texts.
        fill = "(box, text) => { box.value = text; box.dispatchEvent(new Event('input', { bubbles: true })) }"
        self.page.locator("#dumplog").evaluate(fill, dumplog)
        self.page.locator("#xlogfile").evaluate(fill, xlogfile)
        self.settle()

    def choose(self, files: dict[str, bytes]) -> None:
        payloads: Any = [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
        self.page.set_input_files("#chooser", payloads)
        self.settle()

    def text(self, selector: str) -> str:
        return self.page.locator(selector).first.text_content() or ""

    def texts(self, selector: str) -> list[str]:
        return self.page.locator(selector).all_text_contents()

    def assert_shows(self, row: Row) -> None:
        """The receipt on show has the verdict, findings and figures of one of the program's rows."""
        self.assertEqual(self.texts("#outcome .verdict .badge"), [row["verdict"]])
        codes = (row["findings"] or "").split(",")
        self.assertCountEqual(self.texts("#outcome .check"), filter(None, codes))
        names = ["claimed", "floor", "expected", "ceiling", "typical", "minimum", "excess"]
        figures = {name: row["points" if name == "claimed" else name] for name in names}
        self.assertEqual(
            dict(zip(self.texts("#outcome .figures dt"), self.texts("#outcome .figures dd"), strict=True)),
            {name: f"{value:,}" for name, value in figures.items() if value is not None},
        )
