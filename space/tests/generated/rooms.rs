//! Whole buildings.

use crate::building::Building;
use crate::route::assert_agent_fits;
use crate::trial::{for_seeds, for_seeds_and};
use foeman_space::{BakeSettings, NavMeshDef};

#[test]
fn a_generated_building_has_room_for_its_agent() {
    for_seeds(30, |t| {
        let building = Building::random(t);
        assert_agent_fits(&building.shapes, &t.agent, &building.legs);
        for room in &building.rooms {
            let is_visited = building.legs.iter().any(|leg| leg[1] == room.centre);
            assert_eq!(is_visited, !room.is_sealed, "{}", room.centre);
        }
    });
}

#[test]
fn every_room_of_a_building_is_reachable_unless_it_is_sealed() {
    // In this one a flight runs right beside the floor that it starts from.
    for_seeds_and(200, &[274], |t| {
        let building = Building::random(t);
        let site = t.bake(&building.shapes);
        for room in &building.rooms {
            let is_reached = site.joins(building.yard, room.centre);
            assert_eq!(is_reached, !room.is_sealed, "the room at {}", room.centre);
        }
    });
}

#[test]
fn a_bake_is_the_same_on_any_number_of_threads() {
    for_seeds(4, |t| {
        let geometry = Building::random(t).shapes.placed(&t.frame);
        let [one, others @ ..] = [1, 2, 7].map(|threads| {
            let settings = BakeSettings::default()
                .with_tile_cells(48)
                .with_threads(threads);
            NavMeshDef::bake_with(&geometry, &t.agent, &[], &settings, &mut |_| {}).unwrap()
        });
        assert!(others.iter().all(|other| *other == one));
    });
}
