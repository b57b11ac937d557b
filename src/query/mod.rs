//! Hands tables to DuckDB.
