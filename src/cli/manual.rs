//! Reference text made from the program's own definitions.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;

use super::{Cli, Status, print};
use crate::columns::documentation;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  nhaudit completions bash > ~/.local/share/bash-completion/completions/nhaudit"
)]
pub(super) struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

/// Print the man page
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  nhaudit man | man -l -\n  nhaudit man --dir ~/.local/share/man/man1"
)]
pub(super) struct Man {
    /// Write it, and a page for each command, into this folder
    #[arg(long)]
    dir: Option<PathBuf>,
}

pub(super) fn completions(args: &Completions) -> Result<Status> {
    print(|out| {
        clap_complete::generate(args.shell, &mut Cli::command(), "nhaudit", out);
        Ok(())
    })?;
    Ok(Status::Clean)
}

pub(super) fn man(args: &Man) -> Result<Status> {
    match &args.dir {
        Some(folder) => {
            let written = std::fs::create_dir_all(folder)
                .and_then(|()| clap_mangen::generate_to(Cli::command(), folder));
            written.with_context(|| folder.display().to_string())?;
        }
        None => print(|out| clap_mangen::Man::new(Cli::command()).render(out))?,
    }
    Ok(Status::Clean)
}

pub(super) fn columns() -> Result<Status> {
    print(|out| out.write_all(documentation().as_bytes()))?;
    Ok(Status::Clean)
}
