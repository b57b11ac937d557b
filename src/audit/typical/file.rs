//! Reads a model file, or says why it cannot be used.

use serde::Deserialize;

use super::fit::Fit;

/// The format that this program reads and writes.
pub(super) const FORMAT: i64 = 1;
/// The most versions and variants that one model covers.
pub(super) const MOST_FITS: usize = 256;

/// A model file that is fit for use.
#[derive(Deserialize)]
#[serde(try_from = "Stored")]
pub(super) struct File {
    pub fits: Vec<Fit>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: Option<i64>,
    #[serde(default)]
    fit: Vec<Fit>,
}

impl TryFrom<Stored> for File {
    type Error = String;

    fn try_from(Stored { format, fit: mut fits }: Stored) -> Result<File, String> {
        match format {
            Some(FORMAT) if !fits.is_empty() => {}
            Some(FORMAT) | None => {
                return Err(format!(
                    "this is no model: one has `format = {FORMAT}` and [[fit]] tables, as `nhaudit calibrate` writes them"
                ));
            }
            Some(other) => return Err(format!("this nhaudit reads format {FORMAT}, not {other}")),
        }
        if fits.len() > MOST_FITS {
            return Err(format!("a model has at most {MOST_FITS} fits"));
        }
        for fit in &mut fits {
            fit.ruleset = Fit::ruleset_of(&fit.variant, &fit.version);
        }
        for (index, fit) in fits.iter().enumerate() {
            let Fit { variant, version, .. } = fit;
            if fits[..index].iter().any(|earlier| earlier.covers(fit.group())) {
                return Err(format!("there are two fits for {variant} {version}"));
            }
            if fit.margin.0.times.iter().any(|margin| margin.0 <= 1.0) {
                return Err(format!("the margins for {variant} {version} must be above 1"));
            }
        }
        Ok(File { fits })
    }
}
