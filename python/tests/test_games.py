import pathlib

import nhaudit
import pytest

DUMPLOGS = pathlib.Path("fixtures/server/dumplogs")


def test_a_game_has_the_programs_columns(program, lines):
    auditor = nhaudit.Auditor()
    for line, row in zip(lines, program("audit", "fixtures/server/xlogfile").iter_rows(named=True), strict=True):
        game = auditor.line(line)
        assert {name: getattr(game, name) for name in row} == row | {"source": "xlogfile"}
    assert not hasattr(game, "colour")


def test_an_auditor_remembers_duplicates_and_replays(lines):
    win = next(line for line in lines if "name=pqr" in line and "ascended" in line)
    auditor = nhaudit.Auditor()
    assert [auditor.line(win).excluded for _ in range(2)] == [None, "duplicate"]
    assert [one.code for one in auditor.line(win.replace("name=pqr", "name=stu")).found] == ["replayed"]
    assert nhaudit.Auditor().line(win).excluded is None


def test_a_dumplog_upholds_what_a_line_cannot(lines):
    line = next(line for line in lines if "starttime=1677770021" in line)
    path = DUMPLOGS / "pqr/1677770021.txt"
    assert nhaudit.Auditor().line(line).verify().outcome == "cannot tell"
    game = nhaudit.Auditor().line(line, path.read_text("latin-1"))
    assert [game.verify(claim).outcome for claim in ["minimum", 12_200, 12_201]] == ["upheld", "upheld", "refuted"]
    assert str(nhaudit.verify(path, xlogfile="fixtures/server/xlogfile")).startswith("Answer:   upheld")
    with pytest.raises(ValueError, match="games match"):
        nhaudit.verify("fixtures/server")


def test_a_receipt_is_text_or_html_and_a_name_stays_text():
    game = nhaudit.Auditor().line("version=3.4.3:points=100:maxlvl=45:death=ascended:name=<script>x")
    assert (game.flagged, game.found[0].severity) == (True, "impossible")
    assert "below the floor of 24,400" in str(game.receipt)
    assert "24,400" in game._repr_html_() and "<script>x" not in game._repr_html_()


def test_damage_gives_an_unreadable_game():
    assert nhaudit.Auditor().line("no game at all").verdict == "unreadable"
