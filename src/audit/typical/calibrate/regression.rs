//! Robust, penalised least squares on sparse rows.

use nalgebra::{DMatrix, DVector};

/// Residuals up to this count in full. Larger ones pull no harder, so the fit follows the median.
const CLOSE: f64 = 0.15;
/// Once the fit has settled, a residual above this is ignored: a score 7.4 times off.
const WILD: f64 = 2.0;
const SETTLING_ROUNDS: usize = 5;
const ROUNDS: usize = 9;

/// A weighted sum of coefficients, given by their indices.
pub(super) type Terms = Vec<(usize, f64)>;

/// One observation: its terms should add up to `target`.
pub(super) struct Row {
    pub terms: Terms,
    pub target: f64,
}

/// What the coefficients are taken to be where the rows say little.
pub(super) struct Prior {
    pub centre: Vec<f64>,
    /// Sums of departures from the centre that should be 0, each with the weight of so many rows.
    pub restraints: Vec<(Terms, f64)>,
}

/// The coefficients, by iteratively reweighted least squares with Huber's weights. `None` if the
/// rows and restraints leave them open.
pub(super) fn solve(rows: &[&Row], prior: &Prior) -> Option<Vec<f64>> {
    let size = prior.centre.len();
    let sum = |terms: &Terms, of: &[f64]| terms.iter().map(|&(i, x)| x * of[i]).sum::<f64>();
    let mut coefficients = prior.centre.clone();
    for round in 0..ROUNDS {
        let mut equations = NormalEquations::new(size);
        for (terms, weight) in &prior.restraints {
            equations.add(terms, sum(terms, &prior.centre), *weight);
        }
        for Row { terms, target } in rows {
            let weight = match (target - sum(terms, &coefficients)).abs() {
                _ if round == 0 => 1.0,
                residual if residual > WILD && round >= SETTLING_ROUNDS => continue,
                residual => CLOSE / residual.max(CLOSE),
            };
            equations.add(terms, *target, weight);
        }
        coefficients = equations.solve()?;
    }
    Some(coefficients)
}

struct NormalEquations {
    /// By columns.
    left: Vec<f64>,
    right: Vec<f64>,
}

impl NormalEquations {
    fn new(size: usize) -> NormalEquations {
        NormalEquations { left: vec![0.0; size * size], right: vec![0.0; size] }
    }

    fn add(&mut self, terms: &Terms, target: f64, weight: f64) {
        let size = self.right.len();
        for &(column, x) in terms {
            self.right[column] += weight * x * target;
            for &(row, y) in terms {
                self.left[column * size + row] += weight * x * y;
            }
        }
    }

    fn solve(self) -> Option<Vec<f64>> {
        let size = self.right.len();
        let factored = DMatrix::from_vec(size, size, self.left).cholesky()?;
        Some(factored.solve(&DVector::from_vec(self.right)).data.into())
    }
}
