//! `audit --follow`.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Result, bail};

use super::inputs::Inputs;
use super::output::Format;
use super::{Status, note, print};
use crate::audit::Game;
use crate::auditor::Options;
use crate::input::Follower;
use crate::report::terminal;
use crate::table::TextWriter;

const POLL: Duration = Duration::from_millis(200);

/// Runs until it is interrupted, and then exits with the status of the games seen.
pub(super) fn run(
    inputs: &Inputs,
    options: &Options,
    format: Format,
    only_flagged: bool,
) -> Result<Status> {
    if format == Format::Json {
        bail!("--follow never reaches the end of a JSON array: use --format ndjson");
    }
    let mut follower = Follower::new(&inputs.paths, options)?;
    let (stop, stopping) = mpsc::channel();
    ctrlc::set_handler(move || _ = stop.send(()))?;
    let mut data = format
        .data()
        .map(|format| TextWriter::for_games(io::stdout(), format).map(|writer| (format, writer)))
        .transpose()?;
    let mut needs_attention = false;
    if !inputs.quiet {
        note("following; Ctrl-C stops");
    }
    let mut is_last = false;
    loop {
        follower.poll(|games| {
            let rows: Vec<&Game<&str>> =
                games.iter().filter(|game| !only_flagged || game.verdict.is_flagged()).collect();
            needs_attention |= rows.iter().any(|game| game.needs_attention());
            match &mut data {
                Some((format, writer)) => writer.write(&format.games(&rows)?),
                None => print(|out| rows.iter().try_for_each(|game| terminal::game(out, game))),
            }
        })?;
        if is_last {
            return Ok(Status::flagged_if(needs_attention));
        }
        is_last = stopping.recv_timeout(POLL) != Err(RecvTimeoutError::Timeout);
    }
}
