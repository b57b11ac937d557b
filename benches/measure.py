#!/usr/bin/env python3
"""Times nhaudit on invented games, and prints the table of docs/performance.md.

Needs Linux, 5 GB of temporary files and, for the race and the queries, `pip install polars duckdb-cli`.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from logs import SHAPES

HERE = Path(__file__).resolve().parent
GROUPS = ["race", "formats", "shapes", "dumplogs", "query", "diff", "rankings"]
# Each input's games at full size, and its maker's other arguments.
LOGS = {
    "big.xlog": (1_000_000, ""),
    "wins.xlog": (500_000, "--wins --shape 3.6"),
    "folder.xlog": (20_000, "--shape 3.6 --dumplogs dumplogs"),
    "long.xlog": (20_000, "long"),
    "archive.xlog": (20_000, "--shape 3.6 --dumplogs dumplogs.tar.gz"),
    "padded.xlog": (2_000, "--shape 3.6 --dumplogs padded.tar.gz --padding 500000"),
    **{f"{shape}.xlog": (300_000, f"--shape {shape}") for shape in SHAPES},
}


@dataclass
class Work:
    group: str
    # `{}` is the number of games.
    title: str
    log: str
    arguments: str
    # The earlier work whose time this one is set against, for each byte if their logs differ.
    against: "Work | None" = None
    # What nhaudit must have done first.
    setup: str = ""
    seconds: list[float] = field(default_factory=list)
    mebibytes: list[int] = field(default_factory=list)


def all_work() -> list[Work]:
    parquet = Work("race", "{} games to Parquet", "big.xlog", "audit big.xlog -q -o out.parquet")
    work = [parquet, Work("race", "The same log in Python's polars", "big.xlog", "", parquet)]
    for title, suffix in [("Arrow", "arrow"), ("CSV", "csv"), ("NDJSON", "ndjson")]:
        work.append(
            Work("formats", f"{{}} games to {title}", "big.xlog", f"audit big.xlog -q -o out.{suffix}", parquet)
        )
    work.append(Work("formats", "{} games, the summary", "big.xlog", "audit big.xlog", parquet))
    plain, *others = [Work("shapes", f"{{}} lines of {name}", f"{name}.xlog", f"audit {name}.xlog") for name in SHAPES]
    for other in others:
        other.against = plain
    work += [plain, *others]
    for title, log, dumplogs in [
        ("{} games with a folder of dumplogs", "folder.xlog", "dumplogs"),
        ("{} long games with a folder of dumplogs", "long.xlog", "long"),
        ("{} games with an archive of dumplogs", "archive.xlog", "dumplogs.tar.gz"),
        ("{} games with an archive of 500 kB dumplogs", "padded.xlog", "padded.tar.gz"),
    ]:
        work.append(Work("dumplogs", title, log, f"audit {log} --dumplogs {dumplogs} -q -o out.parquet"))
    save = "audit big.xlog -q -o saved.parquet"
    for title, arguments in [
        ("All of {} saved games to CSV", '"SELECT * FROM games" saved.parquet -o out.csv'),
        ("A group-by on {} saved games", '"SELECT role, count(*) FROM games GROUP BY role" saved.parquet'),
    ]:
        work.append(Work("query", title, "big.xlog", f"query {arguments}", setup=save))
    work.append(
        Work("diff", "{} games against their saved audit", "big.xlog", "diff saved.parquet big.xlog", parquet, save)
    )
    for title, arguments in [
        ("The lowest of {} wins", "lowscore wins.xlog --low-score 9999999 --top 10"),
        ("The standings of {} wins", "standings wins.xlog --top 10"),
    ]:
        work.append(Work("rankings", title, "wins.xlog", arguments))
    return work


def count(log: str, scale: float) -> int:
    return max(round(LOGS[log][0] * scale), 1)


def make_log(log: str, scale: float) -> None:
    """In another process, since a child's peak memory starts from its parent's."""
    maker = "long_games.py" if log == "long.xlog" else "make_log.py"
    with open(log, "w") as out:
        command = [sys.executable, str(HERE / maker), str(count(log, scale)), *LOGS[log][1].split()]
        subprocess.run(command, stdout=out, check=True)


def run(command: list[str]) -> tuple[float, int]:
    """The seconds and the peak resident MiB. Status 1 says only that a game is flagged."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in ([0] if command[0] == sys.executable else [0, 1]):
        sys.exit(f"failed: {shlex.join(command)}")
    return seconds, usage.ru_maxrss // 1024


def time_once(work: Work, nhaudit: str) -> None:
    peer = [sys.executable, str(HERE / "peer.py"), work.log, "out.parquet"]
    seconds, mebibytes = run([nhaudit, *shlex.split(work.arguments)] if work.arguments else peer)
    work.seconds.append(seconds)
    work.mebibytes.append(mebibytes)
    for written in Path().glob("out.*"):
        written.unlink()


def comparison(work: Work) -> str:
    if work.against is None or not work.against.seconds:
        return ""
    ratio = statistics.median(work.seconds) / statistics.median(work.against.seconds)
    if work.log == work.against.log:
        return f"{ratio:.1f} × the Parquet run"
    return f"{ratio * os.path.getsize(work.against.log) / os.path.getsize(work.log):.1f} × 3.6, byte for byte"


def print_table(chosen: list[Work], scale: float) -> None:
    print("| Work | Command | Seconds | MiB | Time compared |\n|---|---|--:|--:|---|")
    for work in chosen:
        cells = [
            work.title.format(f"{count(work.log, scale):,}"),
            f"`{work.arguments or 'benches/peer.py'}`",
            f"{statistics.median(work.seconds):.2f}",
            f"{statistics.median(work.mebibytes):,.0f}",
            comparison(work),
        ]
        print(f"| {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nhaudit", type=Path, help="a release build of the program")
    parser.add_argument("--only", choices=GROUPS, nargs="+", default=GROUPS, help="measure only these groups")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each command (default: 3)")
    parser.add_argument("--scale", type=float, default=1, help="multiply every number of games")
    args = parser.parse_args()
    nhaudit = str(args.nhaudit.resolve())
    chosen = [work for work in all_work() if work.group in args.only]
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for log in {work.log for work in chosen}:
            make_log(log, args.scale)
        for setup in {work.setup for work in chosen if work.setup}:
            run([nhaudit, *shlex.split(setup)])
        # Writing the inputs back to disk would slow the first round.
        os.sync()
        # Rounds are interleaved, since a machine's speed drifts.
        for number in range(1, args.rounds + 1):
            print(f"round {number} of {args.rounds}", file=sys.stderr)
            for work in chosen:
                time_once(work, nhaudit)
        print_table(chosen, args.scale)


if __name__ == "__main__":
    main()
