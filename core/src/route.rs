use crate::load::MapOr;
use crate::math::is_sane;
use foeman_store::{Fault, Stored, form, stored_enum};
use glam::Vec3;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, de};
use std::borrow::Cow;
use std::sync::Arc;

/// How many straight pieces stand for the spline between two points.
const SPLINE_PIECES: usize = 6;

/// What a patrol does at the last point of its route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RouteMode {
    /// Go on to the first point.
    #[default]
    Loop,
    /// Walk the route backwards, then forwards again.
    BackAndForth,
}

stored_enum!(RouteMode as RouteMode { Loop, BackAndForth });

/// Points to patrol along. Cloning shares them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Route(Arc<RouteDef>);

impl Stored for Route {
    type Form = form::Route;

    fn to_form(&self) -> Self::Form {
        let RouteDef {
            points,
            mode,
            spline,
        } = &*self.0;
        form::Route {
            points: points.to_form(),
            mode: mode.to_form(),
            spline: *spline,
        }
    }

    fn from_form(form: Self::Form) -> Result<Self, Fault> {
        Self::new(
            Stored::from_form(form.points)?,
            Stored::from_form(form.mode)?,
            form.spline,
        )
        .map_err(Fault::damaged)
    }
}

/// Why points make no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RouteError {
    /// There is no point.
    #[error("a route needs at least one point")]
    Empty,
    /// The point at this index is NaN or out of range.
    #[error("point {0} of the route is not a usable position")]
    BadPoint(usize),
}

/// A patrol route.
#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
struct RouteDef {
    /// The points, in order.
    #[schemars(with = "Vec<[f32; 3]>")]
    points: Vec<Vec3>,
    /// What happens at the last point.
    #[serde(default)]
    mode: RouteMode,
    /// Walk a smooth curve through the points instead of straight lines.
    #[serde(default)]
    spline: bool,
}

impl Route {
    /// A route through `points`, straight or along a spline.
    pub fn new(points: Vec<Vec3>, mode: RouteMode, spline: bool) -> Result<Self, RouteError> {
        if points.is_empty() {
            return Err(RouteError::Empty);
        }
        if let Some(index) = points.iter().position(|point| !is_sane(*point)) {
            return Err(RouteError::BadPoint(index));
        }
        let route = RouteDef {
            points,
            mode,
            spline,
        };
        Ok(Self(Arc::new(route)))
    }

    /// The points as authored.
    pub fn points(&self) -> &[Vec3] {
        &self.0.points
    }

    /// What happens at the last point.
    pub fn mode(&self) -> RouteMode {
        self.0.mode
    }

    /// Whether the route curves through its points.
    pub fn is_spline(&self) -> bool {
        self.0.spline
    }

    /// How many steps make one round, after which [`Route::step`] repeats itself.
    pub fn steps_per_round(&self) -> usize {
        match self.0.mode {
            RouteMode::Loop => self.0.points.len() * self.pieces(),
            RouteMode::BackAndForth => (2 * (self.0.points.len() - 1) * self.pieces()).max(1),
        }
    }

    /// Where a patrol heads on this step, and whether that is an authored point.
    pub fn step(&self, step: usize) -> (Vec3, bool) {
        let round = self.steps_per_round();
        let step = match (self.0.mode, step % round) {
            (RouteMode::BackAndForth, step) if step > round / 2 => round - step,
            (_, step) => step,
        };
        let (from, piece) = ((step / self.pieces()) as isize, step % self.pieces());
        if piece == 0 {
            return (self.point(from), true);
        }
        let [a, b, c, d] = [-1, 0, 1, 2].map(|offset| self.point(from + offset));
        let t = piece as f32 / SPLINE_PIECES as f32;
        // Catmull-Rom, which passes through every authored point.
        let cubic = (3.0 * (b - c) + d - a) * t + (2.0 * a - 5.0 * b + 4.0 * c - d);
        (b + 0.5 * t * (cubic * t + (c - a)), false)
    }

    fn pieces(&self) -> usize {
        if self.0.spline { SPLINE_PIECES } else { 1 }
    }

    fn point(&self, index: isize) -> Vec3 {
        let count = self.0.points.len() as isize;
        self.0.points[match self.0.mode {
            RouteMode::Loop => index.rem_euclid(count),
            RouteMode::BackAndForth => index.clamp(0, count - 1),
        } as usize]
    }
}

impl<'de> Deserialize<'de> for Route {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = if deserializer.is_human_readable() {
            MapOr::<RouteDef, Vec<Vec3>>::deserialize(deserializer)?
        } else {
            MapOr::Map(RouteDef::deserialize(deserializer)?)
        };
        match written {
            MapOr::Map(route) => Self::new(route.points, route.mode, route.spline),
            MapOr::Other(points) => Self::new(points, RouteMode::Loop, false),
        }
        .map_err(de::Error::custom)
    }
}

impl JsonSchema for Route {
    fn schema_name() -> Cow<'static, str> {
        "Route".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        MapOr::<RouteDef, Vec<[f32; 3]>>::json_schema(generator)
    }
}
