//! Where a request goes, and where a redirect may take it.

use base64::Engine;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use ureq::http::Uri;
use ureq::http::uri::Scheme;

use super::client::Fault;
use crate::settings::split_login;

/// What an address copied from a browser can hold, and a request cannot.
const UNSAFE: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');

#[derive(Clone)]
pub(super) struct Target {
    pub uri: Uri,
    /// The value of the `Authorization` header.
    pub login: Option<String>,
}

impl Target {
    pub(super) fn new(url: &str) -> Result<Target, Fault> {
        let invalid = |why: &str| Fault::Lasting(format!("this is no URL: {why}"));
        let (url, login) = split_login(url)
            .ok_or_else(|| invalid("in a password, write / as %2F, ? as %3F and # as %23"))?;
        let uri = utf8_percent_encode(&url, UNSAFE).to_string().parse::<Uri>();
        let uri = uri.map_err(|why| invalid(&why.to_string()))?;
        if uri.host().is_none_or(str::is_empty) {
            return Err(invalid("it has no host"));
        }
        let basic = |login: &str| {
            let mut bytes: Vec<u8> = percent_decode_str(login).collect();
            bytes.extend((!login.contains(':')).then_some(b':'));
            format!("Basic {}", base64::prelude::BASE64_STANDARD.encode(bytes))
        };
        Ok(Target { uri, login: login.map(basic) })
    }

    fn is_secure(&self) -> bool {
        self.uri.scheme() == Some(&Scheme::HTTPS)
    }

    /// Its host and port.
    pub(super) fn host(&self) -> (String, u16) {
        let usual = if self.is_secure() { 443 } else { 80 };
        let name = self.uri.host().unwrap_or_default().to_ascii_lowercase();
        (name, self.uri.port_u16().unwrap_or(usual))
    }

    /// The login goes along only to the same host and port, or from plain http to the same host's
    /// https. ureq would send it to any port.
    pub(super) fn redirected(&self, location: &str) -> Result<Target, Fault> {
        let mut next = Target::new(&self.joined(location))?;
        if self.is_secure() && !next.is_secure() {
            let why = "the server redirects from https to http, which is not followed";
            return Err(Fault::Lasting(why.to_owned()));
        }
        let ((name, port), (next_name, next_port)) = (self.host(), next.host());
        let is_upgrade = next.is_secure() && (port, next_port) == (80, 443);
        if name == next_name && (port == next_port || is_upgrade) {
            next.login = next.login.or_else(|| self.login.clone());
        }
        Ok(next)
    }

    fn joined(&self, location: &str) -> String {
        let scheme = self.uri.scheme_str().unwrap_or_default();
        let (path, query) = location.split_at(location.find(['?', '#']).unwrap_or(location.len()));
        if path.starts_with("//") {
            return format!("{scheme}:{location}");
        } else if path.contains("://") {
            return location.to_owned();
        }
        let mut segments: Vec<&str> = self.uri.path().split('/').skip(1).collect();
        if !path.is_empty() {
            segments.truncate(if path.starts_with('/') { 0 } else { segments.len() - 1 });
            for segment in path.trim_start_matches('/').split('/') {
                match segment {
                    "." => {}
                    ".." => _ = segments.pop(),
                    name => segments.push(name),
                }
            }
        }
        let host = self.uri.authority().map_or("", |host| host.as_str());
        format!("{scheme}://{host}/{}{query}", segments.join("/"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where the redirect leads, and whether the login goes along.
    fn redirected(url: &str, location: &str) -> Result<(String, bool), Fault> {
        let next = Target::new(url)?.redirected(location)?;
        Ok((next.uri.to_string(), next.login.is_some()))
    }

    #[test]
    fn the_login_stays_with_its_host() {
        for (location, url, has_login) in [
            ("../c?d", "http://host/c?d", true),
            ("c", "http://host/a/c", true),
            ("?d", "http://host/a/b?d", true),
            ("/c", "http://host/c", true),
            ("http://HOST:80/c", "http://HOST:80/c", true),
            ("https://host/c", "https://host/c", true),
            ("http://host:81/c", "http://host:81/c", false),
            ("//other/c", "http://other/c", false),
        ] {
            let next = redirected("http://ann:pw@host/a/b?q", location).unwrap();
            assert_eq!(next, (url.to_owned(), has_login), "{location}");
        }
    }

    #[test]
    fn https_never_leads_to_http() {
        let refusal = redirected("https://host/a", "http://host/a").unwrap_err();
        assert!(refusal.to_string().contains("from https to http"));
    }
}
