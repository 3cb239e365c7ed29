use crate::support::{Case, in_yard, load_with, over};
use crate::yard::Yard;
use foeman_core::Vec3;
use foeman_core::load::Diagnostics;
use foeman_eqs::{Environment, Item, Member, QueryError, QueryRegistry};

fn errors(body: &str) -> Vec<String> {
    let diagnostics = load_with(&QueryRegistry::default(), body).unwrap_err();
    diagnostics.errors().map(ToString::to_string).collect()
}

#[track_caller]
fn refused(body: &str, cause: &str) {
    let errors = errors(body);
    assert!(
        errors.len() == 1 && errors[0].contains(cause) && errors[0].starts_with("q.yaml:"),
        "{errors:#?}"
    );
}

#[test]
fn a_bad_generator_is_refused_with_its_place_and_cause() {
    for (generator, cause) in [
        (
            "{ grid: { half_size: 5, spacing: 0 } }",
            "q.yaml:3:44: error: expected a number above 0",
        ),
        (
            "{ grid: { half_size: 16000, spacing: 1 } }",
            "would generate 1024064001 items",
        ),
        (
            "{ grid: { half_size: 5, spacing: 1e-40 } }",
            "the limit is 1000000",
        ),
        (
            "{ grid: { half_size: .nan, spacing: 1 } }",
            "expected a number",
        ),
        ("{ grid: { half_size: 1e99, spacing: 1 } }", "found 1e99"),
        (
            "{ grid: { half_size: size, spacing: 1 } }",
            "unknown parameter `size`",
        ),
        ("{ gird: {} }", "did you mean `grid`?"),
        ("{ circle: { radius: 1 } }", "either `points` or `spacing`"),
        ("{ circle: { radius: 1, points: 2.5 } }", "a whole number"),
        ("{ donut: { inner: 3, outer: 2 } }", "above the upper bound"),
        (
            "{ cone: { range: 3, direction: { from: self } } }",
            "either `from` and `to`, or `facing`",
        ),
        (
            "{ points: { of: item } }",
            "`item` is the point being tested",
        ),
        (
            "{ points: { of: { alies: {} } } }",
            "did you mean `allies`?",
        ),
        ("[]", "from 1 to 64 generators"),
    ] {
        refused(&format!("generate: {generator}"), cause);
    }
}

#[test]
fn a_bad_test_is_refused_with_its_place_and_cause() {
    for (test, cause) in [
        ("{ distance: {} }", "needs `keep`, `score` or both"),
        ("{ distance: {}, keep: true }", "needs `min` or `max`"),
        ("{ distance: {}, kep: { min: 1 } }", "did you mean `keep`?"),
        (
            "{ distanse: {}, keep: { min: 1 } }",
            "did you mean `distance`?",
        ),
        (
            "{ distance: {}, random: {}, score: {} }",
            "a `-` of its own",
        ),
        (
            "{ distance: {}, keep: { min: 5, max: 1 } }",
            "above the upper bound",
        ),
        (
            "{ distance: {}, score: { range: [5, 1] } }",
            "above the upper bound",
        ),
        (
            "{ distance: {}, score: { curve: sqare } }",
            "did you mean `square`?",
        ),
        (
            "{ path_exists: {}, score: { ideal: 1 } }",
            "takes no `range` or `ideal`",
        ),
        (
            "{ path_exists: { from: self, to: self }, keep: true }",
            "not both",
        ),
        (
            "{ line_of_sight: { to: self, layers: [32] }, keep: true }",
            "from 0 to 31",
        ),
        ("distance", "expected a test"),
    ] {
        refused(
            &format!("generate: current_location\ntests: [{test}]"),
            cause,
        );
    }
}

#[test]
fn one_load_reports_every_error() {
    let body = "generate: { grid: { half_size: -1, spacing: 0 } }
tests:
  - { distance: { too: self }, keep: { max: far } }
pick: { near_best: 2 }
projcet: false";
    assert_eq!(errors(body).len(), 6, "{:#?}", errors(body));
}

const GRID: &str = "generate: { grid: { half_size: size, spacing: step } }";

#[test]
fn a_bad_default_is_refused_at_load() {
    refused(
        &format!("parameters: {{ size: 5, step: 0 }}\n{GRID}"),
        "`step` is 0, but line 4 needs a number above 0",
    );
    refused(
        &format!("parameters: {{ size: 1e5, step: 1 }}\n{GRID}"),
        "the limit is 1000000",
    );
}

#[test]
fn a_bad_parameter_is_refused_before_any_work() {
    let run = |values: &[f32]| {
        let tests = "tests: [{ distance: {}, keep: { min: 2, max: size } }]";
        let mut case = Case::new(&format!(
            "parameters: {{ size: ~, step: 1 }}\n{GRID}\n{tests}"
        ));
        case.query
            .parameters()
            .iter()
            .zip(values)
            .for_each(|(slot, &value)| case.request.set_parameter(slot.id(), value));
        case.try_run().unwrap_err().to_string()
    };
    assert_eq!(
        run(&[]),
        "the parameter `size` is not set and has no default"
    );
    assert!(run(&[5.0, 0.0]).starts_with("the parameter `step` is 0, but line 4"));
    assert!(run(&[f32::NAN]).starts_with("the parameter `size` is NaN"));
    assert!(run(&[1.0]).ends_with("line 5 needs at least 2"));
    assert!(run(&[16_000.0]).starts_with("the query would generate 1024064001 items"));
}

#[test]
fn too_many_members_are_refused_quickly() {
    let crowd = || vec![Vec3::ZERO; 40_000];
    let grids = Case::new("generate: { grid: { around: crowd, half_size: 5, spacing: 1 } }")
        .with("crowd", crowd());
    assert_eq!(grids.try_run(), Err(QueryError::TooManyItems(4_840_000.0)));
    let pairs = over(crowd(), "tests: [{ distance: { to: items }, score: {} }]");
    assert_eq!(
        pairs.try_run(),
        Err(QueryError::TooManyPairs("distance".into()))
    );
}

#[test]
fn nan_in_a_request_is_an_error() {
    let origin = Member::at(Vec3::ZERO);
    for member in [
        Vec3::NAN.into(),
        Vec3::splat(1e30).into(),
        origin.with_facing(Vec3::INFINITY),
        origin.with_value(f32::NAN),
    ] {
        assert_eq!(
            over([member], "").try_run(),
            Err(QueryError::BadMember("items".into()))
        );
    }
    let mut case = over([origin], "");
    case.request.recheck(Item::at(Vec3::NAN));
    assert_eq!(case.try_run(), Err(QueryError::BadPoint));
}

#[test]
fn a_request_for_another_query_is_an_error() {
    let case = Case {
        request: over([Vec3::X], "pick: all").request,
        query: over([Vec3::X], "").query,
    };
    assert_eq!(case.try_run(), Err(QueryError::QueryChanged));
}

#[test]
fn what_the_level_lacks_is_blamed_on_the_line_that_needs_it() {
    let case = Case::new(
        "generate: current_location
tests:
  - { line_of_sight: { to: self }, keep: true }
  - { area: { is: mudd }, keep: true }",
    );
    let (yard, mut diagnostics) = (Yard::default(), Diagnostics::default());
    let no_rays = Environment::new().with_navigation(&yard);
    case.query.check_environment(&no_rays, &mut diagnostics);
    let found: Vec<_> = diagnostics
        .errors()
        .map(|error| (error.span().line(), error.message()))
        .collect();
    assert_eq!(
        found,
        [
            (
                5,
                "this needs rays against level geometry, which the level does not offer"
            ),
            (6, "unknown area `mudd`")
        ]
    );
    assert!(matches!(
        case.try_in(&no_rays),
        Err(QueryError::NotOffered(_))
    ));
    assert!(case.try_in(&in_yard(&yard)).is_ok());
}

#[test]
fn an_explanation_that_would_fill_the_memory_is_refused() {
    let tests = ["{ distance: {}, score: {} }"; 9].join(", ");
    let mut case = Case::new(&format!(
        "generate: {{ grid: {{ half_size: 249.5, spacing: 1 }} }}\ntests: [{tests}]"
    ));
    case.request.set_explained(true);
    assert_eq!(case.try_run(), Err(QueryError::TooMuchToExplain(2_250_000)));
}
