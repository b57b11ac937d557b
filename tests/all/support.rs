use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub const SERVER: &str = "fixtures/server";
pub const XLOGFILE: &str = "fixtures/server/xlogfile";

/// An honest death at depth 3.
pub const LINE: &str = "version=3.6.6\tpoints=420\tdeathdnum=0\tdeathlev=3\tmaxlvl=3\thp=0\tmaxhp=20\tdeaths=1\tdeathdate=20231114\tbirthdate=20231114\tuid=5\trole=Val\trace=Hum\tgender=Fem\talign=Law\tname=p01\tdeath=killed by a jackal\tconduct=0xf80\tturns=900\tachieve=0x0\trealtime=500\tstarttime=1700000000\tendtime=1700000600\tgender0=Fem\talign0=Law\tflags=0x4\n";

/// `LINE` with some fields replaced or added.
pub fn line(changes: &str) -> String {
    let mut fields: Vec<&str> = LINE.trim_end().split('\t').collect();
    for change in changes.split(';').filter(|change| !change.is_empty()) {
        let key = &change[..=change.find('=').unwrap()];
        match fields.iter_mut().find(|field| field.starts_with(key)) {
            Some(field) => *field = change,
            None => fields.push(change),
        }
    }
    fields.join("\t") + "\n"
}

/// A pacifist ascension with the Sanctum at 45.
pub fn win(changes: &str) -> String {
    line(&format!(
        "death=ascended;deathlev=-5;maxlvl=45;achieve=0x1ff;conduct=0xfa0;turns=30000;points=24400;{changes}"
    ))
}

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn rows(&self) -> Vec<Value> {
        self.stdout.lines().map(|row| serde_json::from_str(row).unwrap()).collect()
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

pub fn audit(args: &[&str]) -> Vec<Value> {
    run(&[&["audit", "--format", "ndjson"], args].concat()).rows()
}

pub fn audit_text(text: impl Into<Vec<u8>>) -> Vec<Value> {
    run_with(&["audit", "-", "--format", "ndjson"], text).rows()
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

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

pub fn dumplog_path(game: &str) -> String {
    format!("{SERVER}/dumplogs/{game}.txt")
}

pub fn dumplog(game: &str) -> String {
    read(dumplog_path(game))
}

/// The xlogfile line of `name/starttime`.
pub fn line_of(game: &str) -> String {
    let start = format!("starttime={}", game.split_once('/').unwrap().1);
    format!("{}\n", read(XLOGFILE).lines().find(|line| line.contains(&start)).unwrap())
}

#[track_caller]
pub fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no `{old}` to replace");
    text.replace(old, new)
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
