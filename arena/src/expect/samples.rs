//! Judging what was measured on every tick.

use super::Measure;
use foeman::Name;

/// How the actors that an expectation watches stood at one time.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) time: f64,
    pub(crate) watched: u32,
    /// How many of them fell short, and one of those.
    pub(crate) failing: u32,
    pub(crate) culprit: Option<Name>,
}

impl Measure {
    /// Of the samples from `start` to `end`. A miss has its time, unless it has none, and its cause.
    pub(super) fn judge(
        &self,
        samples: &[Sample],
        [start, end]: [f64; 2],
        share: f32,
    ) -> Result<(), (Option<f64>, String)> {
        // What came before the start does not count as idling.
        let grace = if let Self::BusyWithin(length) = self {
            length.as_f64()
        } else {
            0.0
        };
        let inside = |from: f64| {
            samples
                .iter()
                .filter(move |sample| (from..=end).contains(&sample.time))
        };
        let watched: f64 = inside(start).map(|sample| f64::from(sample.watched)).sum();
        let failing: f64 = inside(start + grace)
            .map(|sample| f64::from(sample.failing))
            .sum();
        if watched == 0.0 {
            return Err((None, "none of them was alive".into()));
        }
        let kept = 1.0 - failing / watched;
        let worst = inside(start + grace)
            .rev()
            .max_by_key(|sample| sample.failing);
        let Some(worst) = worst.filter(|_| kept < f64::from(share)) else {
            return Ok(());
        };
        let (percent, culprit) = (
            kept * 100.0,
            worst.culprit.as_ref().map_or("one", Name::as_str),
        );
        let cause = match self {
            Self::Apart(metres) => {
                format!("they kept {metres} m apart for only {percent:.1} % of the time")
            }
            Self::Within(metres, _) => {
                format!(
                    "they stayed within {metres} m for only {percent:.1} % of the time, and {culprit} was outside"
                )
            }
            Self::BusyWithin(length) => {
                format!("{culprit} had been idle for {} s", length.as_f32())
            }
        };
        Err((Some(worst.time), cause))
    }
}
