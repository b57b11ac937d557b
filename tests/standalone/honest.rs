//! Legal play that a check could mistake for a forgery.
