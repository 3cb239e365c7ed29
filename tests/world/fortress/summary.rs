use foeman::{Field, SetKind, Value, World};
use std::fmt::Write;

/// All that a game can read of a world's state, as text that every release must write alike.
pub fn summary(world: &World) -> String {
    let mut text = String::new();
    macro_rules! line {
        ($($words:tt)*) => { writeln!(text, $($words)*).unwrap() };
    }
    line!("{} after {} ticks", world.now(), world.ticks());
    let level = world.level().unwrap();
    for (id, obstacle) in level.obstacles() {
        line!("{id} at {}", obstacle.centre);
    }
    level
        .closed()
        .iter()
        .for_each(|name| line!("closed {name}"));
    for (id, actor) in world.actors().iter() {
        let (position, facing) = (actor.position(), actor.facing());
        line!("{id} {} at {position} facing {facing}", actor.name());
        line!(
            "  velocity {}, alive {}",
            actor.velocity(),
            actor.is_alive()
        );
        actor.tags().iter().for_each(|tag| line!("  tag {tag}"));
        for (name, vital) in actor.vitals() {
            line!("  {name} {} of {}", vital.current, vital.max);
        }
        if let Some(claim) = world.claims().get(id) {
            line!("  claims {} m at {}", claim.radius, claim.point);
        }
        for (target, tag, cost) in world.tokens().held_by(id) {
            line!("  holds {cost} {tag} of {target}");
        }
        let Ok(mind) = world.mind(id) else { continue };
        let (view, perception) = (world.view(id).unwrap(), mind.perception());
        line!(
            "  {} {:?}, home {}",
            mind.archetype(),
            mind.status(),
            mind.home()
        );
        line!("  steers {}", world.steering(id).unwrap().velocity);
        line!("  staggered {}", mind.body().is_staggered());
        mind.group().iter().for_each(|name| line!("  group {name}"));
        view.target.iter().for_each(|id| line!("  target {id}"));
        view.fighter
            .role
            .iter()
            .for_each(|tag| line!("  role {tag}"));
        perception
            .taunter()
            .iter()
            .for_each(|id| line!("  taunter {id}"));
        if let Some((_, path, _)) = mind.body().walking() {
            line!("  walks to {}", path[path.len() - 1].position);
        }
        for (_, _, ability) in mind.body().running_abilities() {
            line!("  plays {}", ability.label());
        }
        for kind in [SetKind::Actions, SetKind::Reactions] {
            if let Some(id) = mind.fighter().and_then(|fighter| fighter.running(kind)) {
                line!("  runs {id}");
            }
        }
        for cooldown in &view.fighter.cooldowns {
            line!("  cools {} until {}", cooldown.id, cooldown.until);
        }
        for known in perception.all_known() {
            let (source, place) = (known.source(), known.last_position());
            line!(
                "  knows {source} at {place}, awareness {}",
                known.awareness()
            );
        }
        for row in perception.threat_table() {
            line!("  threat {} from {}", row.amount, row.source);
        }
        let Some(tree) = mind.tree() else { continue };
        for (key, info) in tree.blackboard().keys() {
            let value: &Value = tree.blackboard().read(key);
            let value = <Field as From<&Value>>::from(value);
            line!("  key {} = {}", info.name(), value.to_json(&|_| None));
        }
        for node in tree.active_nodes() {
            line!("  in {}", tree.tree().outline().node(node).unwrap().label());
        }
    }
    text
}
