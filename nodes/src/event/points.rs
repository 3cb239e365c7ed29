//! Finding the positions in events and values, to put them into the host's frame.
#![deny(clippy::wildcard_enum_match_arm)]

use foeman_bt::Value;
use foeman_combat::{LossReason, SetKind};
use foeman_core::{ActorId, EndReason, Name, Route, Seconds, Tag, Vec3};
use foeman_perception::AwarenessLevel;

/// A key's value with every position in it converted.
pub fn map_points(value: &Value, convert: impl Fn(Vec3) -> Vec3) -> Value {
    let all = |points: &[Vec3]| points.iter().copied().map(&convert).collect::<Vec<_>>();
    match value {
        Value::Point(point) => Value::Point(convert(*point)),
        Value::Points(points) => Value::Points(all(points).into()),
        Value::Route(route) => {
            let mut stops = route.stops().to_vec();
            stops
                .iter_mut()
                .for_each(|stop| stop.look = stop.look.map(&convert));
            Route::new(all(route.points()), route.mode(), route.is_spline())
                .and_then(|route| route.with_stops(stops))
                .map_or(Value::Unset, Value::Route)
        }
        Value::Unset
        | Value::Bool(_)
        | Value::Int(_)
        | Value::Float(_)
        | Value::Name(_)
        | Value::Actor(_)
        | Value::Tag(_)
        | Value::Actors(_)
        | _ => value.clone(),
    }
}

/// The type of an event's field. Every `Vec3` in an event is a position.
pub(super) trait HasPoints {
    fn convert_points(&mut self, _convert: &dyn Fn(Vec3) -> Vec3) {}
}

impl HasPoints for Vec3 {
    fn convert_points(&mut self, convert: &dyn Fn(Vec3) -> Vec3) {
        *self = convert(*self);
    }
}

impl HasPoints for Value {
    fn convert_points(&mut self, convert: &dyn Fn(Vec3) -> Vec3) {
        *self = map_points(self, convert);
    }
}

impl<T: HasPoints> HasPoints for Option<T> {
    fn convert_points(&mut self, convert: &dyn Fn(Vec3) -> Vec3) {
        self.iter_mut().for_each(|it| it.convert_points(convert));
    }
}

macro_rules! without_points {
    ($($type:ty),*) => { $(impl HasPoints for $type {})* };
}

without_points!(
    bool,
    u32,
    f32,
    String,
    Name,
    Tag,
    Seconds,
    ActorId,
    Vec<ActorId>
);
without_points!(AwarenessLevel, EndReason, LossReason, SetKind);
