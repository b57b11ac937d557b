#!/usr/bin/env python3
"""Times the Python package against its own command. Usage: package.py XLOGFILE"""

import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

import nhaudit

ROUNDS = 5
LINES = 200_000


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def judge(lines: list[str]) -> None:
    auditor = nhaudit.Auditor()
    for line in lines:
        auditor.line(line)


def main(log: str) -> None:
    with open(log) as file:
        lines = list(itertools.islice(file, LINES))
    rounds: list[list[float]] = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as scratch:
            command = [sys.executable, "-m", "nhaudit", "audit", log, "-q", "-o", f"{scratch}/out.parquet"]
            works: list[Callable[[], object]] = [
                partial(subprocess.run, command),
                partial(nhaudit.audit, log),
                partial(judge, lines),
            ]
            rounds.append([seconds(work) for work in works])
    parquet, frame, judged = map(statistics.median, zip(*rounds, strict=True))
    print(f"To a frame: {frame:.2f} s, which is {frame / parquet:.2f} times the {parquet:.2f} s to Parquet")
    print(f"Auditor.line: {len(lines) / judged:,.0f} lines a second")


if __name__ == "__main__":
    main(sys.argv[1])
