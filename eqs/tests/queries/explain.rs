use crate::support::{Case, at, row};
use foeman_eqs::{Explanation, Fate};

fn case() -> Case {
    let text = "generate: { points: { of: items } }
tests:
  - { line_of_sight: { to: self }, keep: true }
  - { distance: {}, keep: { min: 1 }, score: { weight: 2 } }";
    Case::new(text).with(
        "items",
        row(&[2.0, 4.0, 0.5, 8.0])
            .into_iter()
            .chain([at(0.0, 99.0)]),
    )
}

#[test]
fn every_item_has_its_values_and_scores_or_the_filter_that_dropped_it() {
    let items = case().explained();
    let fates: Vec<Fate> = items.iter().map(|item| item.fate).collect();
    assert_eq!(
        fates,
        [
            Fate::Survived,
            Fate::Picked(0),
            Fate::Dropped(1),
            Fate::Dropped(0),
            Fate::OffNavmesh
        ]
    );
    let readings = |item: usize| {
        items[item]
            .readings
            .iter()
            .map(|reading| (reading.value, reading.score))
            .collect::<Vec<_>>()
    };
    assert_eq!(readings(1), [(Some(1.0), None), (Some(4.0), Some(2.0))]);
    assert_eq!(readings(2), [(None, None), (Some(0.5), None)]);
    assert_eq!(readings(3), [(Some(0.0), None), (Some(8.0), None)]);
}

#[test]
fn every_test_has_its_counts_and_is_timed_only_on_request() {
    let mut case = case();
    assert_eq!(case.run().explanation(), None);
    case.request.set_explained(true);
    let explanation = case.run().explanation().unwrap().clone();
    let tests = explanation.options[0].tests.iter();
    let rows: Vec<_> = tests
        .map(|test| {
            (
                test.name.as_str(),
                test.line,
                test.seen,
                test.dropped,
                test.nanos,
                test.range,
            )
        })
        .collect();
    assert_eq!(
        rows,
        [
            ("line_of_sight", 5, 3, 1, 0, None),
            ("distance", 6, 4, 1, 0, Some([2.0, 4.0]))
        ]
    );
    assert_eq!(
        postcard::from_bytes::<Explanation>(&postcard::to_stdvec(&explanation).unwrap()).unwrap(),
        explanation
    );

    case.request.set_timed(true);
    assert!(
        case.run().explanation().unwrap().options[0]
            .tests
            .iter()
            .any(|test| test.nanos > 0)
    );
}
