use crate::rig::{Rig, assert_near};
use foeman_core::{Actor, Seconds};
use foeman_perception::{Perceiver, Scan, Sense, SenseRegistry, Senses, Signal};
use schemars::JsonSchema;
use serde::Deserialize;

/// Smells the bleeding.
#[derive(Deserialize, JsonSchema)]
struct Smell {
    /// In metres. One letter away from a field that every sense has.
    height: f32,
}

impl Sense for Smell {
    fn scan(&self) -> Option<Scan> {
        Some(Scan::new(self.height, Seconds::new(1.0)))
    }

    fn detect(&self, _: &mut Perceiver<'_>, source: &Actor, _: bool) -> Option<f32> {
        source.attribute(&"blood".into())
    }
}

fn registry() -> SenseRegistry {
    let mut registry = SenseRegistry::default();
    registry.add::<Smell>("game.smell").unwrap();
    registry
}

fn hound() -> Rig {
    let text = "senses: { game.smell: { height: 30, weight: 4 } }";
    Rig::with(Senses::from_text(text, &registry()).unwrap())
}

#[test]
fn a_games_own_sense_scans_and_gets_memory_weight_and_events() {
    let mut rig = hound();
    let (thief, _unhurt) = (rig.hostile(-25.0, 0.0), rig.hostile(1.0, 0.0));
    rig.actors
        .get_mut(thief)
        .unwrap()
        .set_attribute(&"blood".into(), 0.5)
        .unwrap();
    rig.tick();
    assert_near(rig.known(thief).relevance(), 2.0);
    assert!(rig.known(thief).is_sensed_now() && !rig.state().sees(thief));
    rig.put(thief, -31.0, 0.0);
    rig.run(1.0);
    assert_eq!(rig.story(), ["game.smell", "aware", "lost game.smell"]);
}

#[test]
fn a_games_own_sense_receives_signals() {
    let mut rig = hound();
    let thief = rig.hostile(90.0, 0.0);
    rig.tell(Signal::new("game.taste").with_source(thief));
    rig.tell(
        Signal::new("game.smell")
            .with_source(thief)
            .at([3.0, 0.0, 0.0])
            .with_magnitude(7.0),
    );
    let [smelt] = &rig.stimuli()[..] else {
        panic!()
    };
    assert_eq!(
        (smelt.position.x, smelt.strength, smelt.magnitude),
        (3.0, 1.0, 7.0)
    );
}

#[test]
fn a_games_own_sense_needs_a_prefix_and_appears_in_the_schema() {
    assert!(registry().add::<Smell>("smell").is_err());
    let smell = &registry().schema()["properties"]["game.smell"];
    assert_eq!(smell["description"], "Smells the bleeding.");
    assert!(smell["properties"]["height"].is_object() && smell["properties"]["memory"].is_object());
}
