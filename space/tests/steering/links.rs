use super::yard::{Yard, at, floor};
use foeman_core::Vec3;
use foeman_space::{LinkDef, MoveStatus};

const FOOT: Vec3 = Vec3::new(7.5, 0.0, 4.0);
const LANDING: Vec3 = Vec3::new(12.5, 0.0, 4.0);

fn two_islands() -> Yard {
    let mut def = floor(&[[0.0, 0.0, 8.0, 8.0], [12.0, 0.0, 30.0, 8.0]]);
    def.links.push(LinkDef::new("jump", FOOT, LANDING));
    Yard::on(&def)
}

fn at_the_jump() -> Yard {
    let mut yard = two_islands();
    yard.add_going(at(1.0, 1.0), at(18.0, 1.0));
    yard.run(3.0);
    let walker = &yard.walkers[0];
    assert_eq!(
        walker.steering.status,
        MoveStatus::AtLink {
            from: FOOT,
            to: LANDING
        }
    );
    assert_eq!(walker.state.link_kind().unwrap(), "jump");
    assert!(yard.position(0).distance(FOOT) <= 0.1);
    yard
}

#[test]
fn a_slow_link_does_not_time_out_and_the_walk_goes_on_from_the_landing() {
    let mut yard = at_the_jump();
    yard.put(0, FOOT.midpoint(LANDING));
    yard.walkers[0].body.replan();
    yard.run(12.0);
    assert_eq!((yard.walkers[0].outcome, yard.walkers[0].paths), (None, 1));
    yard.put(0, LANDING);
    yard.expect_arrivals("after the jump", 2.2);
    assert_eq!(yard.walkers[0].state.link_kind(), None);
}

#[test]
fn the_host_can_end_a_link_away_from_its_landing() {
    let mut yard = at_the_jump();
    yard.put(0, at(14.0, 5.0));
    assert!(yard.walkers[0].state.finish_link());
    yard.expect_arrivals("after a long jump", 2.0);
    assert!(!yard.walkers[0].state.finish_link());
}

#[test]
fn a_link_that_the_host_ignores_fails_the_move_in_the_end() {
    let mut yard = at_the_jump();
    assert!((18.0..21.0).contains(&yard.finish()));
    assert_eq!(yard.walkers[0].outcome, Some(false));
    assert!(!yard.walkers[0].body.is_on_link());
}

#[test]
fn a_crowd_takes_a_link_in_turn() {
    let mut yard = two_islands();
    for index in 0..12 {
        let (column, row) = ((index / 6) as f32, (index % 6) as f32);
        yard.add_going(
            at(1.0 + column, 1.0 + row),
            at(24.0 + 2.0 * column, 1.0 + row),
        );
    }
    for _ in 0..20 * 30 {
        yard.tick();
        for who in 0..12 {
            if let MoveStatus::AtLink { to, .. } = yard.walkers[who].steering.status {
                yard.put(who, yard.position(who).move_towards(to, 0.1));
            }
        }
    }
    assert!(
        yard.walkers
            .iter()
            .all(|walker| walker.outcome == Some(true))
    );
}
