//! A server's answer: its headers, and its body within limits.

use std::io::{self, Read, Write};
use std::time::{Duration, SystemTime};

use ureq::Body;
use ureq::http::{Response, StatusCode, header};

use super::client::{Ask, Fault, Limits, timed_out};
use crate::input::Progress;

/// An answer whose body is yet to be read.
pub(super) struct Answer<'a> {
    pub response: Response<Body>,
    pub ask: &'a Ask<'a>,
    pub progress: &'a Progress,
}

impl Answer<'_> {
    pub(super) fn status(&self) -> StatusCode {
        self.response.status()
    }

    pub(super) fn header(&self, name: header::HeaderName) -> Option<&str> {
        self.response.headers().get(name)?.to_str().ok()
    }

    fn is_compressed(&self) -> bool {
        let is_gzip = |coding: &str| ["gzip", "x-gzip"].contains(&&*coding.to_ascii_lowercase());
        self.ask.may_compress && self.header(header::CONTENT_ENCODING).is_some_and(is_gzip)
    }

    /// The length that the body will have, if that is known.
    pub(super) fn length(&self) -> Option<u64> {
        self.response.body().content_length().filter(|_| !self.is_compressed())
    }

    /// Whether a body that is cut off shows it. One that ends with its connection does not.
    pub(super) fn is_framed(&self) -> bool {
        let headers = [header::CONTENT_LENGTH, header::TRANSFER_ENCODING];
        self.is_compressed() || headers.into_iter().any(|name| self.header(name).is_some())
    }

    /// The ETag or date by which to ask whether the file has changed. A date counts in seconds, and
    /// nginx makes its ETag of the date and the length, so neither will do if the file can still
    /// change within that second.
    pub(super) fn validator(&self) -> Option<&str> {
        let time = |name| httpdate::parse_http_date(self.header(name)?).ok();
        let now = time(header::DATE).unwrap_or_else(|| SystemTime::now() - Duration::from_secs(1));
        let is_past = time(header::LAST_MODIFIED).map(|modified| modified < now);
        let tag = self.header(header::ETAG).filter(|_| is_past != Some(false));
        tag.or(self.header(header::LAST_MODIFIED).filter(|_| is_past == Some(true)))
    }

    /// Reads a short body to its end, which keeps the connection for the next request.
    pub(super) fn discard(self) {
        let _ =
            io::copy(&mut self.response.into_body().into_reader().take(64 << 10), &mut io::sink());
    }

    /// In seconds, or as a date.
    pub(super) fn retry_after(&self) -> Option<Duration> {
        let value = self.header(header::RETRY_AFTER)?.trim();
        value.parse().ok().map(Duration::from_secs).or_else(|| {
            let mail = || chrono::DateTime::parse_from_rfc2822(value).map(SystemTime::from);
            let time = httpdate::parse_http_date(value).or_else(|_| mail()).ok()?;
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
        let Limits { bytes: limit, bytes_in_words, .. } = *self.ask.limits;
        let announced = self.length().unwrap_or(0);
        let is_compressed = self.is_compressed();
        let mut body: Box<dyn Read> = Box::new(self.response.into_body().into_reader());
        if is_compressed {
            body = Box::new(flate2::read::MultiGzDecoder::new(body));
        }
        let (mut piece, mut length) = (vec![0; 64 << 10], 0);
        while announced.max(length) <= limit {
            self.progress.check().map_err(Fault::lasting)?;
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
