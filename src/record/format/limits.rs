use foeman_eqs::{Explanation, Query, Request};
use serde::{Deserialize, Serialize};

/// For each option of a [`QueryPicture`](super::QueryPicture), what each of its tests keeps.
pub type QueryLimits = Vec<Vec<Option<Limit>>>;

/// A test's `keep`, with its parameters filled in. Yes is 1 and no is 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limit {
    pub min: Option<f32>,
    pub max: Option<f32>,
    /// Whether one member of a context is enough, and not all are needed.
    pub is_for_any: bool,
}

impl Limit {
    pub fn all_of(
        query: &Query,
        request: &Request,
        explanation: Option<&Explanation>,
    ) -> QueryLimits {
        let limit = |(bounds, is_for_any): ([f32; 2], bool)| {
            let [min, max] = bounds.map(|bound| Some(bound).filter(|it| it.is_finite()));
            Self {
                min,
                max,
                is_for_any,
            }
        };
        let options = explanation.iter().flat_map(|it| &it.options);
        let limits = options.map(|report| query.limits(report.option, request));
        limits
            .map(|tests| tests.into_iter().map(|it| it.map(limit)).collect())
            .collect()
    }

    /// The limit that an item broke. Against several members its value is a blend, which may lie
    /// within the limits. `cli/inspector/src/query/run.ts` says the same.
    pub fn broken_by(self, value: f32, is_yes_no: bool) -> String {
        let members = if self.is_for_any {
            "one member"
        } else {
            "every member"
        };
        let (wanted, is_plain) = match (self.min, self.max) {
            (Some(1.0), None) if is_yes_no => ("yes".into(), value == 0.0),
            (None, Some(0.0)) if is_yes_no => ("no".into(), value == 1.0),
            (Some(min), _) if value < min => (format!("at least {min}"), true),
            (_, Some(max)) if value > max => (format!("at most {max}"), true),
            (Some(min), Some(max)) => (format!("from {min} to {max}"), false),
            (Some(min), None) => (format!("at least {min}"), false),
            (None, max) => (format!("at most {}", max.unwrap_or(f32::INFINITY)), false),
        };
        match is_plain {
            true => format!("must be {wanted}"),
            false => format!("must be {wanted} for {members}"),
        }
    }
}
