use crate::{MAX_ITEMS, ParameterId, Query, QueryError, Request};
use foeman_core::load::{Diagnostics, Span};
use foeman_core::math::MAX_COORDINATE;

/// A compiled number, which [`Inputs::number`](crate::Inputs::number) reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number(pub(crate) Bound);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bound {
    Constant(f32),
    Parameter(ParameterId),
}

impl Number {
    /// NaN for a parameter that is not set.
    #[inline]
    pub(crate) fn get(self, request: &Request) -> f32 {
        match self.0 {
            Bound::Constant(constant) => constant,
            Bound::Parameter(id) => request
                .parameters
                .get(id.index())
                .copied()
                .flatten()
                .unwrap_or(f32::NAN),
        }
    }
}

impl From<f32> for Number {
    fn from(constant: f32) -> Self {
        Self(Bound::Constant(constant))
    }
}

/// The values that a number may take. A constant is checked at load, and a parameter before each run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Allowed {
    /// Any finite number.
    Any,
    /// Within ten million either way.
    Offset,
    /// From 0 to ten million.
    Length,
    /// Above 0, up to ten million.
    Positive,
    /// From 0 to 1.
    Share,
    /// From 0 to 360.
    Angle,
    /// A whole number from 1 to [`MAX_ITEMS`].
    Count,
}

impl Allowed {
    pub(crate) fn admits(self, value: f32) -> bool {
        match self {
            Self::Any => value.is_finite(),
            Self::Offset => value.abs() <= MAX_COORDINATE,
            Self::Length => (0.0..=MAX_COORDINATE).contains(&value),
            Self::Positive => value > 0.0 && value <= MAX_COORDINATE,
            Self::Share => (0.0..=1.0).contains(&value),
            Self::Angle => (0.0..=360.0).contains(&value),
            Self::Count => {
                (1.0..=MAX_ITEMS as f32).contains(&value) && value as u32 as f32 == value
            }
        }
    }

    pub(crate) fn wanted(self) -> &'static str {
        match self {
            Self::Any => "a finite number",
            Self::Offset => "a number within ten million of 0",
            Self::Length => "a number from 0 to ten million",
            Self::Positive => "a number above 0, up to ten million",
            Self::Share => "a number from 0 to 1",
            Self::Angle => "an angle from 0 to 360 degrees",
            Self::Count => "a whole number from 1 to a million",
        }
    }
}

/// What one use of a parameter demands of it.
pub(crate) struct Constraint {
    pub parameter: ParameterId,
    pub requirement: Requirement,
    pub span: Span,
}

pub(crate) enum Requirement {
    Allowed(Allowed),
    AtMost(Number),
    AtLeast(Number),
}

impl Constraint {
    pub fn check(&self, query: &Query, request: &Request) -> Result<(), QueryError> {
        let value = Number(Bound::Parameter(self.parameter)).get(request);
        let wanted = match self.requirement {
            Requirement::Allowed(allowed) if !allowed.admits(value) => allowed.wanted().to_owned(),
            Requirement::AtMost(other) if value > other.get(request) => {
                format!("at most {}", other.get(request))
            }
            Requirement::AtLeast(other) if value < other.get(request) => {
                format!("at least {}", other.get(request))
            }
            _ => return Ok(()),
        };
        let name = query.parameters[self.parameter.index()].name.get().clone();
        Err(QueryError::BadParameter {
            name,
            value,
            line: self.span.line() as u32,
            wanted,
        })
    }

    pub fn check_defaults(&self, query: &Query, defaults: &Request, diagnostics: &mut Diagnostics) {
        let slot = &query.parameters[self.parameter.index()];
        if let (Some(_), Err(error)) = (slot.default, self.check(query, defaults)) {
            diagnostics.error(slot.name.span(), error.to_string());
        }
    }
}
