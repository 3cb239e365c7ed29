use crate::ring::*;
use foeman_combat::*;
use foeman_core::load::Description;

fn report(set: &str, archetype: &str) -> String {
    compile(&CombatRegistry::default(), &[set], archetype)
        .3
        .to_string()
}

#[test]
fn a_bad_action_gets_an_error_that_names_the_cause() {
    for (fields, wanted) in [
        ("gates: [distnace]", "did you mean `distance`?"),
        ("gates: [{ distance: {}, angle: {} }]", "expected one gate"),
        ("gates: { not: }", "expected one gate"),
        ("gates: { token: { tag: token.attack, cost: -1 } }", "-1"),
        ("gates: { token: { tag: token.attack, cost: 0 } }", "0"),
        ("gates: { token: 'a b' }", "is not a tag"),
        (
            "gates: { distance: { min: 3, max: 1 } }",
            "nothing could pass",
        ),
        ("gates: { angle: { max: 270 } }", "from -180 to 180"),
        ("gates: { stamina: { min_share: 20 } }", "from 0 to 1"),
        (
            "gates: { incoming_angle: { half_angle: -1 } }",
            "from 0 to 180",
        ),
        (
            "scorers: { distance: { min: 3, max: 1 } }",
            "3 comes before 1",
        ),
        ("scorers: { distance: { exponent: 0 } }", "above 0"),
        ("scorers: vital", "name"),
        ("cooldown: -1", "0 seconds or more"),
        ("cooldown: { spawn_chance: 2 }", "from 0 to 1"),
        ("weight: -1", "0 or more"),
        ("timeout: 0", "above 0"),
        ("ability: a, ability_tag: b", "not both"),
        (
            "windows: { combo: { follow_ups: hti } }",
            "unknown action `hti`",
        ),
        ("priority: 1", "unknown field `priority`"),
    ] {
        let report = report(&action_set("main", &format!("hit: {{ {fields} }}")), "{}");
        assert!(
            report.starts_with("sets.yaml:3:") && report.contains("error"),
            "{fields}: {report}"
        );
        let said = report.lines().filter(|line| !line.starts_with("  |"));
        assert!(
            said.filter_map(|line| line.split_once(": "))
                .any(|(_, text)| text.contains(wanted)),
            "{fields}: {report}"
        );
    }
    assert!(report(&action_set("main", "hit: {}, hit: {}"), "{}").contains("error"));
}

#[test]
fn a_bad_rule_or_archetype_gets_an_error_that_names_the_cause() {
    for (rule, archetype, wanted) in [
        ("links: pary", "{}", "did you mean `parry`?"),
        ("links: { parry: -1 }", "{}", "0 or more"),
        ("links: parry, chance: 1.5", "{}", "from 0 to 1, found 1.5"),
        ("links: []", "{}", "needs `links`, a `category`, or both"),
        (
            "links: parry",
            "reactions: mian",
            "unknown reaction set `mian`",
        ),
        (
            "links: parry",
            "actions: { roles: { role.a: main } }",
            "unknown action set `main`",
        ),
        (
            "links: parry",
            "reactions: { roles: { a..b: main } }",
            "is not a tag",
        ),
        ("links: parry", "notice: [facign]", "did you mean `facing`?"),
        ("links: parry", "tokens: { a..b: 1 }", "is not a tag"),
        ("links: parry", "tokens: { a: -1 }", "error"),
    ] {
        let set = reaction_set("main", "parry", &format!("r: {{ stimulus: poke, {rule} }}"));
        let report = report(&set, archetype);
        assert!(
            report.contains("error") && report.contains(wanted),
            "{rule} {archetype}: {report}"
        );
    }
}

#[test]
fn all_errors_of_a_set_come_in_one_run_and_none_is_an_echo() {
    let set = "reaction_set: main
reactions:
  parry: { wieght: 2, gates: [nope], scorers: [nada] }
rules:
  r: { stimulus: poke, chance: 7, links: [parry, dodge] }
  s: { stimulus: poke, links: { parry: -1 } }";
    let diagnostics = compile(&CombatRegistry::default(), &[set], "reactions: main").3;
    assert_eq!(diagnostics.iter().count(), 6, "{diagnostics}");
}

#[test]
fn what_can_have_no_effect_is_a_warning() {
    let gate = action_set("main", "hit: { gates: { token: token.atack } }");
    let linked = |rule| {
        reaction_set(
            "main",
            "a: { category: dodge }, b",
            &format!("r: {{ stimulus: poke, {rule} }}"),
        )
    };
    for (set, wanted) in [
        (gate.clone(), "caps nothing"),
        (gate.clone(), "did you mean `token.attack`?"),
        (
            action_set("main", "hit: { offensive: false, recovery: 1 }"),
            "not offensive",
        ),
        (
            linked("category: dodge, links: [a, b]"),
            "`b` is outside the rule's category",
        ),
        (
            linked("category: guard"),
            "no reaction of this set is in the category",
        ),
    ] {
        let report = report(&set, "{}");
        assert!(
            report.contains("warning") && !report.contains("error") && report.contains(wanted),
            "{report}"
        );
    }
    assert_eq!(report(&gate, "tokens: { token.atack: 1 }"), "");
}

#[test]
fn schemas_list_the_registered_choices_and_everything_is_described() {
    let registry = CombatRegistry::default();
    let set = registry.action_set_schema();
    let action = &set["properties"]["actions"]["additionalProperties"]["properties"];
    assert!(
        action["gates"].to_string().contains("room_to_lunge")
            && action["scorers"].to_string().contains("optimal_min")
    );
    assert!(
        registry.reaction_set_schema()["properties"]["rules"]
            .to_string()
            .contains("incoming_angle")
    );
    let archetype = registry.fill_schema(Description::schema_of::<Archetype>());
    for (section, word) in [
        ("notice", "awareness"),
        ("actions", "role_swap"),
        ("tokens", "reissue_delay"),
    ] {
        assert!(
            archetype["properties"][section].to_string().contains(word),
            "{section}"
        );
    }
    let all = registry
        .gates
        .descriptions()
        .chain(registry.scorers.descriptions());
    for description in all.chain(registry.filters.descriptions()) {
        assert!(!description.summary().is_empty(), "{}", description.name());
    }
}
