"""A player looks for their own game, on both pages and in both browsers."""

import re
import tempfile
import unittest
from pathlib import Path

import drivers
from browser import PAGE, SERVER, line_of, nhaudit

SEARCH = "#games input"
NAMES = "#games [data-name=name]"
RECEIPT = "#games .receipt h3"
WIN = "ilse/1687154179"


def wins(count: int) -> str:
    """Players p0, p1 and so on win a day apart, each with more points than the last."""
    lines = []
    for number in range(count):
        start = 1_700_000_000 + number * 86_400
        fields = {"name": f"p{number}", "points": 900_000 + number, "turns": 40_000 + number}
        fields |= {"starttime": start, "endtime": start + 80_000, "realtime": 70_000}
        line = line_of(WIN)
        for key, value in fields.items():
            line = re.sub(rf"\b{key}=[^\t]*", f"{key}={value}", line)
        lines.append(line + "\n")
    return "".join(lines)


class Finding:
    driver: drivers.Driver
    folder: Path

    def report(self, log: str, anchor: str = "") -> None:
        (self.folder / "xlogfile").write_text(log, "utf-8")
        nhaudit("audit", "xlogfile", "--dumplogs", SERVER / "dumplogs", "-o", "report.html", folder=self.folder)
        self.driver.open((self.folder / "report.html").as_uri() + anchor)

    def checker(self, *paths: Path) -> None:
        self.driver.open(PAGE.as_uri())
        self.driver.choose("#chooser", list(paths))
        self.driver.wait_for(NAMES)

    def search(self, words: str) -> list[str]:
        self.driver.type(SEARCH, words)
        return self.driver.texts(NAMES)

    def find_own_game(self) -> None:
        # This game began at 1679377420, and is an ordinary one.
        self.assertEqual(self.search("2023-03-21 ORIEL"), ["Oriel"])
        self.assertEqual(self.driver.texts("#games [data-name=started]"), ["2023-03-21 05:43"])
        self.driver.click("#games summary")
        self.assertRegex(self.driver.wait_for(RECEIPT)[0], "^Oriel, ")
        (place,) = self.driver.texts("#games [data-name=where]")
        self.assertIn(place, self.driver.texts("#games .receipt header")[0])
        self.assertEqual(self.search("suspicious"), ["doctored-triple"])
        self.search("wizard mode")
        self.assertRegex(" ".join(self.driver.texts("#games .why")), "^Does not count: played in wizard mode")
        self.assertEqual(self.search("nobody at all"), [])

    def test_in_the_report(self) -> None:
        self.report((SERVER / "xlogfile").read_text("utf-8"))
        self.find_own_game()
        self.driver.click("#review [data-name=name] a")
        (name, *_) = self.driver.texts("#review [data-name=name]")
        self.assertRegex(self.driver.wait_for(RECEIPT)[0], f"^{name}, ")

    def test_in_the_checker(self) -> None:
        self.checker(SERVER / "xlogfile", *SERVER.glob("dumplogs/*/*"))
        self.find_own_game()

    def test_among_two_dumplogs(self) -> None:
        self.checker(SERVER / f"dumplogs/{WIN}.txt", SERVER / "dumplogs/Oriel/1679377420.txt")
        self.assertEqual(self.driver.texts(NAMES), ["ilse", "Oriel"])
        self.driver.click("#games summary")
        self.assertRegex(self.driver.wait_for(RECEIPT)[0], "^ilse, ")

    def test_a_win_below_the_tables_has_its_ranks_and_keeps_its_address(self) -> None:
        self.report(wins(38))
        self.assertEqual(self.driver.texts("#lowest-scoring-win + p"), ["10 of 38."])
        self.assertEqual(self.search("p20"), ["p20"])
        (ranks,) = self.driver.texts("#games .ranks")
        self.assertIn("Lowest-scoring win #21", ranks)
        self.assertIn("Highest score #18", ranks)
        address = self.driver.value("document.querySelector('#games tbody').id")
        self.report("".join(reversed(wins(50).splitlines(keepends=True))), f"#{address}")
        self.assertRegex(self.driver.wait_for(RECEIPT)[0], "^p20, ")


class InChromium(Finding, unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.driver = cls.enterClassContext(drivers.chromium())

    def test_the_report_sorts_and_fits_a_phone(self) -> None:
        page = self.driver.page
        page.set_viewport_size({"width": 360, "height": 740})
        self.addCleanup(page.set_viewport_size, {"width": 1280, "height": 720})
        self.report((SERVER / "xlogfile").read_text("utf-8"))
        for table in ["#games", "#review"]:
            self.driver.click(f"{table} th >> text=points")
            points = [int(text.replace(",", "")) for text in self.driver.texts(f"{table} [data-name=points]")]
            self.assertEqual(points, sorted(points))
        self.driver.click(".mark.suspicious circle")
        self.assertRegex(self.driver.wait_for(RECEIPT)[0], "^doctored-triple, ")
        self.assertLessEqual(self.driver.value("document.documentElement.scrollWidth"), 360)
        self.assertEqual(self.driver.value("performance.getEntriesByType('resource').length"), 0)
        scale = self.driver.value("document.querySelector('svg').clientWidth")
        scale /= self.driver.value("document.querySelector('svg').viewBox.baseVal.width")
        size = self.driver.value("parseFloat(getComputedStyle(document.querySelector('svg > text')).fontSize)")
        self.assertGreaterEqual(size * scale, 12)


class InFirefox(Finding, unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.driver = cls.enterClassContext(drivers.firefox())
