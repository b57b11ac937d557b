//! Text for people, on standard output and standard error.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::AutoStream;

use super::Status;
use crate::report::terminal::BAD;
use crate::text::printable;

/// Prints text for people, with its colours taken out unless they are wanted.
pub(super) fn print(render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<()> {
    let mut text = Vec::new();
    render(&mut text)?;
    let mut out = AutoStream::auto(io::stdout());
    out.write_all(&text).and_then(|()| out.flush())
}

/// Standard error may be closed too, and then there is nobody to tell.
pub(super) fn complain(message: impl Display) -> Status {
    let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {}", printable(&message.to_string()));
    Status::Trouble
}

pub(super) fn note(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "note: {}", printable(&message.to_string()));
}

pub(super) fn warn(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "warning: {}", printable(&message.to_string()));
}
