use super::field::{Field, rules, rules_with_roles};
use foeman_combat::{AssignError, EvaluateRoles};
use foeman_core::{ActorId, Team};

fn two_heroes_and_an_orc() -> (Field, [ActorId; 3]) {
    let mut field = Field::new();
    let (a, b) = (field.target("a", 0.0), field.target("b", 0.0));
    let orc = field.agent("orc", 0.0, &rules_with_roles("", "[{ tag: brute }]"));
    field.tick();
    field.story();
    (field, [a, b, orc])
}

#[test]
fn assigning_and_transferring_evaluate_roles_now_or_leave_that_to_the_cycle() {
    for by_transfer in [false, true] {
        let (mut field, [a, b, orc]) = two_heroes_and_an_orc();
        let send = |field: &mut Field, from, to, roles| match by_transfer {
            true => assert_eq!(field.assign().transfer(from, to, roles), Ok(1)),
            false => field.assign().assign(orc, to, roles).unwrap(),
        };
        send(&mut field, a, b, EvaluateRoles::Now);
        assert_eq!(field.story(), ["orc is -", "orc fights b", "orc is brute"]);
        send(&mut field, b, a, EvaluateRoles::Later);
        field.run_until(7.9);
        assert_eq!(field.story(), ["orc is -", "orc fights a"]);
        field.tick();
        assert_eq!(field.story(), ["orc is brute"]);
    }
}

#[test]
fn a_call_that_makes_no_sense_is_refused_and_changes_nothing() {
    let (mut field, [a, b, orc]) = two_heroes_and_an_orc();
    let bystander = field.actor("bystander", Team::PLAYERS, 0.0);
    field.assign().register(orc, false).unwrap();
    field.kill(b);
    field.story();
    for (agent, target, error) in [
        (orc, b, AssignError::NotAlive(b)),
        (orc, bystander, AssignError::NotATarget(bystander)),
        (orc, orc, AssignError::OwnTarget(orc)),
        (bystander, a, AssignError::NotAnAgent(bystander)),
    ] {
        assert_eq!(
            field.assign().assign(agent, target, EvaluateRoles::Now),
            Err(error)
        );
    }
    assert!(field.assign().transfer(a, b, EvaluateRoles::Now).is_err());
    assert!(field.assign().assign_all(b).is_err());
    assert!(field.story().is_empty());
}

#[test]
fn selecting_from_a_list_assigns_nothing_and_skips_friends() {
    let (mut field, [a, b, orc]) = two_heroes_and_an_orc();
    let (mate, door) = (
        field.actor("mate", Team::ENEMIES, 0.0),
        field.actor("door", Team::NONE, 0.0),
    );
    assert_eq!(
        field.assign().select_among(orc, &[orc, mate, b, a]),
        Some(b)
    );
    assert_eq!(field.assign().select_among(orc, &[door, a]), Some(door));
    assert_eq!(field.assign().select_among(orc, &[mate]), None);
    assert!(field.story().is_empty());
}

#[test]
fn an_unassigned_agent_stays_so_until_its_selector_runs() {
    let (mut field, [a, _, orc]) = two_heroes_and_an_orc();
    field.assign().unassign(orc).unwrap();
    field.target("c", 0.0);
    field.run_until(9.0);
    assert_eq!(field.target_of(orc), None);
    assert_eq!(field.assign().reselect(orc), Ok(Some(a)));
}

#[test]
fn spreading_ignores_selectors_and_moves_as_few_as_it_can() {
    let mut field = Field::new();
    ["a", "b", "c"]
        .into_iter()
        .for_each(|name| _ = field.target(name, 0.0));
    (0..10).for_each(|_| _ = field.agent("orc", 0.0, &rules("selector: first")));
    field.tick();
    field.story();
    field.assign().spread();
    assert_eq!((field.loads(), field.story().len()), (vec![4, 3, 3], 6));
}

#[test]
fn no_bulk_call_gives_an_agent_itself_or_a_friend_but_a_direct_one_may_give_a_friend() {
    let (mut field, [a, b, orc]) = two_heroes_and_an_orc();
    let wolf = field.actor("wolf", Team::new(2), 0.0);
    let imp = field.agent("imp", 0.0, &rules(""));
    field.enlist(wolf, &rules(""));
    field.assign().register(orc, false).unwrap();
    field.tick();
    let targets = |field: &Field| [orc, imp, wolf].map(|it| field.target_of(it).unwrap());

    assert_eq!(field.assign().transfer(a, orc, EvaluateRoles::Now), Ok(1));
    assert_eq!(targets(&field), [a, a, orc]);
    assert_eq!(field.assign().assign_all(b), Ok(3));
    assert_eq!(field.assign().assign_all(orc), Ok(1));
    assert_eq!(targets(&field), [b, b, orc]);
    field.assign().assign_all(b).unwrap();
    field.assign().spread();
    assert_eq!(targets(&field), [a, b, orc]);

    field.assign().assign(imp, orc, EvaluateRoles::Now).unwrap();
    field.targeting.actor_changed(orc);
    field.tick();
    assert_eq!(field.target_of(imp), Some(orc));
}

#[test]
fn a_boss_takes_and_replaces_a_target_but_sits_out_redistribution() {
    let mut field = Field::new();
    let (first, second) = (field.target("first", 1.0), field.target("second", 9.0));
    let boss = field.agent(
        "boss",
        0.0,
        &rules("{ selector: closest, ignore_redistribution: true }"),
    );
    let minion = field.agent("minion", 0.0, &rules("selector: closest"));
    field.tick();
    field.assign().spread();
    assert_eq!(
        [boss, minion].map(|it| field.target_of(it)),
        [Some(first), Some(second)]
    );
    field.put(first, 20.0);
    field.assign().reselect_all();
    field.targeting.set_refresh_targets(true);
    field.run_until(9.0);
    assert_eq!(field.target_of(boss), Some(first));
    field.kill(first);
    field.tick();
    assert_eq!(field.target_of(boss), Some(second));
}
