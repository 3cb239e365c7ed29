//! What a game can show of one agent in its own view.

use crate::host::*;
use foeman::debug::{Shape, Sketch};
use foeman::{Value, Vec3};

const RING: &str = "
---
query: ring
generate: { circle: { around: self, radius: 4, points: 8 } }
tests:
  - distance: { to: [10, 0, 0] }
    keep: { max: 10 }
    score: inverse";

fn scout() -> (Host, foeman::ActorId) {
    let root =
        "[query: { run: ring, into: spot }, set: { alert: true }, { name: watch, do: idle }]";
    let mut host = Host::new(&(orc("", "spot: point, alert: bool", root) + RING));
    let id = host.enemy("orc", 0.0, 0.0);
    (host, id)
}

#[test]
fn the_debug_agent_has_a_story_keys_and_its_last_query() {
    let (mut host, id) = scout();
    assert_eq!(host.world.why(), None);
    host.world.set_debug_agent(id).unwrap();
    host.run(0.5);

    let why = host.world.why().unwrap();
    for part in [
        "enemy at 0.50 s",
        "watch",
        "alert = true",
        "picked (4.00, 0.00, 0.00)",
    ] {
        assert!(why.contains(part), "`{part}` is not in:\n{why}");
    }
    let keys = host.world.keys(id).unwrap();
    assert_eq!(keys[0], ("spot".into(), host.key(id, "spot")));
    assert_eq!(keys[1], ("alert".into(), Value::Bool(true)));

    let mut sketch = Sketch::default();
    sketch.add_last_query(&host.world);
    let shapes = || sketch.drawings().iter().map(|drawing| &drawing.shape);
    // Three of the eight points are near enough, and a cross is two lines.
    assert_eq!(
        shapes()
            .filter(|shape| matches!(shape, Shape::Sector { .. }))
            .count(),
        3
    );
    assert_eq!(
        shapes()
            .filter(|shape| matches!(shape, Shape::Line { .. }))
            .count(),
        10
    );
    let is_pick = |shape: &Shape| matches!(shape, Shape::Label { position, .. } if *position == Vec3::X * 4.0);
    assert!(shapes().any(is_pick));

    host.world.set_debug_agent(None).unwrap();
    assert_eq!(host.world.why(), None);
}

#[test]
fn a_debug_agent_changes_no_event_and_must_be_an_agent() {
    let [mut plain, mut debugged] = [scout(), scout()];
    debugged.0.world.set_debug_agent(debugged.1).unwrap();
    plain.0.run(0.5);
    debugged.0.run(0.5);
    assert_eq!(plain.0.events, debugged.0.events);
    let player = debugged.0.player(1.0, 1.0);
    assert!(debugged.0.world.set_debug_agent(player).is_err());
    assert!(debugged.0.world.why().is_some());
}
