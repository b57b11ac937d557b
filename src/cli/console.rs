//! Text for people, on standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::AutoStream;
use terminal_size::{Height, Width, terminal_size_of};

use super::Status;
use crate::report::terminal::{self, BAD};
use crate::text::printable;

/// Prints text for people, with its colours taken out unless they are wanted.
pub(super) fn print(render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<()> {
    print_long(|out| {
        let mut text = Vec::new();
        render(&mut text)?;
        out.write_all(&text)
    })
}

/// As `print`, for text that is too long to hold.
pub(super) fn print_long(render: impl FnOnce(&mut Console) -> io::Result<()>) -> io::Result<()> {
    let columns = columns(terminal_size_of(io::stdout()));
    let out = BufWriter::with_capacity(64 << 10, AutoStream::auto(io::stdout()));
    let mut console = Console { out, columns, line: Vec::new() };
    terminal::on_screen(columns, || render(&mut console))?;
    console.out.write_all(&console.line)?;
    console.out.flush()
}

/// Standard output. On a terminal it wraps any line that is too wide.
pub(super) struct Console {
    out: BufWriter<AutoStream<io::Stdout>>,
    columns: Option<usize>,
    /// The line so far.
    line: Vec<u8>,
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(columns) = self.columns else { return self.out.write(bytes) };
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend_from_slice(piece);
            if self.line.pop_if(|last| *last == b'\n').is_some() {
                writeln!(self.out, "{}", run_on(&String::from_utf8_lossy(&self.line), columns))?;
                self.line.clear();
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

static HAS_COMPLAINED: AtomicBool = AtomicBool::new(false);

/// The least status that the errors told so far call for, however the command then ends.
pub(super) fn status_so_far() -> Status {
    if HAS_COMPLAINED.load(Ordering::Relaxed) { Status::Trouble } else { Status::Clean }
}

pub(super) fn complain(message: impl Display) -> Status {
    HAS_COMPLAINED.store(true, Ordering::Relaxed);
    tell(&format!("{BAD}error:{BAD:#} {}", printable(&message.to_string())));
    Status::Trouble
}

pub(super) fn note(message: impl Display) {
    tell(&format!("note: {}", printable(&message.to_string())));
}

pub(super) fn warn(message: impl Display) {
    tell(&format!("warning: {}", printable(&message.to_string())));
}

/// Ends the program as clap would, but for the wrapping, which clap gives only to its help.
pub(super) fn exit_with(fault: &clap::Error) -> ! {
    if !fault.use_stderr() {
        fault.exit();
    }
    crate::settings::scrubbed(&fault.render().ansi().to_string()).lines().for_each(tell);
    std::process::exit(fault.exit_code())
}

/// Standard error may be closed too, and then there is nobody to tell.
fn tell(line: &str) {
    let fitted = columns(terminal_size_of(io::stderr())).map(|columns| run_on(line, columns));
    let _ = writeln!(anstream::stderr(), "{}", fitted.as_deref().unwrap_or(line));
}

/// Wraps a line so that what runs on is set in from its start.
fn run_on(line: &str, columns: usize) -> String {
    let margin = line.len() - line.trim_start_matches(' ').len();
    terminal::fitted(line, margin + 2, columns)
}

fn columns(size: Option<(Width, Height)>) -> Option<usize> {
    size.map(|(Width(columns), _)| columns.into())
}
