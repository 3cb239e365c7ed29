//! Trees with no world: a turret's logic over the game's own struct.
//! `cargo run -p foeman-bt --example trees_alone`

use foeman_bt::{Host, NodeRegistry, NodeType, Status, TreeState, Trees};
use foeman_core::{GameTime, Rng};

const TREE: &str = "
version: 1
tree: turret
blackboard:
  intruder: { type: bool, default: false }
root:
  selector:
    - when: intruder
      selector:
        - sequence: [game.fire, wait: 0.5]
        - sequence: [wait: 2, game.reload]
    - idle
";

/// What the turret's nodes can reach.
#[derive(Default)]
struct Turret {
    rounds: u32,
    shots: u32,
}

impl Host for Turret {
    type Context<'a> = Self;
    type Assets = ();
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let fire = NodeType::<Turret>::task_fn("Fires a round. Fails with none left.", |cx| {
        if cx.host.rounds == 0 {
            return Status::Failure;
        }
        (cx.host.rounds, cx.host.shots) = (cx.host.rounds - 1, cx.host.shots + 1);
        println!("{}: bang", cx.now());
        Status::Success
    });
    let reload = NodeType::<Turret>::task_fn("Fills the magazine.", |cx| {
        cx.host.rounds = 3;
        Status::Success
    });
    let mut registry = NodeRegistry::new();
    registry.add("game.fire", fire)?;
    registry.add("game.reload", reload)?;
    let trees = Trees::from_text(TREE, &registry, &())?;

    let mut mind = TreeState::new(trees.get("turret").ok_or("no such tree")?, Rng::new(1));
    let mut turret = Turret::default();
    for frame in 0..120 {
        let now = f64::from(frame) / 10.0;
        mind.blackboard_mut()
            .set("intruder", (1.0..9.0).contains(&now))?;
        mind.tick(&mut turret, GameTime::new(now));
    }
    assert_eq!(turret.shots, 6);
    Ok(())
}
