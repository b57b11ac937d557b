use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub use crate::samples::*;

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn rows(&self) -> Vec<Value> {
        self.stdout.lines().map(|row| serde_json::from_str(row).unwrap()).collect()
    }

    /// The rows of an audit that read some games, and whose status says what they say.
    #[track_caller]
    pub fn audited(&self) -> Vec<Value> {
        let rows = self.rows();
        let needs_attention = |row: &Value| {
            ["suspicious", "impossible", "unreadable"].iter().any(|grave| row["verdict"] == *grave)
                && row["acknowledged"].is_null()
        };
        assert_eq!(self.status, i32::from(rows.iter().any(needs_attention)), "{}", self.stderr);
        assert!(!rows.is_empty(), "no rows: {}", self.stderr);
        rows
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }

    /// Standard output with its wrapping undone.
    pub fn prose(&self) -> String {
        self.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Run {
        assert!(self.prose().contains(words), "no `{words}` in:\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn fails(&self, words: &str) {
        assert!(
            self.status == 2 && self.stderr.contains(words),
            "status {}, no `{words}` in: {}",
            self.status,
            self.stderr
        );
    }
}

pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nhaudit"));
    command.args(args).env_remove("CLICOLOR_FORCE");
    command
}

pub fn run_with(args: &[&str], stdin: impl Into<Vec<u8>>) -> Run {
    let output = assert_cmd::Command::from_std(command(args)).write_stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

pub fn run(args: &[&str]) -> Run {
    run_with(args, "")
}

#[track_caller]
pub fn audit(args: &[&str]) -> Vec<Value> {
    run(&[&["audit", "--format", "ndjson"], args].concat()).audited()
}

#[track_caller]
pub fn audit_text(text: impl Into<Vec<u8>>) -> Vec<Value> {
    run_with(&["audit", "-", "--format", "ndjson"], text).audited()
}

/// The one row of one line or dumplog.
#[track_caller]
pub fn row(text: impl Into<Vec<u8>>) -> Value {
    let mut rows = audit_text(text);
    assert_eq!(rows.len(), 1);
    rows.remove(0)
}

/// One column as text, with a null as `-`.
pub fn column(rows: &[Value], name: &str) -> String {
    let show = |row: &Value| match &row[name] {
        Value::Null => "-".to_owned(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    rows.iter().map(show).collect::<Vec<_>>().join(" ")
}

/// A row's verdict and findings.
pub fn outcome(row: &Value) -> String {
    ["verdict", "findings"].map(|name| column(std::slice::from_ref(row), name)).join(" ")
}

pub fn without(mut rows: Vec<Value>, columns: &[&str]) -> Vec<Value> {
    for row in &mut rows {
        row.as_object_mut().unwrap().retain(|name, _| !columns.contains(&name.as_str()));
    }
    rows
}

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        std::fs::create_dir_all(Path::new(&path).parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }
}

/// `audit --follow`, ended when dropped.
pub struct Following(Child, Receiver<Value>);

impl Following {
    pub fn new(path: &str) -> Following {
        let mut command = command(&["audit", "--follow", "--format", "ndjson", path]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // Its first note says that the file is open.
        BufReader::new(child.stderr.take().unwrap()).read_line(&mut String::new()).unwrap();
        let (send, rows) = mpsc::channel();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        std::thread::spawn(move || {
            lines
                .map(|row| serde_json::from_str(&row).unwrap())
                .try_for_each(|row| send.send(row).map_err(drop))
        });
        Following(child, rows)
    }

    pub fn next(&self) -> Value {
        self.1.recv_timeout(Duration::from_secs(60)).expect("no game was reported")
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
