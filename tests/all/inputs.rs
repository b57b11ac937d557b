//! Finding, pairing and counting what the paths hold.
