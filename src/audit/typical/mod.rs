//! What games with such a line usually score.

use super::{Check, Game};

pub(super) const CHECKS: [Check; 0] = [];

/// The statistic behind `typical`.
#[derive(Clone, Debug, Default)]
pub struct Model {}

impl Model {
    /// Gives a judged game its `typical` score.
    #[inline]
    pub(crate) fn apply(&self, _: &mut Game<&str>) {}
}
