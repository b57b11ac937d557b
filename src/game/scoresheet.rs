//! The inputs of a score that follows from the final state.
