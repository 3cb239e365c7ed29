use super::{PACK, pack, roles};
use foeman_combat::{AssignError, EvaluateRoles};
use foeman_core::Tag;

#[test]
fn a_forced_role_displaces_a_holder_and_lasts_until_it_can_be_challenged() {
    let (mut field, _, [a, b]) = pack(PACK, [90.0, 10.0]);
    field
        .assign()
        .force_role(b, Some(&Tag::new("attacker")), false)
        .unwrap();
    assert_eq!(field.story(), ["b is attacker"]);
    field.tick();
    assert_eq!(roles(&field, [a, b]), ["flanker", "attacker"]);
    field.run_until(8.0);
    assert_eq!(roles(&field, [a, b]), ["attacker", "flanker"]);
}

#[test]
fn an_agent_forced_down_is_not_promoted_straight_back() {
    let (mut field, _, [a, b]) = pack(PACK, [90.0, 10.0]);
    field
        .assign()
        .force_role(a, Some(&Tag::new("waiter")), false)
        .unwrap();
    field.tick();
    assert_eq!(roles(&field, [a, b]), ["waiter", "attacker"]);
}

#[test]
fn a_locked_agent_is_skipped_and_counts_against_the_limit_until_it_is_unlocked() {
    let (mut field, _, [a, b]) = pack(PACK, [90.0, 10.0]);
    field
        .assign()
        .force_role(b, Some(&Tag::new("attacker")), true)
        .unwrap();
    field.run_until(20.0);
    assert_eq!(roles(&field, [a, b]), ["flanker", "attacker"]);
    assert!(field.targeting.is_role_locked(b) && !field.targeting.is_role_locked(a));
    field.assign().unlock_role(b).unwrap();
    field.tick();
    assert_eq!(roles(&field, [a, b]), ["attacker", "flanker"]);
}

#[test]
fn an_agent_can_be_locked_out_of_every_role() {
    let (mut field, _, [a]) = pack(PACK, [90.0]);
    field.assign().force_role(a, None, true).unwrap();
    field.run_until(9.0);
    assert_eq!(roles(&field, [a]), ["-"]);
}

#[test]
fn a_lock_ends_with_the_target() {
    let (mut field, _, [a]) = pack(PACK, [90.0]);
    field
        .assign()
        .force_role(a, Some(&Tag::new("waiter")), true)
        .unwrap();
    let squire = field.target("squire", 0.0);
    field
        .assign()
        .assign(a, squire, EvaluateRoles::Now)
        .unwrap();
    assert_eq!(
        (roles(&field, [a]), field.targeting.is_role_locked(a)),
        (["attacker"], false)
    );
}

#[test]
fn forcing_needs_a_target_and_a_role_of_the_set() {
    let (mut field, _, [a]) = pack(PACK, [90.0]);
    let king = Tag::new("king");
    let refusal = field.assign().force_role(a, Some(&king), true);
    assert_eq!(refusal, Err(AssignError::UnknownRole(a, king)));
    field.assign().unassign(a).unwrap();
    assert_eq!(field.assign().lock_role(a), Err(AssignError::NoTarget(a)));
}
