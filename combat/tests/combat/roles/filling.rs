use super::{PACK, pack, roles};
use crate::targeting::field::{Field, load_roles, rules, rules_with_roles};
use foeman_core::Gait;
use foeman_core::load::Diagnostics;

#[test]
fn roles_are_filled_in_priority_order_by_the_fittest_and_then_the_nearest() {
    let (field, hero, agents) = pack(PACK, [10.0, 20.0, 90.0, 30.0]);
    assert_eq!(
        roles(&field, agents),
        ["flanker", "waiter", "attacker", "waiter"]
    );
    assert_eq!(field.targeting.role_count(hero, &"waiter".into()), 2);
}

#[test]
fn an_agent_left_over_has_no_role() {
    let (field, hero, agents) = pack(
        "[{ tag: role.a, limit: 1 }, { tag: role.b, limit: 1 }]",
        [0.0; 3],
    );
    assert_eq!(roles(&field, agents), ["role.a", "role.b", "-"]);
    assert_eq!(field.targeting.role_count(hero, &"role".into()), 2);
}

#[test]
fn an_unfit_agent_still_fills_a_vacancy_unless_the_role_has_a_minimum() {
    let (field, _, agents) = pack(PACK, [0.0]);
    assert_eq!(roles(&field, agents), ["attacker"]);
    let (field, _, agents) = pack(
        &PACK.replace("priority: 5", "priority: 5, min_fitness: 0.1"),
        [5.0],
    );
    assert_eq!(roles(&field, agents), ["flanker"]);
}

#[test]
fn each_target_has_its_own_pool() {
    let mut field = Field::new();
    [0.0, 100.0]
        .into_iter()
        .for_each(|x| _ = field.target("hero", x));
    let rules = rules_with_roles("selector: closest", "[{ tag: attacker, limit: 1 }]");
    let agents = [1.0, 2.0, 98.0, 99.0].map(|x| field.agent("orc", x, &rules));
    field.tick();
    assert_eq!(roles(&field, agents), ["attacker", "-", "-", "attacker"]);
}

#[test]
fn archetypes_with_different_sets_share_a_tag_under_its_lowest_limit() {
    let mut field = Field::new();
    field.target("hero", 0.0);
    let orc = rules_with_roles("", "[{ tag: attacker, limit: 3 }, { tag: waiter }]");
    let imp = rules_with_roles("", "[{ tag: attacker, limit: 2 }, { tag: archer }]");
    let kinds = [
        (0.0, &rules("")),
        (1.0, &orc),
        (2.0, &imp),
        (3.0, &orc),
        (4.0, &imp),
    ];
    let agents = kinds.map(|(x, rules)| field.agent("man", x, rules));
    field.tick();
    assert_eq!(
        roles(&field, agents),
        ["-", "attacker", "attacker", "waiter", "archer"]
    );
}

#[test]
fn a_reload_keeps_the_roles_that_remain_and_replaces_the_others() {
    let (mut field, _, agents) = pack(PACK, [90.0, 0.0, 0.0]);
    field.assign().lock_role(agents[1]).unwrap();
    let edited = rules_with_roles("", &PACK.replace("flanker", "archer"));
    field
        .minds
        .rules
        .values_mut()
        .for_each(|rules| *rules = edited.clone());
    field.targeting.rules_changed();
    field.tick();
    assert_eq!(field.story(), ["b is archer"]);
    assert!(!field.targeting.is_role_locked(agents[1]));
}

#[test]
fn a_role_says_how_its_holder_moves() {
    let text = "[{ tag: flanker, range: 4, gait: sprint, positioning: flank }]";
    let (field, _, [agent]) = pack(text, [0.0]);
    let set = field.minds.rules[&agent].roles().unwrap();
    let role = set.role(field.targeting.role_of(agent).unwrap()).unwrap();
    assert_eq!((role.range(), role.gait()), (Some(4.0), Some(Gait::Sprint)));
    assert_eq!(role.positioning().unwrap().as_str(), "flank");
}

#[test]
fn mistakes_in_a_role_set_are_reported_with_their_places() {
    for (text, loads, report) in [
        (
            "[{ tag: a, limit: 1 }, { tag: a }]",
            false,
            "3:38: error: a second role has the tag `a`",
        ),
        (
            "[{ tag: a, limit: -1 }]",
            false,
            "3:26: error: expected a whole number",
        ),
        (
            "[{ tag: a, scorers: [helth] }]",
            false,
            "3:29: error: unknown scorer `helth`",
        ),
        (
            "[{ tag: a }, { tag: b }]",
            true,
            "3:28: warning: `b` is never filled",
        ),
    ] {
        let mut diagnostics = Diagnostics::default();
        assert_eq!(load_roles(text, &mut diagnostics).is_some(), loads);
        assert!(
            diagnostics
                .to_string()
                .starts_with(&format!("test.yaml:{report}")),
            "{diagnostics}"
        );
    }
}

#[test]
fn the_example_pack_has_attackers_in_front_then_flankers_then_waiters() {
    let (_, listed) = include_str!("../../../examples/pack.yaml")
        .split_once("roles:")
        .unwrap();
    let (field, _, agents) = pack(listed, [0.0; 6]);
    let expected = ["role.attacker", "role.flanker", "role.waiter"].map(|role| [role; 2]);
    assert_eq!(roles(&field, agents), expected.as_flattened());
}
