use super::field::{Field, compile};
use foeman_combat::{Selection, Selector, SelectorRegistry};
use foeman_core::{ActorId, Team};
use schemars::JsonSchema;
use serde::Deserialize;

/// Takes the first target in reach that nobody else fights, and gives up after a loss.
#[derive(Deserialize, JsonSchema)]
struct Duellist {
    reach: f32,
}

impl Selector for Duellist {
    fn select(&self, selection: &mut Selection<'_>) -> Option<ActorId> {
        let mut alone = selection.candidates().filter(|it| it.combatants == 0);
        let fresh = alone.find(|it| it.distance_squared <= self.reach * self.reach);
        let fresh = fresh.filter(|_| !selection.follows_loss());
        selection.current().or(fresh.map(|it| it.target))
    }
}

/// Answers whoever is called `mate`.
#[derive(Deserialize, JsonSchema)]
struct Traitor {}

impl Selector for Traitor {
    fn select(&self, selection: &mut Selection<'_>) -> Option<ActorId> {
        selection.actors().named("mate")
    }
}

fn registry() -> SelectorRegistry {
    let mut registry = SelectorRegistry::default();
    registry.add::<Duellist>("game.duellist").unwrap();
    registry.add::<Traitor>("game.traitor").unwrap();
    registry
}

#[test]
fn a_games_selector_sees_counts_distances_the_current_target_and_the_loss() {
    let rules = compile(
        "selector: { game.duellist: { reach: 5 } }",
        None,
        &registry(),
    )
    .unwrap();
    let mut field = Field::new();
    let [_far, a, b] = [6.0, 5.0, 4.0].map(|x| field.target("hero", x));
    let agents = [(); 3].map(|()| field.agent("orc", 0.0, &rules));
    field.tick();
    assert_eq!(
        agents.map(|it| field.target_of(it)),
        [Some(a), Some(b), None]
    );

    field.put(b, 50.0);
    assert_eq!(field.assign().reselect(agents[1]), Ok(Some(b)));
    let spare = field.actor("spare", Team::PLAYERS, 1.0);
    field.assign().register(spare, false).unwrap();
    field.kill(a);
    field.tick();
    assert_eq!(field.target_of(agents[0]), None);
    assert_eq!(field.assign().reselect(agents[0]), Ok(Some(spare)));
}

#[test]
fn an_answer_that_is_no_candidate_counts_as_nobody() {
    let mut field = Field::new();
    field.target("hero", 1.0);
    let mate = field.actor("mate", Team::ENEMIES, 0.0);
    field.assign().register(mate, true).unwrap();
    let agent = field.agent(
        "orc",
        0.0,
        &compile("selector: game.traitor", None, &registry()).unwrap(),
    );
    field.tick();
    assert_eq!(field.target_of(agent), None);
}
