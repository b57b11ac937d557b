"""The page as people use it: with bad input, by keyboard, and on a phone."""

import gzip
import re
import tempfile

from browser import PAGE, SERVER, PageTest, dumplog, line_of

WIN = "ilse/1687154179"
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
IN_SIGHT = "(part) => part.getBoundingClientRect().top >= 0 && part.getBoundingClientRect().bottom <= innerHeight"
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
        png = self.page.screenshot()
        for content, cause in [(b"", "it is empty"), (gzip.compress(b"log"), "unpack it"), (png, "a picture")]:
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

    def test_a_line_left_over_from_an_equal_win_accuses_nobody(self) -> None:
        line = line_of(WIN)
        for key, change in [("starttime", -86_400), ("endtime", -86_000), ("turns", 321)]:
            value = int(re.search(rf"\b{key}=(\d+)", line)[1])
            line = line.replace(f"\t{key}={value}", f"\t{key}={value + change}")
        self.paste(dumplog(WIN), line)
        self.assertEqual(self.texts(".verdict .badge"), ["consistent", "consistent"])

    def test_only_a_typed_claim_or_a_low_score_is_answered(self) -> None:
        self.page.click("[data-example=win]")
        self.settle()
        self.assertEqual(self.texts(".answer"), [])
        self.paste(dumplog("doctored-triple/1795241601"))
        self.page.fill("[name=claim]", "minimum")
        self.settle()
        self.assertIn("refuted the game is no ascension", self.text(".answer"))

    def test_a_logfile_beside_its_xlogfile_counts_once(self) -> None:
        line = dict(field.split("=", 1) for field in line_of("Oriel/1679377420").split("\t"))
        head = "version points deathdnum deathlev maxlvl hp maxhp deaths deathdate birthdate uid role race gender align"
        short = " ".join(line[key] for key in head.split()) + f" {line['name']},{line['death']}\n"
        self.choose({"logfile": short.encode(), "xlogfile": f"{line_of('Oriel/1679377420')}\n".encode()})
        self.assertIn("1 counted + 1 excluded", self.text("#summary"))

    def test_input_is_not_lost(self) -> None:
        self.choose({"mine.txt": dumplog(WIN).encode()})
        self.page.press("#dumplog", "x")
        self.assertIn("mine.txt", self.text(".files"))
        # This game is also an example's, and is pasted outside the boxes.
        for text in [dumplog("pqr/1677770021"), line_of("pqr/1677770021") + "\n"]:
            self.page.evaluate(PASTE, text)
            self.settle()
        self.assertIn("an xlogfile line and its dumplog", self.text(".answer"))

    def test_clear_stops_a_file_that_is_loading(self) -> None:
        drop_and_clear = f"(file) => {{ ({DROP})(file); document.querySelector('#clear').click() }}"
        self.page.evaluate(drop_and_clear, ["mine.txt", dumplog(WIN)])
        # This is asked of the engine after the file is.
        self.page.evaluate(PASTE, line_of(WIN))
        self.page.wait_for_selector("#outcome .receipt")
        self.assertEqual(self.texts(".files button"), [])

    def test_results_are_in_sight_on_a_phone(self) -> None:
        self.page.set_viewport_size({"width": 360, "height": 560})
        self.choose({"mine.txt": dumplog(WIN).encode()})
        self.assertTrue(self.page.locator("#outcome .verdict").evaluate(IN_SIGHT))
        self.choose({"empty": b""})
        self.assertTrue(self.page.locator("#problem").evaluate(IN_SIGHT))
        self.page.click("text=Calculator and tables")
        self.page.select_option("[name=role]", "Healer")
        self.page.get_by_text("The gold at the start is taken to be").wait_for()
        self.assertEqual(self.texts("#calculation .verdict"), [])
        self.assertEqual(self.text("#total"), f"Score: {self.text('#calculation .total .number')}")
        self.assertTrue(self.page.locator("#total").evaluate(IN_SIGHT))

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
        self.page.wait_for_selector("#games tbody:last-child .receipt")
        papers = set()
        for width, scheme in [(1280, "light"), (1000, "light"), (360, "dark")]:
            self.page.set_viewport_size({"width": width, "height": 800})
            self.page.emulate_media(color_scheme="dark" if scheme == "dark" else "light")
            papers.add(self.page.evaluate("getComputedStyle(document.body).backgroundColor"))
            for tool in ["Calculator and tables", "Check a game"]:
                self.page.click(f"nav >> text={tool}")
                self.page.wait_for_selector(f"nav [aria-current]:has-text('{tool}')")
                self.assertEqual(self.page.evaluate(CUT_OFF), [], (width, tool))
        self.assertEqual(len(papers), 2)
