use super::{PACK, enrage, pack, roles};

#[test]
fn a_challenger_must_beat_the_holder_by_the_margin_and_waits_for_the_cycle() {
    let (mut field, _, [_, b]) = pack(PACK, [50.0, 10.0]);
    enrage(&mut field, b, 59.0);
    field.run_until(9.0);
    enrage(&mut field, b, 61.0);
    field.run_until(15.9);
    assert!(field.story().is_empty());
    field.tick();
    assert_eq!(field.story(), ["a is flanker", "b is attacker"]);
}

#[test]
fn a_holder_cannot_be_challenged_before_its_minimum_time() {
    let (mut field, hero, [a, b]) = pack(PACK, [50.0, 10.0]);
    enrage(&mut field, b, 100.0);
    for (time, expected) in [
        (4.0, ["attacker", "flanker"]),
        (4.1, ["flanker", "attacker"]),
    ] {
        field.run_until(time);
        field.assign().evaluate_roles(hero);
        assert_eq!(roles(&field, [a, b]), expected);
    }
}

#[test]
fn of_two_holders_the_less_fit_gives_way() {
    let (mut field, _, agents) = pack(
        &PACK.replace("limit: 1, priority", "limit: 2, priority"),
        [40.0, 50.0, 0.0],
    );
    enrage(&mut field, agents[2], 100.0);
    field.run_until(8.0);
    assert_eq!(roles(&field, agents), ["flanker", "attacker", "attacker"]);
}

#[test]
fn a_vacancy_is_filled_on_the_next_tick() {
    for is_despawned in [false, true] {
        let (mut field, _, [a, ..]) = pack(PACK, [90.0, 50.0, 10.0]);
        if is_despawned {
            field.despawn(a)
        } else {
            field.kill(a)
        }
        field.tick();
        assert_eq!(field.story()[2..], ["b is attacker", "c is flanker"]);
    }
}
