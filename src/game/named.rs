use std::fmt::{self, Display, Formatter};
use std::ops::Deref;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One of the names that nhaudit knows, or another that a log gives. It reads as its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Named<K, S = String> {
    /// A name that has a meaning here.
    Known(K),
    /// Any other, as it was written.
    Other(S),
}

impl<K: Copy, S> Named<K, S> {
    /// What it means, if the name is known.
    pub fn known(&self) -> Option<K> {
        match self {
            Named::Known(known) => Some(*known),
            Named::Other(_) => None,
        }
    }

    pub(crate) fn map<'a, T>(&'a self, convert: impl Fn(&'a S) -> T) -> Named<K, T> {
        match self {
            Named::Known(known) => Named::Known(*known),
            Named::Other(name) => Named::Other(convert(name)),
        }
    }
}

impl<K: Copy> Named<K> {
    pub(crate) fn borrowed(&self) -> Named<K, &str> {
        self.map(String::as_str)
    }
}

impl<'a, K: Into<&'static str>> Named<K, &'a str> {
    pub(crate) fn text(self) -> &'a str {
        match self {
            Named::Known(known) => known.into(),
            Named::Other(name) => name,
        }
    }
}

impl<'a, K: FromStr, S: From<&'a str>> From<&'a str> for Named<K, S> {
    fn from(name: &'a str) -> Self {
        name.parse().map_or_else(|_| Named::Other(name.into()), Named::Known)
    }
}

impl<K: Copy + Into<&'static str>, S: AsRef<str>> Deref for Named<K, S> {
    type Target = str;

    fn deref(&self) -> &str {
        self.map(S::as_ref).text()
    }
}

impl<K: Copy + Into<&'static str>, S: AsRef<str>> Display for Named<K, S> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl<K: Copy + Into<&'static str>, S: Serialize> Serialize for Named<K, S> {
    fn serialize<T: Serializer>(&self, out: T) -> Result<T::Ok, T::Error> {
        match self {
            Named::Known(known) => out.serialize_str((*known).into()),
            Named::Other(name) => name.serialize(out),
        }
    }
}

impl<'de, K: FromStr, S: Deserialize<'de> + AsRef<str>> Deserialize<'de> for Named<K, S> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let name = S::deserialize(input)?;
        Ok(name.as_ref().parse().map_or(Named::Other(name), Named::Known))
    }
}
