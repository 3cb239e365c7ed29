use super::field::{Field, rules};
use foeman_core::Seconds;

#[test]
fn the_cycle_leaves_targets_alone_unless_it_refreshes_them() {
    let mut field = Field::new();
    let (a, b) = (field.target("a", 1.0), field.target("b", 9.0));
    let orc = field.agent("orc", 0.0, &rules("selector: closest"));
    field.tick();
    field.put(a, 20.0);
    field.run_until(9.0);
    field.targeting.set_refresh_targets(true);
    field.run_until(15.9);
    assert_eq!(field.target_of(orc), Some(a));
    field.tick();
    assert_eq!(field.target_of(orc), Some(b));

    field.put(a, 1.0);
    field.targeting.set_cycle(Seconds::new(2.0));
    field.run_until(17.9);
    assert_eq!(field.target_of(orc), Some(b));
    field.tick();
    assert_eq!(field.target_of(orc), Some(a));
}

#[test]
fn a_refresh_needs_two_targets() {
    let mut field = Field::new();
    field.targeting.set_refresh_targets(true);
    let (a, orc) = (field.target("a", 1.0), field.agent("orc", 0.0, &rules("")));
    field.assign().unassign(orc).unwrap();
    field.run_until(9.0);
    assert_eq!(field.target_of(orc), None);
    field.target("b", 1.0);
    field.run_until(16.0);
    assert_eq!(field.target_of(orc), Some(a));
}
