"""readers.py NHAUDIT: pyarrow and DuckDB must find in our Parquet and Arrow files what the NDJSON holds."""

import datetime
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

Rows = list[dict[str, Any]]

NHAUDIT = sys.argv[1]
VERSION_KEY = b"nhaudit.format_version"
# The ends of every type's range, and text that is not ASCII.
EXTREMES = [
    {"points": 2**63 - 1, "hp": -(2**63), "conduct": "0xffffffffffffffff"},
    {"name": "Zoë", "hp": 2**63 - 1, "conduct": "0x0", "death": "é" * 200},
]


def nhaudit(*arguments: object) -> str:
    done = subprocess.run([NHAUDIT, *map(str, arguments)], capture_output=True, encoding="utf-8", check=False)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def printed(*arguments: object) -> Rows:
    return [json.loads(row) for row in nhaudit(*arguments, "--format", "ndjson").split("\n") if row]


def make_logs(folder: Path) -> list[Path]:
    """Small logs, whose games share a row group, around one that spills into a second with thousands of names."""
    made = subprocess.run([sys.executable, "benches/make_log.py", "24000"], capture_output=True, text=True, check=True)
    lines = made.stdout.splitlines(keepends=True)
    first = dict(field.split("=", 1) for field in lines[0].rstrip().split("\t"))
    extremes = ["\t".join(f"{key}={value}" for key, value in (first | more).items()) + "\n" for more in EXTREMES]
    parts = [*(lines[start : start + 375] for start in range(0, 3000, 375)), lines[3000:], extremes + ["junk\n"]]
    paths = [folder / f"{number}.xlog" for number in range(len(parts))]
    for path, part in zip(paths, parts, strict=True):
        path.write_text("".join(part), encoding="utf-8")
    return paths


def assert_same(reader: str, table: pa.Table, expected: Rows) -> None:
    def plain(value: object) -> object:
        if isinstance(value, datetime.datetime):
            return value.astimezone(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        return value

    assert expected and table.column_names == list(expected[0]), reader
    for name in table.column_names:
        found = [plain(value) for value in table[name].to_pylist()]
        assert found == [row[name] for row in expected], f"{reader} differs in {name}"


def check_values(parquet: Path, arrow: Path, expected: Rows) -> None:
    table = pq.read_table(parquet)
    texts = [field.name for field in table.schema if pa.types.is_large_string(field.type)]
    arrow_table = pa.ipc.open_file(arrow).read_all()
    arrow_table.validate(full=True)
    assert table.schema.equals(arrow_table.schema)
    assert_same("pyarrow", table, expected)
    assert_same("pyarrow with dictionaries", pq.read_table(parquet, read_dictionary=texts), expected)
    assert_same("pyarrow from Arrow", arrow_table, expected)
    assert_same("DuckDB", pa.table(duckdb.read_parquet(str(parquet))), expected)
    assert_same("DuckDB from Arrow", pa.table(duckdb.from_arrow(arrow_table)), expected)


def check_statistics(parquet: Path) -> None:
    file = pq.ParquetFile(parquet)
    for group in range(file.num_row_groups):
        table = file.read_row_group(group)
        for index, name in enumerate(table.column_names):
            stated, column = file.metadata.row_group(group).column(index).statistics, table[name]
            assert stated.null_count == column.null_count, name
            if stated.has_min_max:
                assert {"min": stated.min, "max": stated.max} == pc.min_max(column).as_py(), name
            else:
                assert column.null_count == len(column) or pa.types.is_large_string(column.type), name


def check_skipping(parquet: Path, expected: Rows) -> None:
    fragment = pq.ParquetDataset(parquet).fragments[0]
    assert 0 < len(fragment.split_by_row_group(pc.field("line") > 20_000)) < fragment.num_row_groups
    for condition, holds in [
        ("line > 20000", lambda row: row["line"] > 20_000),
        ("conduct > 4096", lambda row: (row["conduct"] or 0) > 4096),
        ("name = 'Zoë'", lambda row: row["name"] == "Zoë"),
    ]:
        found = duckdb.read_parquet(str(parquet)).filter(condition).count("*").fetchall()
        assert found == [(sum(map(holds, expected)),)] != [(0,)], condition


def check_round_trip(parquet: Path, arrow: Path, expected: Rows) -> None:
    """An audit that pyarrow has read and saved again is still one."""
    copies = [parquet.with_name("copy.parquet"), parquet.with_name("copy.arrow")]
    for table in [pq.read_table(parquet), pa.ipc.open_file(arrow).read_all()]:
        assert VERSION_KEY in table.schema.metadata
        pq.write_table(table, copies[0])
        with pa.ipc.new_file(copies[1], table.schema) as copy:
            copy.write_table(table)
        for path in copies:
            assert printed("query", "SELECT * FROM games", path) == expected, path.name


def check_rankings(folder: Path) -> None:
    """A ranking has the same types with no rows as with some."""
    empty, parquet, arrow = folder / "empty.xlog", folder / "ranking.parquet", folder / "ranking.arrow"
    empty.touch()
    for command in ["lowscore", "standings"]:
        schemas = []
        for log in [empty, Path("fixtures/server")]:
            for path in [parquet, arrow]:
                nhaudit(command, log, "-o", path)
            tables = [pq.read_table(parquet), pa.ipc.open_file(arrow).read_all()]
            schemas.append([table.schema for table in tables])
        assert schemas[0] == schemas[1], command
        for table in [*tables, pa.table(duckdb.read_parquet(str(parquet)))]:
            assert_same(command, table, printed(command, log))


def save(folder: Path, inputs: list[Path]) -> tuple[Path, Path, Rows]:
    parquet, arrow = folder / "audit.parquet", folder / "audit.arrow"
    nhaudit("audit", *inputs, "-o", arrow)
    return parquet, arrow, printed("audit", *inputs, "-o", parquet)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        parquet, arrow, expected = save(folder, [Path("fixtures/server")])
        check_values(parquet, arrow, expected)
        check_statistics(parquet)
        check_round_trip(parquet, arrow, expected)

        parquet, arrow, expected = save(folder, make_logs(folder))
        check_values(parquet, arrow, expected)
        check_statistics(parquet)
        check_skipping(parquet, expected)

        check_rankings(folder)
    print(f"pyarrow {pa.__version__} and DuckDB {duckdb.__version__} agree with the NDJSON")


main()
