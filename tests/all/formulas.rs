//! The games whose score is a function of their final state.
