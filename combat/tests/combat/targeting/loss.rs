use super::field::{Field, rules, rules_with_roles};
use foeman_core::{ActorId, Team};

#[test]
fn a_loss_takes_roles_then_orphans_then_tells_each_and_then_selects() {
    type Loss = fn(&mut Field, ActorId);
    let losses: [(&str, Loss); 4] = [
        ("Died", Field::kill),
        ("Despawned", Field::despawn),
        ("Unregistered", |field, hero| {
            _ = field.assign().unregister(hero)
        }),
        ("TurnedFriendly", |field, hero| {
            field.set_team(hero, Team::ENEMIES)
        }),
    ];
    for (reason, lose) in losses {
        let mut field = Field::new();
        let (hero, _) = (field.target("hero", 0.0), field.target("squire", 0.0));
        let rules = rules_with_roles("", "[{ tag: brute }]");
        ["orc", "imp"]
            .into_iter()
            .for_each(|name| _ = field.agent(name, 1.0, &rules));
        field.tick();
        field.story();
        lose(&mut field, hero);
        field.tick();
        let expected = format!(
            "orc is -, imp is -, orphaned orc imp, orc lost: {reason}, imp lost: {reason}, \
             orc fights squire, imp fights squire, orc is brute, imp is brute"
        );
        assert_eq!(field.story().join(", "), expected);
    }
}

#[test]
fn nobody_picks_a_target_that_died_in_the_same_tick() {
    let mut field = Field::new();
    let [a, b, _] = ["a", "b", "c"].map(|name| field.target(name, 0.0));
    field.agent("orc", 0.0, &rules(""));
    field.tick();
    field.story();
    field.kill(a);
    field.kill(b);
    field.tick();
    assert_eq!(
        field.story(),
        ["orphaned orc", "orc lost: Died", "orc fights c"]
    );
}

#[test]
fn an_agent_whose_last_target_dies_waits_for_the_next() {
    let mut field = Field::new();
    let (hero, orc) = (
        field.target("hero", 0.0),
        field.agent("orc", 0.0, &rules("")),
    );
    field.tick();
    field.despawn(hero);
    field.tick();
    assert_eq!(field.story().last().unwrap(), "orc fights -");
    let heir = field.target("heir", 0.0);
    assert_eq!(
        (heir.index(), field.target_of(orc)),
        (hero.index(), Some(heir))
    );
    assert!(field.targeting.combatants(hero).is_empty());
}

#[test]
fn a_target_that_changes_team_is_lost_only_by_its_new_friends() {
    let mut field = Field::new();
    let hero = field.target("hero", 0.0);
    let [orc, wolf] = ["orc", "wolf"].map(|name| field.agent(name, 0.0, &rules("")));
    let knight = field.actor("knight", Team::PLAYERS, 0.0);
    field.enlist(knight, &rules(""));
    field.set_team(wolf, Team::new(2));
    field.tick();
    field.set_team(hero, Team::ENEMIES);
    field.tick();
    assert_eq!(
        [orc, wolf, knight].map(|it| field.target_of(it)),
        [None, Some(hero), Some(hero)]
    );
}

#[test]
fn a_charmed_agent_turns_on_its_old_side_and_back() {
    let mut field = Field::new();
    let (hero, orc) = (
        field.target("hero", 0.0),
        field.agent("orc", 0.0, &rules("")),
    );
    field.tick();
    for (team, target) in [(Team::PLAYERS, None), (Team::ENEMIES, Some(hero))] {
        field.set_team(orc, team);
        field.tick();
        assert_eq!(field.target_of(orc), target);
    }
}

#[test]
fn an_agent_that_dies_or_is_removed_stops_being_a_combatant() {
    let mut field = Field::new();
    let hero = field.target("hero", 0.0);
    let [dead, gone, retired, last] = [(); 4].map(|()| field.agent("orc", 0.0, &rules("")));
    field.tick();
    field.kill(dead);
    field.despawn(gone);
    field.targeting.remove_agent(retired);
    field.tick();
    assert_eq!(field.targeting.combatants(hero), [last]);
}

#[test]
fn a_despawn_that_was_never_reported_is_made_good_when_the_slot_is_reused() {
    let mut field = Field::new();
    let (hero, orc) = (
        field.target("hero", 0.0),
        field.agent("orc", 0.0, &rules("")),
    );
    field.tick();
    field.actors.remove(hero).unwrap();
    let heir = field.target("heir", 0.0);
    field.actors.remove(orc).unwrap();
    let imp = field.agent("imp", 0.0, &rules(""));
    field.tick();
    assert!(field.targeting.targets().eq([heir]));
    assert_eq!(field.targeting.combatants(heir), [imp]);
}
