"""The page as people use it: with bad input, by keyboard, and on a phone."""

import gzip
import tempfile

from browser import PAGE, SERVER, PageTest, dumplog, line_of

WIN = "ilse/1687154179"
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
CUT_OFF = """() => [...document.querySelectorAll("main *")]
    .filter((part) => part.checkVisibility() && part.getBoundingClientRect().right > innerWidth)
    .map((part) => part.outerHTML.slice(0, 80))"""


class Use(PageTest):
    def test_it_is_under_3_mb(self) -> None:
        self.assertLess(PAGE.stat().st_size, 3_000_000)

    def test_the_examples(self) -> None:
        for example, verdict in [("win", "consistent"), ("edited", "suspicious")]:
            self.page.click(f"[data-example={example}]")
            self.settle()
            self.assertEqual(self.text(".verdict .badge"), verdict)
        self.assertIn("Innocent causes", self.text(".finding"))
        # The example's line does not stay to be held against the user's dumplog.
        self.page.evaluate(DROP, ["mine.txt", dumplog(WIN)])
        self.settle()
        self.assertEqual(self.texts(".verdict .badge"), ["consistent"])
        self.page.click("#clear")
        self.assertEqual(self.text("#outcome") + self.text(".files"), "")

    def test_a_term_lights_its_lines_by_keyboard(self) -> None:
        self.paste(dumplog("Oriel/1679377420"), line_of("Oriel/1679377420"))
        self.page.focus("[name=claim]")
        for key in ["Tab", "Enter", "Tab", "Tab", "Enter"]:
            self.page.keyboard.press(key)
        self.page.wait_for_selector(".line .lit:has-text('maxlvl')")
        lit = ["deathlev=25", "maxlvl=25", "The Dungeons of Doom: levels 1 to 25"]
        self.assertEqual(self.texts(".lit"), lit)

    def test_bad_text_is_named_and_stays(self) -> None:
        for text, cause in [
            ("Dear referee,", "no NetHack log"),
            ("https://example.org/dumplog.txt", "loads nothing"),
            (dumplog(WIN)[:3000], "cut short"),
            (line_of(WIN).replace("\t", " "), "spaces stand where its tabs were"),
            (dumplog(WIN) * 2, "another game ends"),
        ]:
            with self.subTest(cause):
                self.paste(text)
                self.assertIn(cause, self.text("#problem") + self.text("#outcome"))
                self.assertEqual(self.page.input_value("#dumplog"), text)

    def test_a_bad_file_is_named_and_replaces_nothing(self) -> None:
        self.paste(dumplog(WIN))
        for content, cause in [(b"", "it is empty"), (gzip.compress(b"log"), "unpack it")]:
            self.choose({"bad.gz": content})
            self.assertRegex(self.text("#problem"), f"^bad.gz: .*{cause}")
        with tempfile.NamedTemporaryFile() as huge:
            huge.truncate(100_000_001)
            self.page.set_input_files("#chooser", huge.name)
            self.settle()
        self.assertIn("limit of 100 MB", self.text("#problem"))
        self.assertEqual(self.page.input_value("#dumplog"), dumplog(WIN))

    def test_another_games_dumplog_accuses_nobody(self) -> None:
        self.paste(dumplog("Oriel/1679377420"), line_of("Oriel/1690444780"))
        self.assertIn("judged apart", self.text("#outcome .verdict"))
        self.assertEqual(self.texts(".verdict .badge"), ["consistent", "consistent"])

    def test_a_bad_figure_in_the_calculator_is_named(self) -> None:
        self.page.click("text=Calculator and tables")
        for field, text, cause in [("gold", "lots", "whole number"), ("items", "diamnd", "diamond")]:
            self.page.fill(f"[name={field}]", text)
            self.page.wait_for_selector("#calculation[aria-busy=false]", state="attached")
            self.assertIn(cause, self.text("#objection"))
            self.page.fill(f"[name={field}]", "")

    def test_players_text_stays_text(self) -> None:
        markup = "</textarea><img src=x onerror=alert(1)>"
        line = line_of(WIN).replace("name=ilse", f"name={markup}")
        self.paste(f"{markup}\n" + dumplog(WIN), line)
        self.assertIn(markup, self.texts(".dump li"))
        self.assertEqual(self.page.locator("img").count(), 0)
        self.choose({markup: f"{line}\n{line.replace('points=', 'points=-')}\n".encode()})
        self.assertIn(markup, self.text(".files:has(button)"))
        self.assertEqual(self.page.locator("img").count(), 0)

    def test_a_long_log_shows_progress_while_the_page_answers(self) -> None:
        self.page.evaluate("""() => {
            const bar = document.querySelector("progress");
            window.shares = new Set();
            new MutationObserver(() => shares.add(bar.value)).observe(bar, { attributes: true });
        }""")
        self.choose({"xlogfile": (SERVER / "xlogfile").read_bytes() * 200})
        self.assertEqual(self.text(".tiles b"), "6,600")
        self.assertGreater(self.page.evaluate("shares.size"), 5)

    def test_nothing_is_cut_off_in_light_or_dark(self) -> None:
        self.paste(dumplog(WIN), (SERVER / "xlogfile").read_text("utf-8"))
        self.page.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
        self.page.wait_for_selector("#low-scores > :last-child .receipt")
        papers = set()
        for width, scheme in [(1280, "light"), (1000, "light"), (390, "dark")]:
            self.page.set_viewport_size({"width": width, "height": 800})
            self.page.emulate_media(color_scheme="dark" if scheme == "dark" else "light")
            papers.add(self.page.evaluate("getComputedStyle(document.body).backgroundColor"))
            for tool in ["Calculator and tables", "Check a game"]:
                self.page.click(f"nav >> text={tool}")
                self.page.wait_for_selector(f"nav [aria-current]:has-text('{tool}')")
                self.assertEqual(self.page.evaluate(CUT_OFF), [], (width, tool))
        self.assertEqual(len(papers), 2)
