use super::field::{Field, compile, node, rules};
use foeman_combat::{AssignError, EvaluateRoles, SelectorRegistry, TargetingSettings};
use foeman_core::load::Diagnostics;
use foeman_core::{Seconds, Team};

#[test]
fn targets_keep_their_order_of_registration() {
    let mut field = Field::new();
    let [a, b, c] = ["a", "b", "c"].map(|name| field.actor(name, Team::PLAYERS, 0.0));
    for target in [c, a, b, c] {
        field.assign().register(target, true).unwrap();
    }
    assert_eq!(
        field.story(),
        ["registered c", "registered a", "registered b"]
    );
    assert!(field.targeting.targets().eq([c, a, b]));
    assert!(field.assign().unregister(c) && !field.assign().unregister(c));
    assert_eq!(field.targeting.first_target(), Some(a));
    assert!(field.targeting.is_target(b) && !field.targeting.is_target(c));
}

#[test]
fn the_dead_cannot_be_registered() {
    let mut field = Field::new();
    let ghost = field.actor("ghost", Team::PLAYERS, 0.0);
    field.kill(ghost);
    assert_eq!(
        field.assign().register(ghost, true),
        Err(AssignError::NotAlive(ghost))
    );
}

#[test]
fn the_selector_is_the_archetypes_else_the_worlds_else_first() {
    let mut field = Field::new();
    let (early, near) = (field.target("early", 50.0), field.target("near", 1.0));
    let plain = field.agent("plain", 0.0, &rules(""));
    let stubborn = field.agent("stubborn", 0.0, &rules("selector: first"));
    field.tick();
    assert_eq!(field.target_of(plain), Some(early));

    let diagnostics = &mut Diagnostics::default();
    let def = node("{ selector: closest, cycle: 3, refresh_targets: true }")
        .read(diagnostics)
        .unwrap();
    field.settings =
        TargetingSettings::compile(&def, &SelectorRegistry::default(), diagnostics).unwrap();
    field.targeting.configure(&field.settings);
    assert_eq!(field.targeting.cycle(), Seconds::new(3.0));
    field.run_until(3.0);
    assert_eq!(
        [plain, stubborn].map(|it| field.target_of(it)),
        [Some(near), Some(early)]
    );
}

#[test]
fn balanced_fills_the_lightest_target_and_does_not_count_the_asker() {
    let mut field = Field::new();
    ["a", "b", "c"]
        .into_iter()
        .for_each(|name| _ = field.target(name, 0.0));
    (0..7).for_each(|_| _ = field.agent("orc", 0.0, &rules("selector: balanced")));
    field.tick();
    assert_eq!(field.loads(), [3, 2, 2]);
    field.story();
    field.assign().reselect_all();
    assert!(field.story().is_empty());
}

#[test]
fn balanced_keeps_its_target_unless_another_is_lighter_by_the_stickiness() {
    for (selector, loads) in [
        ("balanced", [3, 3]),
        ("{ balanced: { stickiness: 3 } }", [4, 2]),
    ] {
        let mut field = Field::new();
        field.target("a", 0.0);
        (0..6).for_each(|_| _ = field.agent("orc", 0.0, &rules(&format!("selector: {selector}"))));
        field.tick();
        field.target("b", 0.0);
        field.assign().reselect_all();
        assert_eq!(field.loads(), loads);
    }
}

#[test]
fn random_draws_each_candidate_equally_often_and_never_the_agent() {
    let mut field = Field::new();
    let agent = field.actor("stray", Team::NONE, 0.0);
    field.enlist(agent, &rules("selector: random"));
    let others = [0, 0, 1].map(|team| field.actor("other", Team::new(team), 0.0));
    for target in others.into_iter().chain([agent]) {
        field.assign().register(target, false).unwrap();
    }
    let draws: Vec<_> = (0..3000)
        .map(|_| field.assign().reselect(agent).unwrap())
        .collect();
    let counts = others.map(|other| draws.iter().filter(|it| **it == Some(other)).count());
    assert_eq!(counts.iter().sum::<usize>(), 3000);
    assert!(
        counts.iter().all(|count| (900..1100).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn three_registered_factions_fight_one_another_whatever_the_selector() {
    for selector in ["first", "closest", "balanced", "random", "threat"] {
        let mut field = Field::new();
        let everyone: Vec<_> = (0..12)
            .map(|n| field.actor("man", Team::new(n / 4), n.into()))
            .collect();
        for &man in &everyone {
            field.enlist(man, &rules(&format!("selector: {selector}")));
            field.assign().register(man, true).unwrap();
        }
        field.tick();
        let team = |id| field.actors.get(id).unwrap().team();
        for man in everyone {
            assert_ne!(team(field.target_of(man).unwrap()), team(man), "{selector}");
        }
    }
}

#[test]
fn a_neutral_is_a_candidate() {
    let mut field = Field::new();
    let (agent, barrel) = (
        field.agent("orc", 0.0, &rules("")),
        field.actor("barrel", Team::NONE, 1.0),
    );
    field.assign().register(barrel, true).unwrap();
    field.tick();
    assert_eq!(field.target_of(agent), Some(barrel));
}

#[test]
fn waiting_agents_choose_at_once_when_a_registration_asks_for_that() {
    let mut field = Field::new();
    ["orc", "imp"]
        .into_iter()
        .for_each(|name| _ = field.agent(name, 0.0, &rules("")));
    field.tick();
    let hero = field.actor("hero", Team::PLAYERS, 0.0);
    field.assign().register(hero, false).unwrap();
    field.run_until(20.0);
    assert_eq!(field.story(), ["registered hero"]);
    field.target("squire", 0.0);
    assert_eq!(
        field.story(),
        ["registered squire", "orc fights hero", "imp fights hero"]
    );
}

#[test]
fn a_new_agent_chooses_in_the_tick_among_all_who_are_there_by_then() {
    let mut field = Field::new();
    let closest = rules("selector: closest");
    let (free, told) = (
        field.agent("free", 0.0, &closest),
        field.agent("told", 0.0, &closest),
    );
    let (far, near) = (field.target("far", 9.0), field.target("near", 1.0));
    field
        .assign()
        .assign(told, far, EvaluateRoles::Now)
        .unwrap();
    field.tick();
    assert_eq!(
        [free, told].map(|it| field.target_of(it)),
        [Some(near), Some(far)]
    );
}

#[test]
fn a_mistake_in_the_section_is_reported_with_its_place() {
    for (section, report) in [
        (
            "selector: closet",
            "test.yaml:1:11: error: unknown selector `closet`",
        ),
        (
            "selector: { balanced: { stickiness: -1 } }",
            "test.yaml:1:37: error: expected a whole number",
        ),
        ("aware_olny: true", "test.yaml:1:1: error: unknown field"),
    ] {
        let found = compile(section, None, &SelectorRegistry::default())
            .unwrap_err()
            .to_string();
        assert!(found.starts_with(report), "{found}");
    }
}
