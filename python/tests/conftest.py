import os
import pathlib
import subprocess

import polars as pl
import pytest

ROOT = pathlib.Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def in_root(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture
def program(tmp_path):
    """The rows that the program, named by NHAUDIT, writes for some arguments."""

    def rows(*arguments):
        out = tmp_path / "program.parquet"
        assert subprocess.run(
            [os.environ["NHAUDIT"], *map(str, arguments), "-q", "-o", out], check=False
        ).returncode in (0, 1)
        return pl.read_parquet(out)

    return rows


@pytest.fixture
def lines():
    return (ROOT / "fixtures/server/xlogfile").read_text().splitlines()
