use crate::host::{Host, SETS, assets, orc};
use foeman::{Damage, ResetKind, Value};

fn version(keys: &str, root: &str, sections: &str) -> String {
    orc(
        &format!(
            "senses: {{ damage: }}\nthreat:\ntargeting:\nactions: {{ default: swings, poll: tree }}\n{sections}"
        ),
        keys,
        root,
    ) + SETS
}

#[test]
fn what_was_not_edited_runs_on_and_memory_is_kept() {
    let mut host = Host::new(&version(
        "n: int",
        "[set: n = 5, action: shout, log: start, wait: 2, log: old, idle]",
        "",
    ));
    let (agent, player) = (host.enemy("orc", 0.0, 0.0), host.player(1.0, 0.0));
    host.world
        .damage(agent, Damage::new(1.0).with_source(player))
        .unwrap();
    host.run(1.5);
    let resets = host
        .world
        .reload(&assets(&version(
            "m: int, n: int",
            "[set: n = 5, action: shout, log: start, wait: 2, log: new, idle]",
            "",
        )))
        .unwrap();
    host.run(1.5);
    assert_eq!(
        (resets, host.logs(), host.key(agent, "n")),
        (vec![], vec!["start".into(), "new".into()], Value::Int(5))
    );
    assert_eq!(
        host.world.mind(agent).unwrap().perception().threat_target(),
        Some(player)
    );
    assert!(host.world.can_act(agent, "shout", None).is_err());
}

#[test]
fn an_edited_branch_restarts_and_frees_what_it_held_and_the_reload_says_so() {
    let mut host = Host::new(&version(
        "n: int",
        "[set: n = 5, { token: token.attack, hold_tag: busy, wait: 9 }]",
        "",
    ));
    let (agent, player) = (host.enemy("orc", 0.0, 0.0), host.player(1.0, 0.0));
    host.run(0.5);
    let resets = host
        .world
        .reload(&assets(&version("n: point", "[succeed, wait: 8]", "")))
        .unwrap();
    assert_eq!(
        resets.iter().map(|reset| reset.kind()).collect::<Vec<_>>(),
        [ResetKind::Branch, ResetKind::Key]
    );
    assert_eq!(
        resets[1].to_string(),
        format!("agent {agent}: the key `n` lost its value")
    );
    assert!(
        !host.has_tag(agent, "busy")
            && !host
                .world
                .tokens()
                .holds(agent, player, &"token.attack".into())
    );
}

#[test]
fn a_new_starting_value_reaches_only_keys_that_still_have_the_old_one() {
    let mut host = Host::new(&version("n: int", "idle", "keys: { n: 1 }"));
    let (plain, touched) = (host.enemy("orc", 0.0, 0.0), host.enemy("orc", 1.0, 0.0));
    host.world.set_key(touched, "n", 9).unwrap();
    host.world
        .reload(&assets(&version("n: int", "idle", "keys: { n: 2 }")))
        .unwrap();
    assert_eq!(
        [plain, touched].map(|agent| host.key(agent, "n")),
        [Value::Int(2), Value::Int(9)]
    );
}

#[test]
fn a_budget_that_the_game_set_stands_until_the_file_changes() {
    let with_budget = |budget| {
        assets(&format!(
            "{}\n---\nsettings: s\ntokens: {{ token.attack: {budget} }}",
            version("", "idle", "")
        ))
    };
    let mut host = Host::of(crate::host::builder(&with_budget(3)).build().unwrap());
    let player = host.player(0.0, 0.0);
    host.world.set_token_budget("token.attack", 7);
    for (written, expected) in [(3, 7), (4, 4)] {
        host.world.reload(&with_budget(written)).unwrap();
        assert_eq!(
            host.world.tokens().budget(player, &"token.attack".into()),
            Some(expected)
        );
    }
}

#[test]
fn assets_that_lack_an_archetype_in_use_change_nothing() {
    let mut host = Host::new(&version("", "[wait: 1, log: old, idle]", ""));
    host.enemy("orc", 0.0, 0.0);
    host.run(0.5);
    assert!(
        host.world
            .reload(&assets("archetype: elf"))
            .unwrap_err()
            .to_string()
            .contains("`orc`")
    );
    host.run(0.7);
    assert_eq!(host.logs(), ["old"]);
}
