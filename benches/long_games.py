#!/usr/bin/env python3
"""long_games.py GAMES FOLDER: prints an xlogfile of long wins, and puts their dumplogs in FOLDER.

Invented games list few species. These are copies of the sample server's longest games, which list
200 or more, each with its own name, start and turns so that none repeats another.
"""

import re
import sys
from pathlib import Path

from make_log import clock

SERVER = Path(__file__).resolve().parents[1] / "fixtures/server"
# Each game's player and start time.
GAMES = [("ilse", 1687154179), ("Bo", 1779452145), ("Dulcie", 1402280031), ("Tamsin", 1777866377)]


def main(count: int, folder: Path) -> None:
    lines = (SERVER / "xlogfile").read_text("latin-1").splitlines(keepends=True)
    for place, (player, start) in enumerate(GAMES):
        line = next(line for line in lines if f"starttime={start}" in line)
        dumplog = (SERVER / f"dumplogs/{player}/{start}.txt").read_text("latin-1")
        turns = int(re.findall(r"\bturns=(\d+)", line)[0])
        # The line, then the dumplog, cut wherever they state what changes.
        texts = [re.split(rf"\b({player}|{turns}|{start}|{clock(start)})\b", text) for text in (line, dumplog)]
        for copy, number in enumerate(range(place, count, len(GAMES))):
            name, earlier = f"P{number}", start - copy
            changes = {player: name, str(turns): str(turns + copy), str(start): str(earlier)}
            changes[clock(start)] = clock(earlier)
            line, dumplog = ("".join(changes.get(part, part) for part in text) for text in texts)
            (folder / name).mkdir(parents=True, exist_ok=True)
            (folder / name / f"{earlier}.txt").write_text(dumplog, "latin-1")
            sys.stdout.buffer.write(line.encode("latin-1"))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(int(sys.argv[1]), Path(sys.argv[2]))
