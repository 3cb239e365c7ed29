use super::field::{Field, rules_with_roles};
use foeman_combat::{EvaluateRoles, TargetingEvent};
use foeman_core::{ActorId, Attitude, Damage, Rng, Seconds, Tag, Team};
use foeman_perception::SenseInput;
use std::collections::BTreeMap;

const ROLES: &str = "[
  { tag: attacker, limit: 2, min_hold: 0.3, scorers: [{ distance: { max: 40 } }] },
  { tag: flanker, limit: 1, min_hold: 0 } ]";

/// What a listener who follows the events believes.
#[derive(Default)]
struct Listener(BTreeMap<ActorId, (Option<ActorId>, Option<Tag>)>);

impl Listener {
    fn follow(&mut self, event: &TargetingEvent) {
        match event.clone() {
            TargetingEvent::TargetChanged {
                agent, old, new, ..
            } => {
                assert_eq!(
                    self.0.insert(agent, (new, None)).unwrap_or_default(),
                    (old, None)
                );
                assert_ne!(old, new);
            }
            TargetingEvent::RoleChanged {
                agent,
                target,
                old,
                new,
                ..
            } => {
                assert_eq!(
                    self.0.insert(agent, (Some(target), new)),
                    Some((Some(target), old))
                );
            }
            _ => {}
        }
    }
}

fn check(field: &Field, listener: &Listener) {
    let targeting = &field.targeting;
    for (&agent, (target, role)) in &listener.0 {
        assert_eq!(
            (targeting.target_of(agent), targeting.role_of(agent)),
            (*target, role.as_ref())
        );
        if let Some(target) = *target {
            let [own, other] = [agent, target].map(|id| field.actors.living(id).unwrap());
            assert!(agent != target && own.attitude(other) != Attitude::Friendly);
            assert!(targeting.combatants(target).contains(&agent));
        }
    }
    let fighting = listener.0.values().filter(|(target, _)| target.is_some());
    assert_eq!(field.loads().iter().sum::<usize>(), fighting.count());
    for target in targeting.targets() {
        let all = targeting.combatants(target).len();
        let counts = ["attacker", "flanker"].map(|role| targeting.role_count(target, &role.into()));
        assert_eq!(counts, [all.min(2), all.saturating_sub(2).min(1)]);
    }
}

fn chaos(seed: u64, is_restored_each_tick: bool) -> Vec<TargetingEvent> {
    let kinds = [
        "closest",
        "balanced",
        "random",
        "threat",
        "first, aware_only: true",
    ];
    let kinds = kinds.map(|kind| rules_with_roles(&format!("{{ selector: {kind} }}"), ROLES));
    let (mut field, mut rng) = (Field::new(), Rng::new(seed));
    field.targeting.set_cycle(Seconds::new(1.0));
    field.targeting.set_refresh_targets(seed.is_multiple_of(2));
    let mut everyone = [(); 16].map(|()| field.target("man", 0.0));
    let (mut listener, mut history) = (Listener::default(), Vec::new());
    for _ in 0..200 {
        for _ in 0..3 {
            let slot = rng.below(16);
            let (one, source) = (everyone[slot], everyone[rng.below(16)]);
            let team = Team::new([0, 1, 2, 255][rng.below(4)]);
            let duration = Seconds::new(0.5);
            match rng.below(16) {
                0..3 => {
                    field.despawn(one);
                    everyone[slot] = field.agent_with_senses(&kinds[rng.below(5)]);
                }
                3 => field.kill(one),
                4 => field.set_team(one, team),
                5 | 6 => _ = field.assign().register(one, rng.chance(0.5)),
                7 => _ = field.assign().unregister(one),
                8 => _ = field.assign().transfer(one, source, EvaluateRoles::Now),
                9 => _ = field.assign().assign_all(one),
                10 => field.assign().spread(),
                11 => _ = field.assign().reselect(one),
                12 => field.tell(one, SenseInput::Taunt { source, duration }),
                13 => field.tell(one, Damage::new(rng.unit()).with_source(source)),
                14 => field.targeting.rules_changed(),
                _ => field.put(one, rng.range(-20.0, 20.0)),
            }
        }
        if is_restored_each_tick {
            let saved = postcard::to_stdvec(&field.targeting).unwrap();
            field.targeting = postcard::from_bytes(&saved).unwrap();
        }
        field.tick();
        field.events.iter().for_each(|event| listener.follow(event));
        history.append(&mut field.events);
        check(&field, &listener);
    }
    history
}

#[test]
fn through_any_changes_no_friend_is_a_target_roles_are_full_and_events_tell_the_truth() {
    for seed in 0..20 {
        assert!(chaos(seed, false).len() > 300);
    }
}

#[test]
fn targeting_that_is_saved_and_restored_carries_on_the_same() {
    for seed in 0..4 {
        assert_eq!(chaos(seed, true), chaos(seed, false));
    }
}
