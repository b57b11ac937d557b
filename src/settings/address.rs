//! URLs, whose user, password and query values are secrets.

use std::borrow::Cow;
use std::fmt::{self, Debug, Display, Formatter};

/// Stands for a value that is not shown.
const HIDDEN: &str = "REDACTED";

/// An http or https URL. However it is printed, it comes without its secrets.
///
/// Addresses that would print alike are told apart by a number. A hash would do that too, but it
/// would let a reader of a report try passwords against it.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Address {
    url: String,
    number: Option<usize>,
}

impl Address {
    pub(crate) fn new(url: &str) -> Option<Address> {
        is_url(url).then(|| Address { url: url.to_owned(), number: None })
    }

    /// Numbers those that differ only in their secrets, and drops those that come again.
    pub(crate) fn told_apart(all: impl IntoIterator<Item = Address>) -> Vec<Address> {
        let mut namesakes = foldhash::HashMap::<String, Vec<Address>>::default();
        for address in all {
            let alike = namesakes.entry(address.to_string()).or_default();
            alike.extend((!alike.contains(&address)).then_some(address));
        }
        let numbered = |alike: Vec<Address>| {
            let are_several = alike.len() > 1;
            let number =
                move |(address, n)| Address { number: are_several.then_some(n), ..address };
            alike.into_iter().zip(1..).map(number)
        };
        namesakes.into_values().flat_map(numbered).collect()
    }

    /// The URL as it was given: for a request and for the cache's key, and for nothing else.
    pub(crate) fn with_secrets(&self) -> &str {
        &self.url
    }
}

impl Display for Address {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&without_secrets(&self.url))?;
        self.number.map_or(Ok(()), |number| write!(f, "#{number}"))
    }
}

impl Debug for Address {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// Whether a path that the user gave is an http or https URL.
pub(crate) fn is_url(text: &str) -> bool {
    text.split_once("://").is_some_and(|(scheme, _)| {
        scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https")
    })
}

/// A URL without its `user:password`, and that. `None` if a password with a bare `/`, `?` or `#`
/// leaves it open where the host starts.
pub(crate) fn split_login(url: &str) -> Option<(String, Option<&str>)> {
    let has_host = |&slashes: &usize| slashes == 0 || url[..slashes].ends_with(':');
    let Some(slashes) = url.find("//").filter(has_host) else { return Some((url.into(), None)) };
    let (scheme, rest) = url.split_at(slashes + 2);
    let end = rest.find(['/', '?', '#']).unwrap_or(rest.len());
    let (login, start) = rest[..end].rfind('@').map_or((None, 0), |at| (Some(&rest[..at]), at + 1));
    let port = rest[start..end].rsplit(']').next().and_then(|host| host.split_once(':'));
    let is_password = port.is_some_and(|(_, port)| port.parse::<u16>().is_err());
    (!is_password || !rest[end..].contains('@')).then(|| ([scheme, &rest[start..]].concat(), login))
}

/// A URL or relative link without its login, and with only those query values that are public.
pub(super) fn keeping(url: &str, is_public: impl Fn(&str) -> bool) -> String {
    let Some((url, _)) = split_login(url) else {
        return [url.split("//").next().unwrap_or_default(), "//", HIDDEN].concat();
    };
    let Some((place, query)) = url.split_once('?') else { return url };
    let shown = |pair: &str| {
        // A token can stand alone, and end in base64's padding.
        let is_keyed = pair.trim_end_matches('=').contains('=');
        let (key, value) =
            pair.split_at(pair.find('=').filter(|_| is_keyed).map_or(0, |at| at + 1));
        let is_kept = value.is_empty() || value.starts_with(HIDDEN) || is_public(value);
        [key, if is_kept { value } else { HIDDEN }].concat()
    };
    format!("{place}?{}", query.split('&').map(shown).collect::<Vec<_>>().join("&"))
}

/// A path as it is, or a URL of any scheme as an [`Address`] prints.
pub(crate) fn without_secrets(text: &str) -> Cow<'_, str> {
    if text.contains("://") { keeping(text, |_| false).into() } else { text.into() }
}

/// Another library's message, which may quote URLs, without their secrets.
pub(crate) fn scrubbed(message: &str) -> String {
    let is_end = |character: char| character.is_whitespace() || "\"`\x1b".contains(character);
    let word = |word: &str| {
        let (url, end) = word.split_at(word.trim_end_matches(is_end).trim_end_matches('\'').len());
        without_secrets(url).into_owned() + end
    };
    message.split_inclusive(is_end).map(word).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_secret_is_printed() {
        for (url, shown) in [
            ("http://ann:s3cret@host/log?token=t0ken", "http://host/log?token=REDACTED"),
            ("https://ann:p@ss@[::1]:8/a@b?c=d&t0ken==", "https://[::1]:8/a@b?c=REDACTED&REDACTED"),
            ("http://ann@host?t0ken", "http://host?REDACTED"),
            ("http://ann:s3/cret@host/log", "http://REDACTED"),
            ("http://host:80/log", "http://host:80/log"),
        ] {
            let address = Address::new(url).unwrap();
            assert_eq!(format!("{address} {address:?}"), format!("{shown} {shown}"));
            assert_eq!(without_secrets(shown), shown);
            assert_eq!(scrubbed(&format!("no '{url}' here")), format!("no '{shown}' here"));
        }
    }
}
