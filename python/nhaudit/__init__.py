"""Recomputes NetHack scores from xlogfiles and dumplogs, and flags the ones that do not add up.

A path is a log, a dumplog, a folder, an archive, a URL or a saved audit. Every call takes the keyword
arguments of `Options`. A run's warnings and notes go to the logger `nhaudit`, and nothing is printed.
"""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Mapping
from datetime import date
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

from . import _native
from ._native import Answer, Finding, Game, Receipt, Scan

if TYPE_CHECKING:
    from typing import Unpack

    from polars import DataFrame

__all__ = [
    "Answer",
    "Auditor",
    "Finding",
    "Game",
    "InputError",
    "Options",
    "Receipt",
    "Scan",
    "audit",
    "diff",
    "lowscore",
    "review",
    "scan",
    "standings",
    "verify",
]

_Path: TypeAlias = "str | os.PathLike[str]"
_Paths: TypeAlias = "_Path | Iterable[_Path]"

_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


class Options(TypedDict, total=False):
    """The program's flags of the same names. `caching` stands for --refresh, --offline and --incremental."""

    dumplogs: _Paths | None
    rules: _Path | None
    year: int | None
    from_: str | date | None
    to: str | date | None
    acknowledge: _Path | None
    servers: _Path | None
    model: _Path | None
    variant: str | None
    ruleset: str | None
    low_score: int | None
    threads: int | None
    cache: _Path | None
    caching: Literal["update", "refresh", "offline", "incremental"] | None
    fetch: Literal["notable", "all"] | None


class InputError(Exception):
    """An input could not be read. `problems` has each one's path and cause, and `rows` what the others gave."""

    problems: list[tuple[str, str]]
    rows: DataFrame


class Auditor:
    """Judges games in memory, one at a time, and remembers them to find duplicates and replays."""

    def __init__(self, **options: Unpack[Options]) -> None:
        self._native = _native.Auditor(_options(options))

    def line(self, text: str, dumplog: str | None = None) -> Game:
        """Audits one line of a log, with its dumplog's text if there is one. Damage gives an unreadable game."""
        return self._native.line(text, dumplog)


def audit(paths: _Paths, **options: Unpack[Options]) -> DataFrame:
    """Audits the logs, and gives one row for each game."""
    return _rows(*_native.audit(_paths(paths), _options(options)))


def scan(paths: _Paths, **options: Unpack[Options]) -> Scan:
    """The rows of `audit` as an Arrow stream, which DuckDB and pyarrow read in bounded memory.

    An input that fails ends the stream with the reader's own kind of error, after the rows of the others.
    """
    return _native.scan(_paths(paths), _options(options))


def standings(paths: _Paths, *, top: int = 10, **options: Unpack[Options]) -> DataFrame:
    """Awards a tournament's trophies, as far as the rank `top`."""
    return _rows(*_native.standings(_paths(paths), _options(options), _count("top", top)))


def review(paths: _Paths, *, top: int = 10, **options: Unpack[Options]) -> DataFrame:
    """Lists the flagged games, and the odd ones behind the first `top` ranks of a trophy, the weightiest first."""
    return _rows(*_native.review(_paths(paths), _options(options), _count("top", top)))


def lowscore(
    paths: _Paths, *, by: Literal["points", "excess"] = "points", top: int | None = None, **options: Unpack[Options]
) -> DataFrame:
    """Ranks the low-score ascensions."""
    ranks = None if top is None else _count("top", top)
    return _rows(*_native.lowscore(_paths(paths), _options(options), by, ranks))


def diff(old: _Path, new: _Path, **options: Unpack[Options]) -> DataFrame:
    """Lists the games that were added, removed or changed between two saved audits or logs."""
    return _rows(*_native.diff(old, new, _options(options)))


def verify(
    paths: _Paths,
    *,
    claim: int | Literal["minimum"] = "minimum",
    xlogfile: _Path | None = None,
    game: str | None = None,
    line: int | str | None = None,
    **options: Unpack[Options],
) -> Answer:
    """Settles a low-score claim. Of several games, `game` picks one as `NAME[:STARTTIME]`, or `line` by its place."""
    place = None if line is None else str(line)
    return _native.verify(_paths(paths), _options(options), str(claim), xlogfile, game, place)


def _paths(paths: _Paths) -> list[str]:
    return [os.fsdecode(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def _count(name: str, number: int) -> int:
    if not 0 < number < 2**31:
        raise ValueError(f"{name} must be a positive number, not {number}")
    return number


def _options(given: Mapping[str, Any]) -> _native.Options:
    options: dict[str, Any] = {
        name: value.isoformat() if isinstance(value, date) else value for name, value in given.items()
    }
    if options.get("dumplogs") is not None:
        options["dumplogs"] = _paths(options["dumplogs"])
    try:
        return _native.Options(**options)
    except OverflowError as fault:
        raise ValueError(f"an option is out of range: {fault}") from None


def _rows(table: _native.Table, warnings: Iterable[str] = (), notes: Iterable[str] = ()) -> DataFrame:
    # It takes a while to load, and neither the command nor `Auditor` needs it.
    import polars

    for warning in warnings:
        _log.warning("%s", warning)
    for note in notes:
        _log.info("%s", note)
    return polars.DataFrame(table)


def _failed(message: str, problems: list[tuple[str, str]], table: _native.Table) -> InputError:
    """The native half calls this to make its error."""
    error = InputError(message)
    error.problems, error.rows = problems, _rows(table)
    return error
