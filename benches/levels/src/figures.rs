//! Small sums that both comparisons use.

use foeman_core::Vec3;

/// NaN if there are no values.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// The length of a path seen from above.
pub fn flat_length(corners: &[Vec3]) -> f64 {
    let leg = |ends: &[Vec3]| f64::from((ends[1] - ends[0]).with_y(0.0).length());
    corners.windows(2).map(leg).sum()
}
