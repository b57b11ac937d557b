//! The `duckdb` program, shut in a folder of its own, since the SQL may be a stranger's.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, io};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

/// Past this, DuckDB spills to disk. It does not count all that it holds, so the system stops it at
/// twice as much.
const MEMORY_GIB: u64 = 2;
/// For what is spilled, and again for the answer.
const DISK_GIB: u64 = 8;
/// Each thread needs its share of the memory.
const MOST_THREADS: usize = 4;

pub(super) struct Duckdb {
    program: PathBuf,
    threads: usize,
    folder: TempDir,
    /// A shell that waits for its input to close, as it does however nhaudit ends. It then ends its
    /// process group, which holds DuckDB and nothing else, and removes the folder.
    sweeper: Option<Child>,
}

impl Duckdb {
    /// Scripts find `sql` in the variable of that name.
    pub(super) fn new(sql: &str, threads: usize) -> Result<Duckdb> {
        let program = find().context(
            "`query` needs the `duckdb` program on the PATH: `pip install duckdb-cli` installs it, \
             and https://duckdb.org/install has other ways",
        )?;
        let mut folder = tempfile::Builder::new();
        #[cfg(unix)]
        folder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder =
            folder.prefix("nhaudit-").tempdir().context("cannot make a temporary folder")?;
        let sweeper = sweeper(folder.path()).context("cannot run `sh`")?;
        let duckdb = Duckdb { program, threads: threads.min(MOST_THREADS), folder, sweeper };
        duckdb.write("query.sql", sql)?;
        duckdb.write("empty.sql", "")?;
        Ok(duckdb)
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// What a failure to write there is put down to.
    pub(super) fn blame(&self) -> String {
        format!("in the temporary folder {}", self.folder.path().display())
    }

    pub(super) fn create(&self, name: &str) -> Result<File> {
        File::create(self.path(name)).with_context(|| self.blame())
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        fs::write(self.path(name), text).with_context(|| self.blame())
    }

    /// Gives a file a plain name in the folder. DuckDB would take a `*` in its own for a pattern.
    pub(super) fn link(&self, file: &Path, name: &str) -> Result<()> {
        #[cfg(unix)]
        let linked = std::os::unix::fs::symlink(path::absolute(file)?, self.path(name));
        #[cfg(not(unix))]
        let linked = fs::copy(file, self.path(name)).map(drop);
        linked.with_context(|| self.blame())
    }

    /// Runs `script` where it can reach only `files`, and returns the rows that it prints as JSON.
    pub(super) fn run(&self, files: &[&str], script: &str) -> Result<Vec<u8>> {
        let (files, threads) = (files.join("', '"), self.threads);
        let script = format!(
            "SET VARIABLE sql = (SELECT content FROM read_text('query.sql'));
             SET autoinstall_known_extensions = false; SET autoload_known_extensions = false;
             SET allow_persistent_secrets = false; SET secret_directory = '.';
             SET home_directory = '.'; SET http_proxy = '';
             SET TimeZone = 'UTC'; SET Calendar = 'gregorian'; SET enable_progress_bar = false;
             SET threads = {threads}; SET memory_limit = '{MEMORY_GIB}GiB';
             SET temp_directory = 'spill'; SET max_temp_directory_size = '{DISK_GIB}GiB';
             SET allowed_paths = ['{files}']; SET enable_external_access = false;
             SET lock_configuration = true;\n{script}\n"
        );
        self.write("script.sql", &script)?;
        // `-init` takes the place of ~/.duckdbrc.
        let output = (self.command().args(["-init", "empty.sql", "-batch", "-bail", "-json"]))
            .current_dir(self.folder.path())
            .env("DUCKDB_AGENT_MODE", "0")
            .stdin(File::open(self.path("script.sql"))?)
            .output()
            .with_context(|| format!("cannot run {}", self.program.display()))?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        // What follows the cause quotes our script, or advises settings that are locked.
        let errors = String::from_utf8_lossy(&output.stderr);
        let cause = errors.trim().lines().take_while(|line| !line.is_empty());
        let cause = cause.filter(|line| !line.starts_with("hint:")).map(str::trim);
        match cause.collect::<Vec<_>>().join(" ") {
            cause if output.status.code() == Some(1) && !cause.is_empty() => {
                bail!("in the query: {cause}")
            }
            cause => bail!(
                "DuckDB stopped ({}), as it does past {MEMORY_GIB} GiB of memory or {DISK_GIB} GiB \
                 of disk. {cause}",
                output.status
            ),
        }
    }

    fn command(&self) -> Command {
        let Some(sweeper) = &self.sweeper else { return Command::new(&self.program) };
        // In KiB, and in blocks of 512 bytes. A limit that is lower already stays.
        let (data, file) = ((2 * MEMORY_GIB) << 20, DISK_GIB << 21);
        let limits = format!("ulimit -c 0; ulimit -d {data}; ulimit -f {file}");
        let mut command =
            shell(&format!(r#"{{ {limits}; }} 2>/dev/null; exec "$@""#), sweeper.id());
        command.arg(&self.program);
        command
    }
}

impl Drop for Duckdb {
    fn drop(&mut self) {
        // Waiting closes its input.
        let _ = self.sweeper.as_mut().map(Child::wait);
    }
}

/// Beside nhaudit, where one virtual environment holds both, or else on the PATH.
fn find() -> Option<PathBuf> {
    let name = format!("duckdb{}", env::consts::EXE_SUFFIX);
    let beside = env::current_exe().map(|own| own.with_file_name(&name));
    let folders = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&folders).filter(|folder| !folder.as_os_str().is_empty());
    let mut places = beside.into_iter().chain(on_path.map(|folder| folder.join(&name)));
    path::absolute(places.find(|place| place.is_file())?).ok()
}

fn sweeper(folder: &Path) -> io::Result<Option<Child>> {
    let script = r#"trap '' TERM; read -r _; kill -TERM 0; command -p rm -rf -- "$1""#;
    let mut shell = shell(script, 0);
    shell.arg(folder).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    cfg!(unix).then(|| shell.spawn()).transpose()
}

/// A shell in this process group. 0 makes a new one.
fn shell(script: &str, group: u32) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script, "sh"]);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut shell, group.cast_signed());
    shell
}
