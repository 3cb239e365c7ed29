mod actors;
mod circle;
mod cone;
mod cover;
mod current_location;
mod donut;
mod grid;
mod pathing_grid;
mod perceived;
mod points;
mod random;
mod spots;

pub fn register(registry: &mut crate::QueryRegistry) {
    registry.add_standard_generator::<actors::ActorsDef>("actors");
    registry.add_standard_generator::<circle::CircleDef>("circle");
    registry.add_standard_generator::<cone::ConeDef>("cone");
    registry.add_standard_generator::<cover::CoverDef>("cover");
    registry.add_standard_generator::<current_location::CurrentLocationDef>("current_location");
    registry.add_standard_generator::<donut::DonutDef>("donut");
    registry.add_standard_generator::<grid::GridDef>("grid");
    registry.add_standard_generator::<pathing_grid::PathingGridDef>("pathing_grid");
    registry.add_standard_generator::<perceived::PerceivedDef>("perceived");
    registry.add_standard_generator::<points::PointsDef>("points");
    registry.add_standard_generator::<random::RandomDef>("random");
    registry.add_standard_generator::<spots::SpotsDef>("spots");
}

/// How many whole steps fit in a length, forgiving the rounding of numbers such as 0.1.
fn steps_in(length: f32, step: f32) -> f64 {
    (f64::from(length) / f64::from(step) * (1.0 + 1e-6)).floor()
}
