//! A web server on loopback, with each of the habits and faults that real ones have.

use std::collections::{HashMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};

/// What the server does with a `Range` header. It refuses HEAD in any case.
#[derive(Clone, Copy, Debug, Default)]
pub enum Ranges {
    #[default]
    Honours,
    Ignores,
    /// Sends the end alone, as 200 with no `Content-Range`, and past the end, nothing.
    Answers200,
    /// Sends only part of what is asked for, and does not state the file's length.
    StopsShort,
}

#[derive(Clone)]
pub enum Fault {
    /// A status, headers that each end in CRLF, and a body.
    Answer(u16, &'static str, &'static str),
    /// Half of the body that is announced.
    CutOff,
    /// Half of the body, with no length announced.
    Unframed,
    /// Nothing, until the client hangs up.
    Silence,
    /// Half of the body, and then nothing.
    Stall,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub path: String,
    pub headers: HashMap<String, String>,
    /// The length of the body that it got.
    pub sent: usize,
}

#[derive(Default)]
pub struct State {
    pub ranges: Ranges,
    /// Whether answers have an ETag. Beside a date it tells only the length, as nginx's does.
    pub tags: bool,
    /// The `Last-Modified` of every file.
    pub modified: Option<&'static str>,
    /// Whether whole files are sent in gzip to a client that accepts it.
    pub compresses: bool,
    files: HashMap<String, Vec<u8>>,
    faults: HashMap<String, VecDeque<Fault>>,
    requests: Vec<Request>,
}

pub struct Mock {
    port: u16,
    state: Arc<Mutex<State>>,
}

impl Mock {
    pub fn new() -> Mock {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Mock { port: listener.local_addr().unwrap().port(), state: Arc::default() };
        let state = Arc::clone(&mock.state);
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = Arc::clone(&state);
                std::thread::spawn(move || serve(&stream, &state));
            }
        });
        mock
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    /// Serves a file, and returns its URL.
    pub fn put(&self, path: &str, content: impl AsRef<[u8]>) -> String {
        self.state().files.insert(path.to_owned(), content.as_ref().to_vec());
        self.url(path)
    }

    /// The next requests for the path meet the fault.
    pub fn fail(&self, path: &str, times: usize, fault: Fault) {
        self.state().faults.insert(path.to_owned(), vec![fault; times].into());
    }

    /// The requests since the last call.
    pub fn requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.state().requests)
    }

    pub fn paths(&self) -> Vec<String> {
        self.requests().into_iter().map(|request| request.path).collect()
    }
}

fn serve(mut stream: &TcpStream, state: &Mutex<State>) -> Option<()> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let mut head = lines.take_while(|line| !line.is_empty());
    let first = head.next()?;
    let (method, path) = first.rsplit_once(' ')?.0.split_once(' ')?;
    let header = |line: String| {
        line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.to_owned()))
    };
    let headers: HashMap<String, String> = head.filter_map(header).collect();
    if method == "CONNECT" {
        // As a proxy, it answers in the origin's place.
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").ok()?;
        return serve(stream, state);
    }
    let mut state = state.lock().unwrap();
    let fault = state.faults.get_mut(path).and_then(VecDeque::pop_front);
    let (status, extra, body) = match fault {
        _ if method != "GET" => (405, String::new(), Vec::new()),
        Some(Fault::Answer(status, extra, body)) => (status, extra.to_owned(), body.into()),
        _ => state.answer(path, &headers),
    };
    state.requests.push(Request { path: path.to_owned(), headers, sent: body.len() });
    drop(state);
    let length = body.len();
    let head = format!(
        "HTTP/1.1 {status} -\r\nConnection: close\r\nContent-Length: {length}\r\n{extra}\r\n"
    );
    let sent = match fault {
        Some(Fault::Silence) => Vec::new(),
        Some(Fault::Unframed) => [b"HTTP/1.0 200 -\r\n\r\n", &body[..length / 2]].concat(),
        Some(Fault::CutOff | Fault::Stall) => [head.as_bytes(), &body[..length / 2]].concat(),
        _ => [head.as_bytes(), &body].concat(),
    };
    stream.write_all(&sent).ok()?;
    if matches!(fault, Some(Fault::Silence | Fault::Stall)) {
        stream.read_to_end(&mut Vec::new()).ok()?;
    }
    Some(())
}

impl State {
    fn answer(&self, path: &str, headers: &HashMap<String, String>) -> (u16, String, Vec<u8>) {
        let Some(file) = self.files.get(path) else {
            return (404, String::new(), b"<html>Not found</html>".into());
        };
        let tag = self.modified.map_or(xxhash_rust::xxh3::xxh3_64(file), |_| file.len() as u64);
        let tag = format!("ETag: \"{tag}\"\r\n");
        let tag = if self.tags { tag } else { String::new() };
        let date = self.modified.map(|date| format!("Last-Modified: {date}\r\n"));
        let tag = tag + &date.unwrap_or_default();
        let is_same = |name| headers.get(name).is_some_and(|value| tag.contains(value));
        if is_same("if-none-match") || is_same("if-modified-since") {
            return (304, tag, Vec::new());
        }
        if self.compresses && headers["accept-encoding"] == "gzip" {
            return (200, tag + "Content-Encoding: gzip\r\n", crate::forms::gzip(file));
        }
        let start = headers
            .get("range")
            .and_then(|range| range.strip_prefix("bytes=")?.strip_suffix('-')?.parse().ok());
        let length = file.len();
        match (self.ranges, start) {
            (Ranges::Ignores, _) | (_, None) => (200, tag, file.clone()),
            (Ranges::Answers200, Some(start)) => (200, tag, file[length.min(start)..].into()),
            (_, Some(start)) if start >= length => (416, tag, Vec::new()),
            (Ranges::StopsShort, Some(start)) => {
                let end = length.min(start + 5000);
                (
                    206,
                    format!("Content-Range: bytes {start}-{}/*\r\n", end - 1),
                    file[start..end].into(),
                )
            }
            (Ranges::Honours, Some(start)) => {
                let range =
                    format!("{tag}Content-Range: bytes {start}-{}/{length}\r\n", length - 1);
                (206, range, file[start..].into())
            }
        }
    }
}
