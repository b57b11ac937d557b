#!/usr/bin/env python3
"""Writes an xlogfile of invented games to standard output. The same flags give the same log."""

import argparse
import functools
import io
import random
import sys
import tarfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import games
import logs

FIRST_START = 1_780_000_000
DAY = 86_400
PLAYERS = 50_000
# So many games are played, and then logged again and again under other names and times.
DISTINCT_GAMES = 10_000

Store = Callable[[str, bytes], object]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int)
    parser.add_argument("--shape", choices=logs.SHAPES, default="tnnt", help="the build (default: tnnt)")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--wins", action="store_true", help="only ascensions")
    kind.add_argument("--dumplogs", type=Path, help="only deaths, with 3.6 dumplogs in this folder or .tar.gz")
    parser.add_argument("--padding", type=int, default=0, metavar="BYTES", help="make each dumplog this much longer")
    return parser.parse_args()


@contextmanager
def store_at(path: Path | None) -> Iterator[Store | None]:
    if path is None:
        yield None
    elif path.name.endswith(".tar.gz"):
        with tarfile.open(path, "w:gz", compresslevel=1) as archive:

            def add(name: str, content: bytes) -> None:
                member = tarfile.TarInfo(name)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))

            yield add
    else:
        path.mkdir(parents=True, exist_ok=True)
        yield lambda name, content: (path / name).write_bytes(content)


@functools.cache
def date(day: int) -> str:
    return time.strftime("%Y%m%d", time.gmtime(day * DAY))


def clock(seconds: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(seconds))


def main() -> None:
    args, rng = arguments(), random.Random(1)
    mix = {"ascended": 1} if args.wins else {"died": 1} if args.dumplogs else games.MIX
    endings = rng.choices(list(mix), list(mix.values()), k=min(args.games, DISTINCT_GAMES))
    shape = logs.SHAPES[args.shape]
    played = [games.play(rng, ending, shape.sanctum) for ending in endings]
    lines = [logs.line(game, shape) for game in played]
    seconds = [game.seconds for game in played]
    with store_at(args.dumplogs) as store:
        for start in range(FIRST_START, FIRST_START + args.games):
            pick, name = rng.randrange(len(played)), f"player{rng.randrange(PLAYERS)}"
            # A copy takes a second longer than the last, so that it is no replay.
            seconds[pick] += played[pick].turns > 1
            end = start + seconds[pick]
            days = {"birthdate": date(start // DAY), "deathdate": date(end // DAY)}
            sys.stdout.write(lines[pick].format(name=name, realtime=seconds[pick], start=start, end=end, **days))
            if store:
                dumplog = logs.dumplog(played[pick], args.padding)
                store(f"{start}.txt", dumplog.format(name=name, began=clock(start), ended=clock(end)).encode())


if __name__ == "__main__":
    main()
