use crate::support::{Case, at, over, row};
use foeman_core::Vec3;
use foeman_eqs::{Environment, Item, QueryScratch};

/// Scores are a tenth of the distance.
fn picking(distances: &[f32], pick: &str) -> Case {
    let tests = "tests: [{ distance: {}, keep: { max: 10 }, score: { range: [0, 10] } }]";
    over(row(distances), &format!("{tests}\npick: {pick}"))
}

/// The share of seeds for which each point is picked.
fn shares(distances: &[f32], pick: &str) -> Vec<f32> {
    let (mut case, mut scratch) = (picking(distances, pick), QueryScratch::default());
    let mut shares = vec![0.0; distances.len()];
    for seed in 0..4000 {
        case.request.set_seed(seed);
        let picked = case
            .query
            .run(&case.request, &Environment::new(), &mut scratch)
            .unwrap()
            .picked();
        assert_eq!(picked.len(), 1);
        shares[distances
            .iter()
            .position(|&x| x == picked[0].position.x)
            .unwrap()] += 1.0 / 4000.0;
    }
    shares
}

#[track_caller]
fn assert_shares(found: Vec<f32>, expected: &[f32]) {
    let agrees = |(&found, &expected): (&f32, &f32)| {
        (found - expected).abs() < 0.03 && (found == 0.0) == (expected == 0.0)
    };
    assert!(found.iter().zip(expected).all(agrees), "{found:?}");
}

#[test]
fn best_draws_evenly_among_ties() {
    assert_shares(shares(&[4.0, 1.0, -4.0], "best"), &[0.5, 0.0, 0.5]);
}

#[test]
fn near_best_draws_evenly_among_those_within_its_share() {
    assert_shares(
        shares(&[8.0, 3.9, 4.0, 6.0], "{ near_best: 0.5 }"),
        &[0.333, 0.0, 0.333, 0.333],
    );
}

#[test]
fn weighted_draws_in_proportion_to_score() {
    assert_shares(
        shares(&[1.0, 0.0, 3.0, 6.0], "weighted"),
        &[0.1, 0.0, 0.3, 0.6],
    );
    assert_eq!(picking(&[0.0], "weighted").positions(), [Vec3::ZERO]);
}

#[test]
fn all_and_top_go_best_first_with_ties_in_generation_order() {
    let distances = [2.0, -5.0, -2.0, 5.0, 1.0];
    assert_eq!(
        picking(&distances, "all").positions(),
        row(&[-5.0, 5.0, 2.0, -2.0, 1.0])
    );
    assert_eq!(
        picking(&distances, "{ top: 3 }").positions(),
        row(&[-5.0, 5.0, 2.0])
    );
    assert_eq!(picking(&distances, "{ top: 9 }").positions().len(), 5);
}

#[test]
fn runners_up_follow_the_picked_item_in_order() {
    let mut case = picking(&[2.0, 5.0, 3.0, 1.0], "best");
    case.request.set_runners_up(2);
    let answer = case.run();
    assert_eq!(answer.picked().len(), 1);
    assert_eq!(
        answer
            .ranked()
            .iter()
            .map(|item| item.position)
            .collect::<Vec<_>>(),
        row(&[5.0, 3.0, 2.0])
    );
}

const WITH_FALLBACKS: &str = "
generate: { circle: { radius: 8, points: 1 } }
tests: [{ distance: { to: post }, keep: { max: 1 } }]
fallbacks:
  - generate: { circle: { radius: 4, points: 1 } }
    tests: [{ distance: { to: post }, keep: { max: 5 } }]
  - generate: current_location
    tests: [{ distance: { to: post }, keep: { max: 9 } }]";

#[test]
fn fallbacks_are_tried_in_order_until_one_yields() {
    let picked = |x| {
        Case::new(WITH_FALLBACKS)
            .with("post", [at(x, 0.0)])
            .run()
            .picked()
            .first()
            .map(|item| (item.option, item.position.x))
    };
    assert_eq!(
        [8.0, 2.0, -5.0, -15.0].map(picked),
        [Some((0, 8.0)), Some((1, 4.0)), Some((2, 0.0)), None]
    );
}

#[test]
fn a_recheck_asks_only_the_filters_of_the_points_own_option() {
    let held = Case::new(WITH_FALLBACKS)
        .with("post", [at(2.0, 0.0)])
        .run()
        .picked()[0];
    let recheck = |x| {
        let mut case = Case::new(WITH_FALLBACKS).with("post", [at(x, 0.0)]);
        case.request.recheck(held);
        (case.run().kept_incumbent(), case.positions())
    };
    assert_eq!(recheck(8.0), (true, vec![held.position]));
    assert_eq!(recheck(-5.0), (false, vec![]));
}

#[test]
fn a_rerun_changes_its_mind_only_for_a_point_that_is_better_by_the_margin() {
    let rerun = |held: f32, margin| {
        let mut case = picking(&[2.0, 6.0], "best");
        case.request.defend(Item::at(at(held, 0.0)), margin);
        (case.run().kept_incumbent(), case.positions())
    };
    assert_eq!(rerun(5.0, 0.15), (true, row(&[5.0])));
    assert_eq!(rerun(4.0, 0.15), (false, row(&[6.0])));
    assert_eq!(rerun(7.0, 0.0), (true, row(&[7.0])));
    assert_eq!(
        rerun(11.0, 1.0),
        (false, row(&[6.0])),
        "it no longer passes the filter"
    );
}
