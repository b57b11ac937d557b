use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::replace::Replacement;
use super::{Status, print};
use crate::report::terminal;
use crate::settings::acknowledgements::{Amended, Amendment, Sanction, Subject};
use crate::settings::{read_time, without_secrets};
use crate::text::wording::commas;

const EXAMPLES: &str = "\
Examples:
  nhaudit rule rulings.toml --game Ann:1700000000 --reason 'She farmed puddings'
  nhaudit rule rulings.toml --player Bob --disqualify --reason 'Edited the log'
  nhaudit rule rulings.toml --line xlogfile:812 --reason 'Cut short when the disk filled'

With neither --disqualify nor --reinstate, the findings are acknowledged and no rank changes.";

/// Record a decision on a game or a player, in the file that --acknowledge reads
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("subject").required(true))]
pub(super) struct Args {
    /// The file of rulings, which is made if there is none
    file: PathBuf,
    /// The game that this player began at this time
    #[arg(long, value_name = "NAME:STARTTIME", value_parser = game, group = "subject")]
    game: Option<Subject>,
    /// All games of this player, as the logs spell the name
    #[arg(long, value_name = "NAME", value_parser = player, group = "subject")]
    player: Option<Subject>,
    /// The game on this line of a log, or in this lone dumplog
    #[arg(long, value_name = "FILE[:N]", value_parser = place, group = "subject")]
    line: Option<Subject>,
    /// Hold only while the game has this score
    #[arg(long, conflicts_with = "player", allow_negative_numbers = true)]
    points: Option<i64>,
    /// Take it out of every ranking
    #[arg(long)]
    disqualify: bool,
    /// Rank it even if it is impossible, or its player is disqualified
    #[arg(long, conflicts_with = "disqualify")]
    reinstate: bool,
    /// Why. The HTML report publishes this
    #[arg(long, value_name = "TEXT", value_parser = filled)]
    reason: String,
}

fn filled(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("it is empty") } else { Ok(text.to_owned()) }
}

fn player(name: &str) -> Result<Subject, &'static str> {
    filled(name).map(Subject::Player)
}

/// Both a name and a time can hold colons.
fn game(text: &str) -> Result<Subject, &'static str> {
    let mut splits = text.match_indices(':').filter(|&(at, _)| at > 0).filter_map(|(at, _)| {
        let time = &text[at + 1..];
        // A date alone would stand for its midnight, when no game began.
        let written =
            || Some(read_time(time, false).ok().filter(|_| time.contains(':'))?.timestamp());
        Some(Subject::Game(text[..at].to_owned(), time.parse().ok().or_else(written)?))
    });
    splits.next().ok_or("write it as Ann:1700000000 or Ann:2023-11-14T22:13:20Z")
}

fn place(text: &str) -> Result<Subject, &'static str> {
    if filled(text)?.parse::<i64>().is_ok() {
        return Err("name the log too, as in xlogfile:812");
    }
    let parts =
        text.rsplit_once(':').and_then(|(file, line)| Some((file, Some(line.parse().ok()?))));
    let (file, line) = parts.unwrap_or((text, None));
    Ok(Subject::Place(without_secrets(&filled(file)?).to_string(), line))
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let subject = [&args.game, &args.player, &args.line].into_iter().flatten().next();
    let subject = subject.context("name a --game, a --player or a --line")?.clone();
    let ruling = match (args.disqualify, args.reinstate) {
        (true, _) => Sanction::Disqualified,
        (_, true) => Sanction::Reinstated,
        _ => Sanction::Acknowledged,
    };
    let amendment = Amendment { subject, points: args.points, ruling, reason: &args.reason };
    let file = args.file.display();
    let Amended { was, points, .. } =
        amend(&args.file, &amendment).with_context(|| file.to_string())?;
    let whom = match amendment.subject {
        Subject::Player(name) => format!("the player {name}"),
        Subject::Game(name, start) => format!("the game {name}:{start}"),
        Subject::Place(log, Some(line)) => format!("the game at {log}:{line}"),
        Subject::Place(dumplog, None) => format!("the game in {dumplog}"),
    };
    let limit = points.map(|points| format!(" while its score is {}", commas(points)));
    let was = was.map(|was| format!(" (it was {was})"));
    let text = format!(
        "{file}: {whom} is {ruling}{}{}",
        limit.unwrap_or_default(),
        was.unwrap_or_default()
    );
    print(|out| terminal::wrapped(out, "", &text))?;
    Ok(Status::Clean)
}

fn amend(path: &Path, amendment: &Amendment<'_>) -> Result<Amended> {
    /// More than any file of settings may hold, so that the reader refuses what is cut here.
    const MOST_READ: u64 = 64 << 20;
    if path.exists() && !path.is_file() {
        bail!("this is not a regular file");
    }
    let (held, mut bytes) = (locked(path)?, Vec::new());
    if held.as_file().take(MOST_READ).read_to_end(&mut bytes)? as u64 == MOST_READ {
        bail!("this is too large for a file of rulings");
    }
    // Another encoding could not be written back as it was.
    let text = String::from_utf8(bytes).ok().context("this is not UTF-8 text: save it as that")?;
    let amended = amendment.apply(&text)?;
    let mut file = Replacement::open(path, &[])?;
    file.write_all(amended.text.as_bytes())?;
    file.commit()?;
    Ok(amended)
}

/// Opens the file once no other run is changing it. That run replaces it, so the lock that was
/// waited for may be on the old one.
fn locked(path: &Path) -> io::Result<Handle> {
    loop {
        let file = File::options().read(true).append(true).create(true).open(path)?;
        file.lock()?;
        let held = Handle::from_file(file)?;
        if held == Handle::from_path(path)? {
            return Ok(held);
        }
    }
}
