"""The page gives the command line's verdicts and figures."""

import gzip
import json
import tempfile
from pathlib import Path

from browser import ROOT, SERVER, PageTest, audit, dumplog, line_of, nhaudit


class Agreement(PageTest):
    def test_every_line_with_its_dumplog(self) -> None:
        logs = [SERVER / "xlogfile", *sorted(ROOT.glob("fixtures/variants/*/xlogfile"))]
        self.assertGreater(len(logs), 5)
        for log in logs:
            lines = log.read_text("utf-8").splitlines()
            for row in audit(log, "--dumplogs", log.parent / "dumplogs"):
                with self.subTest(row["dumplog"]):
                    text = Path(row["dumplog"]).read_text("utf-8") if row["dumplog"] else ""
                    self.paste(text, lines[row["line"] - 1])
                    self.assert_shows(row)

    def test_every_line_alone(self) -> None:
        lines = (SERVER / "xlogfile").read_text("utf-8").splitlines()
        for line, row in zip(lines, audit(SERVER / "xlogfile"), strict=True):
            with self.subTest(row["line"]):
                self.paste(xlogfile=line)
                self.assert_shows(row)

    def test_every_dumplog_alone(self) -> None:
        paths = sorted((ROOT / "fixtures").glob("**/dumplogs/*/*.txt"))
        self.assertGreater(len(paths), 30)
        for path in paths:
            with self.subTest(path.name):
                self.choose({path.name: path.read_bytes()})
                self.assert_shows(audit(path)[0])

    def test_a_dumplog_in_each_form(self) -> None:
        game = "ilse/1795268888"
        page = gzip.decompress((ROOT / "fixtures/forms/1795268888.html.gz").read_bytes())
        windows = dumplog(game).replace("\n", "\r\n").encode("utf-16")
        for content in [page, windows]:
            self.choose({"game": content})
            self.assert_shows(audit(SERVER / f"dumplogs/{game}.txt")[0])
            self.page.get_by_text("gold", exact=True).first.click()
            self.assertIn("of gold", self.text(".dump .lit"))

    def test_a_post_with_line_and_dumplog_in_one_box(self) -> None:
        game = "doctored-line/1690376631"
        self.paste(f"```\n{line_of(game)}\n```\n{dumplog(game)}")
        self.assertIn("logs-disagree", self.texts(".check"))

    def test_whole_logs_as_csv(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        cases = sorted((ROOT / "fixtures/cases").glob("*.xlog"))
        # The first is long enough to be audited in several slices.
        logs = {"long": (SERVER / "xlogfile").read_bytes() * 40}
        logs |= {path.name: path.read_bytes() for path in cases}
        for name, content in logs.items():
            (folder / name).write_bytes(content)
        self.choose(logs)
        with self.page.expect_download() as download:
            self.page.click("#download")
        printed = nhaudit("audit", "--format", "csv", *logs, folder=folder)
        self.assertEqual(download.value.path().read_text("utf-8"), printed)

    def test_a_whole_log_lists_games_that_open(self) -> None:
        paths = [SERVER / "xlogfile", *SERVER.glob("dumplogs/*/*")]
        self.choose({path.name: path.read_bytes() for path in paths})
        rows = audit(SERVER)
        flagged = [row for row in rows if row["verdict"] in ("impossible", "suspicious")]
        self.assertEqual(self.texts("#flagged [data-name=name]"), [row["name"] for row in flagged])
        wins = [row["points"] for row in rows if row["ending"] == "ascended" and row["verdict"] != "impossible"]
        self.assertEqual(self.text("#low-scores [data-name=points]"), f"{min(wins):,}")
        self.page.locator("#flagged [data-name=name] a").last.click()
        self.page.wait_for_selector("#games .receipt")
        self.assert_shows(flagged[-1])

    def test_the_answer_is_the_programs_own(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for game, claim in [("pqr/1677770021", "minimum"), ("Dulcie/1682002485", "12260")]:
            (folder / "dumplog").write_text(dumplog(game), "utf-8")
            (folder / "xlogfile").write_text(line_of(game) + "\n", "utf-8")
            self.paste(dumplog(game), line_of(game))
            verify = ["verify", "dumplog", "--xlogfile", "xlogfile", "--claim", claim]
            answer = json.loads(nhaudit(*verify, "--format", "json", folder=folder))
            self.assertEqual(self.text(".answer .badge"), answer["outcome"])
            self.assertEqual(self.text(".answer .minimum"), f"{answer['minimum']:,}")
            self.assertEqual(self.text(".answer .excess"), f"{answer['excess']:,}")
            self.page.click("[data-copies]")
            self.page.get_by_text("Copied.").wait_for()
            post = self.page.evaluate("navigator.clipboard.readText()")
            self.assertEqual(post, nhaudit(*verify, folder=folder))
        self.page.fill("[name=claim]", "minimum")
        self.settle()
        self.assertEqual(self.text(".answer .badge"), "refuted")

    def test_a_game_is_chosen_where_the_log_does_not_tell(self) -> None:
        self.paste(xlogfile="points=12200\tmaxlvl=45\tdeath=ascended\tname=Ann\n")
        self.assertEqual(self.text(".verdict .badge"), "unchecked")
        # Only since 3.6 can an ascension go undoubled.
        for ruleset, verdict in [("3.6", "consistent"), ("3.4.3", "impossible")]:
            self.page.select_option("#evidence select", ruleset)
            self.settle()
            self.assertEqual(self.text(".verdict .badge"), verdict)

    def assert_calculates(self, *flags: object) -> None:
        self.page.wait_for_selector("#calculation[aria-busy=false]")
        score = json.loads(nhaudit("score", *flags, "--format=json"))
        self.assertEqual(self.texts("#calculation .total .number"), [f"{score['points']:,}"])

    def test_the_calculator_with_items_and_events(self) -> None:
        events = ROOT / "fixtures/settings/events.toml"
        self.page.click("text=Calculator and tables")
        self.page.click("text=Events in play")
        self.page.fill("[name=events]", events.read_text("utf-8"))
        self.page.select_option("[name=alignment]", "restored")
        self.page.fill("[name=items]", "diamond=1,000")
        self.page.select_option("#item", "Sting")
        self.page.click("#add-item")
        items = ["--item=diamond=1000", "--item=Sting"]
        self.assert_calculates("--alignment=restored", *items, "--events", events)
        for table in ["items", "awards", "monsters"]:
            rows = nhaudit("tables", table, "--format=ndjson").splitlines()
            self.assertEqual(self.page.locator(f"#{table} > tbody").count(), len(rows))

    def test_the_calculator_for_every_game(self) -> None:
        self.page.click("text=Calculator and tables")
        self.page.fill("[name=gold]", "1,500")
        options = self.page.locator("#facts [name=ruleset] option")
        games: list[str] = options.evaluate_all("(all) => all.map((it) => it.value)")
        self.assertIn("evilhack", games)
        for game in games:
            with self.subTest(game):
                flag = f"--ruleset={game}" if game[0].isdigit() else f"--variant={game}"
                self.page.select_option("#facts [name=ruleset]", game)
                self.assert_calculates(flag, "--gold=1500")
                rows = nhaudit("tables", "minimums", flag, "--format=ndjson").splitlines()
                minimums = [f"{json.loads(row)['minimum']:,}" for row in rows]
                self.assertEqual(self.texts("#minimums [data-name=minimum]"), minimums)
