#!/usr/bin/env python3
"""peer.py XLOGFILE OUT.parquet: what one would write with Python's polars in place of an audit.

It does much less: it types 26 fields and holds the score against the depth bonus.
"""

import sys

import polars as pl

NUMBERS = "points deathdnum deathlev maxlvl hp maxhp deaths deathdate birthdate uid turns realtime starttime endtime"
TEXTS = "version role race gender align name death conduct achieve gender0 align0 flags"


def field(key: str) -> pl.Expr:
    return pl.col("line").str.extract(f"\t{key}=([^\t]*)").alias(key)


def main(log: str, out: str) -> None:
    depth = pl.col("maxlvl")
    (
        pl.scan_csv(log, separator="\x01", quote_char=None, has_header=False, new_columns=["raw"])
        .select(line="\t" + pl.col("raw"))
        .select([field(key).cast(pl.Int64) for key in NUMBERS.split()] + [field(key) for key in TEXTS.split()])
        .with_columns(low=pl.col("points") < 50 * (depth - 1) + 1000 * (depth - 20).clip(0, 10))
        .sink_parquet(out)
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
