import logging
import os
import pathlib
import signal
import subprocess
import sys
import threading
from datetime import date

import nhaudit
import polars as pl
import pyarrow
import pytest
from polars.testing import assert_frame_equal

SERVER, LOG, DUMPLOGS = "fixtures/server", "fixtures/server/xlogfile", "fixtures/server/dumplogs"


@pytest.mark.parametrize("command", ["audit", "standings", "review", "lowscore"])
def test_a_frame_holds_the_programs_rows(program, command):
    frame = getattr(nhaudit, command)(pathlib.Path(LOG), dumplogs=pathlib.Path(DUMPLOGS))
    assert frame.height > 0
    assert_frame_equal(frame, program(command, LOG, "--dumplogs", DUMPLOGS))


def test_options_are_the_programs_flags(program):
    frame = nhaudit.audit([LOG, LOG], rules="scoreboard", from_=date(2020, 1, 1), low_score=13_000, threads=1)
    flags = ["--rules", "scoreboard", "--from", "2020-01-01", "--low-score", 13_000]
    assert {"window", "duplicate"} <= set(frame["excluded"])
    assert_frame_equal(frame, program("audit", LOG, LOG, *flags))


def test_diff_finds_an_edit_and_keeps_its_columns_without_one(program, tmp_path, lines):
    edited = tmp_path / "xlogfile"
    edited.write_text("\n".join(lines).replace("points=9863", "points=9867") + "\n")
    frame = nhaudit.diff(LOG, edited)
    assert frame["change"].to_list() == ["changed"]
    assert_frame_equal(frame, program("diff", LOG, edited))
    assert_frame_equal(nhaudit.diff(LOG, LOG), frame.clear())


def test_a_scan_can_be_read_twice_and_by_pyarrow():
    scan = nhaudit.scan(SERVER)
    assert_frame_equal(pl.DataFrame(scan), nhaudit.audit(SERVER))
    assert pyarrow.table(scan).num_rows == 33
    with pytest.raises(Exception, match="nowhere"):
        pyarrow.table(nhaudit.scan(["nowhere", SERVER]))


def test_a_failed_input_is_named_and_costs_no_other_its_rows(capfd):
    with pytest.raises(nhaudit.InputError, match="nowhere") as failed:
        nhaudit.audit(["nowhere", SERVER])
    assert (failed.value.problems[0][0], failed.value.rows.height) == ("nowhere", 33)
    with pytest.raises(nhaudit.InputError, match="nowhere"):
        nhaudit.verify("nowhere")
    assert capfd.readouterr() == ("", "")


def test_a_warning_goes_to_the_logger(caplog, capfd):
    with caplog.at_level(logging.WARNING, "nhaudit"):
        nhaudit.standings(LOG, rules="tnnt", year=1999)
    assert "no game counts" in caplog.text
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "options", [{"rules": "tnt"}, {"variant": "nh367"}, {"threads": 0}, {"threads": -1}, {"to": "soon"}, {"top": -1}]
)
def test_a_bad_value_is_a_value_error(options):
    with pytest.raises(ValueError):
        nhaudit.standings(LOG, **options)


@pytest.mark.parametrize("paths, options", [(3, {}), ([None], {}), (LOG, {"year": "2024"}), (LOG, {"colour": True})])
def test_a_bad_type_is_a_type_error(paths, options):
    with pytest.raises(TypeError):
        nhaudit.audit(paths, **options)


def test_a_long_call_lets_other_threads_run_and_stops_at_ctrl_c(tmp_path):
    os.mkfifo(pipe := tmp_path / "xlogfile")
    done = threading.Event()

    def interrupt():
        # Opening it waits until the audit has opened the other end.
        with open(pipe, "w"):
            os.kill(os.getpid(), signal.SIGINT)
            done.wait()

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            nhaudit.audit(pipe)
    finally:
        done.set()
        signal.signal(signal.SIGINT, before)


def test_the_command_is_the_program():
    for arguments in [["audit", SERVER], ["review", SERVER], ["audit", "nowhere"], ["--version"]]:
        own, program = (
            subprocess.run([*start, *arguments], capture_output=True, check=False)
            for start in [[sys.executable, "-m", "nhaudit"], [os.environ["NHAUDIT"]]]
        )
        assert (own.returncode, own.stdout, own.stderr) == (program.returncode, program.stdout, program.stderr)
