//! Noticing things, light, and doors.

use crate::support::{holds, orc, records};

#[test]
fn a_thing_is_noticed_once_for_each_group_and_again_when_it_has_changed() {
    let scene = "seconds: 8
things: [{ name: chest, at: [6, 0, 0], tags: state.open }, { name: behind, at: [-6, 0, 0], tags: state.open }]
actors:
  - { name: red, count: 3, archetype: orc, group: red, at: { around: [0, 0, 0], radius: 1 } }
  - { name: blue, archetype: orc, group: blue, at: [0, 0, 2] }
  - { name: victim, team: 1, at: [8, 0, 1] }
script:
  - { at: 2, do: { remove_tag: { who: chest, tag: state.open } } }
  - { at: 3, do: { add_tag: { who: chest, tag: state.open } } }
  - { at: 5, do: { kill: victim } }
expect: [never: { event: sensed }, never: { event: noticed, thing: behind }]";
    let senses = "senses: { sight: { notices: [thing.body, state.open] } }";
    let arena = holds(&(scene.to_owned() + &orc(senses, "", "idle")));
    let found = records(&arena, "noticed")
        .map(|it| (it.time() as u32, it.field("thing").as_str().unwrap()));
    assert_eq!(
        found.collect::<Vec<_>>(),
        [(0, "chest"), (3, "chest"), (5, "victim")]
            .map(|it| [it; 2])
            .concat()
    );
}

#[test]
fn light_by_area_and_by_report_scales_how_fast_awareness_builds() {
    let seconds_until_aware = |z: f32, light: f32| {
        let scene = format!(
            "seconds: 12
level: {{ tiles: {{ size: 10, origin: [-10, 0, -10], legend: {{ s: shadow }}, rows: ['..', 'ss'] }} }}
actors: [{{ name: orc, archetype: orc, at: [0, 0, 0] }}, {{ name: thief, at: [5, 0, {z}], attributes: {{ light: {light} }} }}]"
        );
        let senses = "senses: { sight: { awareness: 1, far_strength: 1, interval: 0, visibility: { areas: { shadow: 0.25 }, attributes: light } } }";
        let arena = holds(&(scene + &orc(senses, "", "idle")));
        let mut changes = records(&arena, "awareness_changed");
        changes
            .find(|it| it.field("new") == "aware")
            .map(|it| it.time().round())
    };
    let times = [
        (-2.0, 1.0),
        (2.0, 1.0),
        (-2.0, 0.5),
        (2.0, 0.5),
        (-2.0, 0.0),
    ]
    .map(|(z, light)| seconds_until_aware(z, light));
    assert_eq!(times, [Some(1.0), Some(4.0), Some(2.0), Some(8.0), None]);
}

#[test]
fn a_closed_door_blocks_sight() {
    let scene = "seconds: 6
level: { tiles: { size: 2, legend: { D: gate }, rows: ['..D..'] } }
things: [{ name: gate, at: [5, 0, 1], door: { half_size: [0.1, 1.2, 1] } }]
actors: [{ name: orc, archetype: orc, at: [1, 0, 1] }, { name: thief, at: [9, 0, 1], plan: [wait: 2, do: { open: gate }, wait: 2, do: { close: gate }] }]
expect:
  - { never: { event: [sensed, noticed] }, by: 2 }
  - { happens: { event: noticed, thing: gate, tag: door.open }, by: 2.5 }
  - { happens: { event: sensed, source: thief }, by: 2.5 }
  - { happens: { event: lost, source: thief }, after: 4, by: 4.5 }";
    holds(&(scene.to_owned() + &orc("senses: { sight: { notices: door.open } }", "", "idle")));
}
