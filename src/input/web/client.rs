//! One GET, tried a few times.

use std::io::{self, ErrorKind, Read, Write};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use chrono::DateTime;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use ureq::http::{Response, StatusCode, Uri, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};

use super::hosts::Hosts;
use crate::audit::Network;

const USER_AGENT: &str = concat!("nhaudit/", env!("CARGO_PKG_VERSION"), " (NetHack score auditor)");
/// The pauses between the tries.
const PAUSES: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(2)];
/// What an address copied from a browser can hold, and a request cannot.
const UNSAFE: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    /// There is no such file.
    #[error("the server answered {0}")]
    Absent(StatusCode),
    /// Another try may succeed.
    #[error("{0}")]
    Passing(String),
    #[error("{0}")]
    Lasting(String),
}

/// What one kind of file may take.
pub(super) struct Limits {
    pub bytes: u64,
    pub bytes_in_words: &'static str,
    /// The time for the whole body, in timeouts.
    pub patience: u32,
}

pub(super) struct Client {
    agent: Agent,
    hosts: Hosts,
    timeout: Duration,
}

/// An answer whose body is yet to be read.
pub(super) struct Answer<'a> {
    response: Response<Body>,
    limits: &'a Limits,
}

impl Client {
    /// The proxy variables are read here, and the system's certificates at the first https URL.
    pub(super) fn new(network: &Network) -> Client {
        #[allow(deprecated, reason = "the other provider takes minutes to build")]
        let provider = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(provider));
        let timeout = network.timeout.min(Duration::from_secs(24 * 3600));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(USER_AGENT)
            // Offsets count the file's own bytes.
            .accept_encoding("identity")
            .http_status_as_error(false)
            .max_idle_connections_per_host(2)
            .timeout_resolve(Some(timeout))
            .timeout_connect(Some(timeout))
            .timeout_per_write(Some(timeout))
            .timeout_recv_response(Some(timeout))
            .timeout_per_read(Some(timeout));
        Client { agent: config.build().into(), hosts: Hosts::new(network.rate), timeout }
    }

    /// Whether so many files in a row have failed that the URL's host is better left alone.
    pub(super) fn is_down(&self, url: &str) -> bool {
        address(url).is_ok_and(|(_, host)| self.hosts.is_down(&host))
    }

    /// Asks for the file from byte `start` on, and gives `read` an answer of 200, or to a request
    /// for a part, 206 or 416.
    pub(super) fn get<T>(
        &self,
        url: &str,
        start: u64,
        limits: &Limits,
        mut read: impl FnMut(Answer<'_>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let (uri, host) = address(url)?;
        let mut pauses = PAUSES.into_iter();
        loop {
            let permit = self.hosts.admit(&host).ok_or_else(|| {
                Fault::Lasting("the server asks for a pause of over two minutes".to_owned())
            })?;
            let result = self.send(&uri, &host, start, limits).and_then(&mut read);
            drop(permit);
            let Err(Fault::Passing(cause)) = &result else {
                self.hosts.record(&host, false);
                return result;
            };
            let Some(pause) = pauses.next() else {
                self.hosts.record(&host, true);
                return Err(Fault::Lasting(format!("{cause} (tried {} times)", PAUSES.len() + 1)));
            };
            std::thread::sleep(pause);
        }
    }

    fn send<'a>(
        &self,
        uri: &Uri,
        host: &str,
        start: u64,
        limits: &'a Limits,
    ) -> Result<Answer<'a>, Fault> {
        let patience = Some(self.timeout * limits.patience);
        let mut request = self.agent.get(uri).config().timeout_recv_body(patience).build();
        if start > 0 {
            request = request.header(header::RANGE, format!("bytes={start}-"));
        }
        let answer = Answer { response: request.call()?, limits };
        let status = answer.status();
        let refusal = format!("the server answered {status}");
        // A bucket that cannot be listed does not admit that a file is missing.
        let is_bucket = answer.header(header::SERVER) == Some("AmazonS3");
        match status.as_u16() {
            200 => Ok(answer),
            206 | 416 if start > 0 => Ok(answer),
            code if matches!(code, 404 | 410) || code == 403 && is_bucket => {
                answer.discard();
                Err(Fault::Absent(status))
            }
            408 | 429 | 500.. => {
                answer.retry_after().inspect(|&pause| self.hosts.pause(host, pause));
                Err(Fault::Passing(refusal))
            }
            _ => Err(Fault::Lasting(refusal)),
        }
    }
}

/// The URL as it is sent, and its host and port.
fn address(url: &str) -> Result<(Uri, String), Fault> {
    let invalid =
        |why: &dyn ToString| Fault::Lasting(format!("this is no URL: {}", why.to_string()));
    let uri: Uri =
        utf8_percent_encode(url, UNSAFE).to_string().parse().map_err(|why| invalid(&why))?;
    let host = uri.host().ok_or_else(|| invalid(&"it has no host"))?.to_ascii_lowercase();
    let host = format!("{host}:{}", uri.port_u16().unwrap_or_default());
    Ok((uri, host))
}

impl Answer<'_> {
    pub(super) fn status(&self) -> StatusCode {
        self.response.status()
    }

    pub(super) fn header(&self, name: header::HeaderName) -> Option<&str> {
        self.response.headers().get(name)?.to_str().ok()
    }

    pub(super) fn length(&self) -> Option<u64> {
        self.response.body().content_length()
    }

    /// Whether a body that is cut off shows it. One that ends with its connection does not.
    pub(super) fn is_framed(&self) -> bool {
        self.length().is_some() || self.header(header::TRANSFER_ENCODING).is_some()
    }

    /// Reads a short body to its end, which keeps the connection for the next request.
    fn discard(self) {
        let _ =
            io::copy(&mut self.response.into_body().into_reader().take(64 << 10), &mut io::sink());
    }

    /// In seconds, or as a date.
    fn retry_after(&self) -> Option<Duration> {
        let value = self.header(header::RETRY_AFTER)?.trim();
        value.parse().ok().map(Duration::from_secs).or_else(|| {
            let time = SystemTime::from(DateTime::parse_from_rfc2822(value).ok()?);
            time.duration_since(SystemTime::now()).ok()
        })
    }

    /// Copies the body, tells `advance` of each piece, and returns its length. The inner error is
    /// the target's.
    pub(super) fn save(
        self,
        target: &mut impl Write,
        advance: impl Fn(u64),
    ) -> Result<io::Result<u64>, Fault> {
        let Limits { bytes: limit, bytes_in_words, .. } = *self.limits;
        let announced = self.length().unwrap_or(0);
        let mut body = self.response.into_body().into_reader();
        let (mut piece, mut length) = (vec![0; 64 << 10], 0);
        while announced.max(length) <= limit {
            let read = body.read(&mut piece).map_err(|fault| match ureq::Error::from(fault) {
                ureq::Error::Timeout(_) => timed_out(),
                fault => Fault::Passing(format!("the download was cut off ({fault})")),
            })?;
            if read == 0 {
                return Ok(Ok(length));
            }
            if let Err(fault) = target.write_all(&piece[..read]) {
                return Ok(Err(fault));
            }
            length += read as u64;
            advance(read as u64);
        }
        Err(Fault::Lasting(format!("it is over the limit of {bytes_in_words} for this download")))
    }
}

fn timed_out() -> Fault {
    Fault::Passing("the request timed out".to_owned())
}

impl From<ureq::Error> for Fault {
    fn from(fault: ureq::Error) -> Fault {
        use ureq::Error;
        match fault {
            Error::Timeout(_) => timed_out(),
            // A certificate that was refused, or another fault of TLS.
            Error::Io(fault) if fault.kind() == ErrorKind::InvalidData => {
                Fault::Lasting(format!("no secure connection could be made: {fault}"))
            }
            Error::Io(fault) => Fault::Passing(format!("the connection failed: {fault}")),
            Error::HostNotFound | Error::ConnectionFailed | Error::Protocol(_) => {
                Fault::Passing(fault.to_string())
            }
            _ => Fault::Lasting(fault.to_string()),
        }
    }
}
