mod filling;
mod forcing;
mod hysteresis;

use crate::targeting::field::{Field, rules_with_roles};
use foeman_core::ActorId;

/// An agent's fitness as an attacker is its `rage`, in hundredths.
const PACK: &str = "[
  { tag: waiter, priority: -1 },
  { tag: flanker, limit: 1 },
  { tag: attacker, limit: 1, priority: 5,
    scorers: [{ attribute: { name: rage, min: 0, optimal_min: 100, optimal_max: 100, max: 100 } }] } ]";

/// Agents `a`, `b`, `c` and so on with this much rage, each a metre farther from one hero.
fn pack<const N: usize>(roles: &str, rages: [f32; N]) -> (Field, ActorId, [ActorId; N]) {
    let mut field = Field::new();
    let (hero, rules) = (field.target("hero", 0.0), rules_with_roles("", roles));
    let agents = std::array::from_fn(|index| {
        let agent = field.agent(&"abcdef"[index..=index], 1.0 + index as f32, &rules);
        enrage(&mut field, agent, rages[index]);
        agent
    });
    field.tick();
    field.story();
    (field, hero, agents)
}

fn enrage(field: &mut Field, agent: ActorId, rage: f32) {
    let actor = field.actors.get_mut(agent).unwrap();
    actor.set_attribute(&"rage".into(), rage).unwrap();
}

fn roles<const N: usize>(field: &Field, agents: [ActorId; N]) -> [&str; N] {
    agents.map(|agent| {
        field
            .targeting
            .role_of(agent)
            .map_or("-", |role| role.as_str())
    })
}
