use super::field::{Field, rules, rules_with_roles};
use foeman_core::{Actor, ActorId, Rng, Team, Vec3};

#[test]
fn closest_agrees_with_a_look_at_every_target_however_they_lie() {
    for (seed, target_spread, agent_spread) in
        [(1, 20, 20), (2, 300, 300), (3, 10, 2000), (4, 3, 3)]
    {
        let (mut field, mut rng) = (Field::new(), Rng::new(seed));
        // Whole metres, so that there are ties.
        let mut spawn = |field: &mut Field, spread: usize| {
            let [x, y, z] = [2 * spread, 3, 2 * spread].map(|width| rng.below(width) as f32);
            let team = Team::new([0, 1, 2, 255][rng.below(4)]);
            let place = Vec3::new(x - spread as f32, y, z - spread as f32);
            field
                .actors
                .insert(Actor::new("man").with_team(team).at(place))
                .unwrap()
        };
        let targets: Vec<_> = (0..200).map(|_| spawn(&mut field, target_spread)).collect();
        let mut agents: Vec<_> = (0..300).map(|_| spawn(&mut field, agent_spread)).collect();
        agents.extend(&targets[..30]);
        let closest = rules("selector: closest");
        agents
            .iter()
            .for_each(|agent| field.enlist(*agent, &closest));
        targets
            .iter()
            .rev()
            .for_each(|it| field.assign().register(*it, false).unwrap());
        field.tick();

        for agent in agents {
            let body = |id: ActorId| field.actors.get(id).unwrap();
            let is_opponent = |it: &ActorId| {
                *it != agent
                    && (body(*it).team() != body(agent).team() || body(agent).team() == Team::NONE)
            };
            let distance = |it: &ActorId| {
                body(*it)
                    .position()
                    .distance_squared(body(agent).position()) as u64
            };
            let expected = targets
                .iter()
                .rev()
                .copied()
                .filter(is_opponent)
                .min_by_key(distance);
            assert_eq!(field.target_of(agent), expected, "seed {seed}");
        }
    }
}

fn horde(section: &str) -> (Field, Vec<ActorId>) {
    let mut field = Field::new();
    let rules = rules_with_roles(section, "[{ tag: attacker, limit: 2 }]");
    (0..100).for_each(|place| _ = field.target("hero", place as f32));
    let agents = (0..5000).map(|_| field.agent("orc", 0.0, &rules)).collect();
    field.tick();
    field.minds.reads.set(0);
    (field, agents)
}

#[test]
fn a_tick_reads_only_the_agents_that_a_change_concerns() {
    let (mut field, agents) = horde("selector: balanced");
    field.run_until(7.0);
    assert_eq!(field.minds.reads.get(), 0);
    let attacker = agents
        .into_iter()
        .find(|it| field.targeting.role_of(*it).is_some());
    field.kill(attacker.unwrap());
    field.tick();
    assert!(
        (49..250).contains(&field.minds.reads.get()),
        "{:?}",
        field.minds.reads
    );
}

#[test]
fn a_crowd_that_is_aware_of_nobody_is_not_asked_about_each_new_target() {
    let (mut field, _) = horde("aware_only: true");
    field.target("late", 0.0);
    field.tick();
    assert_eq!(field.minds.reads.get(), 0);
}

#[test]
fn the_cycle_of_a_large_world_is_spread_over_ticks_and_reaches_everyone() {
    let (mut field, _) = horde("selector: closest");
    field.targeting.set_refresh_targets(true);
    field.put(field.targeting.first_target().unwrap(), 500.0);
    for (time, left) in [(7.9, 5000), (8.0, 3052), (8.1, 1004), (8.2, 0)] {
        field.run_until(time);
        assert_eq!(field.loads()[0], left);
    }
}
