//! Logs and dumplogs at URLs, against servers on loopback.
