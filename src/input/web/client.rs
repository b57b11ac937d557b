//! One GET, tried a few times.

use std::io::ErrorKind;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ureq::http::{StatusCode, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

use super::answer::Answer;
use super::hosts::Hosts;
use super::target::Target;
use crate::audit::Network;
use crate::input::{Progress, TICK};
use crate::settings::{Address, scrubbed};

const USER_AGENT: &str = concat!("nhaudit/", env!("CARGO_PKG_VERSION"), " (NetHack score auditor)");
/// The pauses between the tries.
const PAUSES: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(2)];
const MOST_REDIRECTS: usize = 10;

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

impl Fault {
    pub(super) fn lasting(cause: impl ToString) -> Fault {
        Fault::Lasting(cause.to_string())
    }
}

/// What one kind of file may take.
pub(super) struct Limits {
    pub bytes: u64,
    pub bytes_in_words: &'static str,
    /// The time for the whole body, in timeouts.
    pub patience: u32,
}

/// How a file is asked for.
pub(super) struct Ask<'a> {
    pub limits: &'a Limits,
    /// The first byte that is wanted.
    pub start: u64,
    /// The ETag or date of the copy, if the server may answer that the file is the same.
    pub unless: Option<&'a str>,
    /// Never with a start, since offsets count the file's own bytes.
    pub may_compress: bool,
    /// Whether caches on the way must ask the server too.
    pub is_refresh: bool,
}

pub(super) struct Client {
    agent: Agent,
    /// The variable that names a proxy which cannot be used.
    bad_proxy: Option<&'static str>,
    hosts: Hosts,
    timeout: Duration,
    progress: Arc<Progress>,
}

impl Client {
    /// The proxy variables are read here, and the system's certificates at the first https URL.
    pub(super) fn new(network: &Network, progress: &Arc<Progress>) -> Client {
        #[allow(deprecated, reason = "the other provider takes minutes to build")]
        let provider = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(provider));
        let timeout = network.timeout.min(Duration::from_secs(24 * 3600));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(USER_AGENT)
            .max_redirects(0)
            .http_status_as_error(false)
            .max_idle_connections_per_host(2)
            .timeout_resolve(Some(timeout))
            .timeout_connect(Some(timeout))
            .timeout_per_write(Some(timeout))
            .timeout_recv_response(Some(timeout))
            .timeout_per_read(Some(timeout));
        Client {
            agent: config.build().into(),
            bad_proxy: bad_proxy(),
            hosts: Hosts::new(network.rate),
            timeout,
            progress: Arc::clone(progress),
        }
    }

    /// Whether so many files in a row have failed that the address's host is better left alone.
    pub(super) fn is_down(&self, address: &Address) -> bool {
        Target::new(address.with_secrets()).is_ok_and(|target| self.hosts.is_down(&host(&target)))
    }

    /// Gives `read` an answer of 200, or if it was asked for so, 206, 304 or 416.
    pub(super) fn get<T>(
        &self,
        address: &Address,
        ask: &Ask<'_>,
        mut read: impl FnMut(Answer<'_>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if let Some(variable) = self.bad_proxy {
            return Err(Fault::Lasting(format!("{variable} is set, but is no proxy's address")));
        }
        let target = Target::new(address.with_secrets())?;
        let (host, mut pauses) = (host(&target), PAUSES.into_iter());
        loop {
            let permit = self.hosts.admit(&host, &self.progress).map_err(Fault::lasting)?;
            let result = self.send(target.clone(), &host, ask).and_then(&mut read);
            drop(permit);
            let Err(Fault::Passing(cause)) = &result else {
                self.hosts.record(&host, false);
                return result;
            };
            let Some(pause) = pauses.next() else {
                self.hosts.record(&host, true);
                return Err(Fault::Lasting(format!("{cause} (tried {} times)", PAUSES.len() + 1)));
            };
            let end = Instant::now() + pause;
            while Instant::now() < end && self.progress.check().is_ok() {
                std::thread::sleep(TICK);
            }
        }
    }

    fn send<'a>(
        &'a self,
        mut target: Target,
        host: &str,
        ask: &'a Ask<'a>,
    ) -> Result<Answer<'a>, Fault> {
        for _ in 0..=MOST_REDIRECTS {
            let answer = self.call(&target, ask)?;
            let status = answer.status();
            let refusal = format!("the server answered {status}");
            // A bucket that cannot be listed does not admit that a file is missing.
            let is_bucket = answer.header(header::SERVER) == Some("AmazonS3");
            match (status.as_u16(), answer.header(header::LOCATION)) {
                (200, _) => return Ok(answer),
                (206 | 416, _) if ask.start > 0 => return Ok(answer),
                (304, _) if ask.unless.is_some() => return Ok(answer),
                (301..=303 | 307 | 308, Some(location)) => target = target.redirected(location)?,
                (code, _) if matches!(code, 404 | 410) || code == 403 && is_bucket => {
                    answer.discard();
                    return Err(Fault::Absent(status));
                }
                (408 | 429 | 500.., _) => {
                    answer.retry_after().inspect(|&pause| self.hosts.pause(host, pause));
                    return Err(Fault::Passing(refusal));
                }
                _ => return Err(Fault::Lasting(refusal)),
            }
            answer.discard();
        }
        Err(Fault::Lasting(format!("the server redirects over {MOST_REDIRECTS} times")))
    }

    fn call<'a>(&'a self, target: &Target, ask: &'a Ask<'a>) -> Result<Answer<'a>, Fault> {
        let patience = Some(self.timeout * ask.limits.patience);
        let mut request = self.agent.get(&target.uri).config().timeout_recv_body(patience).build();
        let range = format!("bytes={}-", ask.start);
        let is_date = ask.unless.is_some_and(|text| httpdate::parse_http_date(text).is_ok());
        for (name, value) in [
            (header::AUTHORIZATION, target.login.as_deref()),
            (header::ACCEPT_ENCODING, Some(if ask.may_compress { "gzip" } else { "identity" })),
            (header::RANGE, (ask.start > 0).then_some(&*range)),
            (if is_date { header::IF_MODIFIED_SINCE } else { header::IF_NONE_MATCH }, ask.unless),
            (header::CACHE_CONTROL, ask.is_refresh.then_some("no-cache")),
        ] {
            if let Some(value) = value {
                request = request.header(name, value);
            }
        }
        Ok(Answer { response: request.call()?, ask, progress: &self.progress })
    }
}

fn host(target: &Target) -> String {
    let (name, port) = target.host();
    format!("{name}:{port}")
}

/// ureq passes over a variable that it cannot read, and would then connect without a proxy.
fn bad_proxy() -> Option<&'static str> {
    let names =
        ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];
    let set = |name| Some((name, std::env::var_os(name).filter(|value| !value.is_empty())?));
    let (name, value) = names.into_iter().find_map(set)?;
    let has_port = |proxy: &Proxy| {
        let host = proxy.uri().authority().and_then(|host| host.as_str().rsplit('@').next());
        proxy.uri().port().is_some() || host == Some(proxy.host())
    };
    let proxy = value.to_str().and_then(|value| Proxy::new(value).ok());
    proxy.filter(|proxy| !proxy.host().is_empty() && has_port(proxy)).is_none().then_some(name)
}

pub(super) fn timed_out() -> Fault {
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
                Fault::Passing(scrubbed(&fault.to_string()))
            }
            _ => Fault::Lasting(scrubbed(&fault.to_string())),
        }
    }
}
