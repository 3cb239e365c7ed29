mod area;
mod crosses_line_of_fire;
mod directness;
mod distance;
mod dot;
mod in_volume;
mod line_of_sight;
mod overlap;
mod path_cost;
mod path_exists;
mod path_length;
mod random;
mod reach_before;
mod straight_walk;
mod tags;
mod vital;
mod walk;
mod wall_distance;

pub fn register(registry: &mut crate::QueryRegistry) {
    registry.add_standard_test::<area::AreaDef>("area");
    registry
        .add_standard_test::<crosses_line_of_fire::CrossesLineOfFireDef>("crosses_line_of_fire");
    registry.add_standard_test::<directness::DirectnessDef>("directness");
    registry.add_standard_test::<distance::DistanceDef>("distance");
    registry.add_standard_test::<dot::DotDef>("dot");
    registry.add_standard_test::<in_volume::InVolumeDef>("in_volume");
    registry.add_standard_test::<line_of_sight::LineOfSightDef>("line_of_sight");
    registry.add_standard_test::<overlap::OverlapDef>("overlap");
    registry.add_standard_test::<path_cost::PathCostDef>("path_cost");
    registry.add_standard_test::<path_exists::PathExistsDef>("path_exists");
    registry.add_standard_test::<path_length::PathLengthDef>("path_length");
    registry.add_standard_test::<random::RandomDef>("random");
    registry.add_standard_test::<reach_before::ReachBeforeDef>("reach_before");
    registry.add_standard_test::<straight_walk::StraightWalkDef>("straight_walk");
    registry.add_standard_test::<tags::TagsDef>("tags");
    registry.add_standard_test::<vital::VitalDef>("vital");
    registry.add_standard_test::<wall_distance::WallDistanceDef>("wall_distance");
}
