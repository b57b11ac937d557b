//! `query`, which needs DuckDB.
