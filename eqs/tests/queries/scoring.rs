use crate::support::{assert_near, at, over, row};
use foeman_core::Vec3;

/// The scores of points 1, 2, 3 and 5 m away.
fn scores(tests: &str) -> Vec<f32> {
    over(row(&[1.0, 2.0, 3.0, 5.0]), &format!("tests: [{tests}]")).scores()
}

fn scored(score: &str) -> Vec<f32> {
    scores(&format!("{{ distance: {{}}, score: {score} }}"))
}

#[test]
fn bounds_are_inclusive() {
    assert_eq!(
        scores("{ distance: {}, keep: { min: 2, max: 3 } }"),
        [-1.0, 1.0, 1.0, -1.0]
    );
}

#[test]
fn a_filter_needs_all_members_unless_it_says_any() {
    let kept = |of| {
        let tests = format!("tests: [{{ distance: {{ to: pair }}, keep: {{ max: 2, {of} }} }}]");
        over(row(&[0.0, 2.0, 9.0]), &tests)
            .with("pair", row(&[1.0, 3.0]))
            .scores()
    };
    assert_eq!(kept(""), [-1.0, 1.0, -1.0]);
    assert_eq!(kept("of: any"), [1.0, 1.0, -1.0]);
}

#[test]
fn a_score_blends_the_raw_values_of_several_members() {
    for (of, expected) in [("", 0.16), ("of: min", 0.04), ("of: max", 0.36)] {
        let tests = format!(
            "tests: [{{ distance: {{ to: pair }}, score: {{ range: [0, 10], curve: square, {of} }} }}]"
        );
        assert_near(
            &over([Vec3::ZERO], &tests)
                .with("pair", row(&[2.0, 6.0]))
                .scores(),
            &[expected],
        );
    }
}

#[test]
fn the_default_range_spans_the_items_that_survive_every_filter() {
    assert_near(&scored("{}"), &[0.0, 0.25, 0.5, 1.0]);
    let filtered_later =
        "{ distance: {}, score: {} }, { distance: { mode: flat }, keep: { max: 4 } }";
    assert_near(&scores(filtered_later), &[0.0, 0.5, 1.0, -1.0]);
}

#[test]
fn a_given_range_clamps_and_an_empty_one_scores_one() {
    assert_near(&scored("{ range: [2, 4] }"), &[0.0, 0.0, 0.5, 1.0]);
    assert_near(&scored("{ range: [2, 2] }"), &[1.0; 4]);
}

#[test]
fn an_ideal_value_peaks_and_falls_by_the_longer_side() {
    assert_near(&scored("{ ideal: 2 }"), &[2.0 / 3.0, 1.0, 2.0 / 3.0, 0.0]);
    assert_near(&scored("{ ideal: 2, range: [2, 2] }"), &[1.0; 4]);
}

#[test]
fn each_curve_has_its_shape() {
    let shapes = [
        ("inverse", 0.75),
        ("square", 0.0625),
        ("sqrt", 0.5),
        ("smoothstep", 0.15625),
        ("sine", 0.38268),
        ("constant", 1.0),
        ("[[0, 1], [0.5, 0.2], [1, 0]]", 0.6),
    ];
    for (curve, at_a_quarter) in shapes {
        assert_near(&scored(curve)[1..2], &[at_a_quarter]);
    }
}

#[test]
fn preferring_near_by_a_negative_weight_or_by_inverse_gives_the_same_scores() {
    assert_eq!(scored("{ weight: -1 }"), scored("inverse"));
    assert_near(
        &scored("{ weight: -3, curve: square }"),
        &[1.0, 0.9375, 0.75, 0.0],
    );
}

#[test]
fn the_score_is_a_weighted_mean() {
    let tests = "{ distance: {}, score: { weight: 3 } }, { distance: {}, score: { weight: -1 } }";
    assert_near(&scores(tests), &[0.25, 0.375, 0.5, 0.75]);
}

#[test]
fn with_no_weight_every_survivor_scores_one() {
    assert_eq!(scores(""), [1.0; 4]);
    assert_eq!(scored("{ weight: 0 }"), [1.0; 4]);
}

#[test]
fn a_yes_no_test_scores_one_or_zero_even_when_all_agree() {
    let hidden = over(
        [at(6.0, 0.0), at(7.0, 0.0)],
        "tests: [{ line_of_sight: { to: self }, score: {} }]",
    );
    assert_eq!(hidden.scores(), [0.0, 0.0]);
}

#[test]
fn huge_weights_and_ranges_still_give_scores_from_zero_to_one() {
    let test = "{ distance: {}, score: { weight: 3e38, range: [-3e38, 3e38], ideal: 3e38 } }";
    assert!(
        scores(&format!("{test}, {test}"))
            .iter()
            .all(|score| (0.0..=1.0).contains(score))
    );
}

#[test]
fn any_number_can_be_a_parameter() {
    let text = "
parameters: { far: 4, peak: 0.5, count: 1, strength: ~ }
tests:
  - distance: {}
    keep: { max: far }
    score: { range: [0, far], weight: strength, curve: [[0, 0], [peak, 1], [1, 0]] }
pick: { top: count }";
    let mut case = over(row(&[1.0, 2.0, 3.0, 5.0]), text);
    case.request
        .set_parameter(case.query.parameter("strength").unwrap(), 2.0);
    assert_near(&case.scores(), &[0.5, 1.0, 0.5, -1.0]);
    for (name, value) in [("far", 5.0), ("peak", 0.6), ("count", 2.0)] {
        case.request
            .set_parameter(case.query.parameter(name).unwrap(), value);
    }
    assert_eq!(case.positions(), row(&[3.0, 2.0]));
}
