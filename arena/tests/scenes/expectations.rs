//! Each kind of expectation can hold, and can fail.

use crate::support::play;

/// Two players, 3 m apart. `a` is noisy at 1 s and 3 s, and `b` at 2 s.
fn misses(expectation: &str) -> Vec<String> {
    let arena = play(&format!(
        "version: 1\nscene: test\nseconds: 5\nactors:
  - {{ name: a, at: [0, 0, 0], plan: [wait: 1, noise: 1, wait: 2, noise: 2] }}
  - {{ name: b, at: [3, 0, 0], plan: [wait: 2, noise: 1] }}
expect:\n  - {expectation}"
    ));
    arena.misses().iter().map(ToString::to_string).collect()
}

#[test]
fn each_kind_tells_a_true_claim_from_a_false_one() {
    let (a, b) = (
        "{ event: noise_made, agent: a }",
        "{ event: noise_made, agent: b }",
    );
    let at_most = |limit| {
        format!("{{ at_most: {limit}, from: {{ event: noise_made }}, to: {{ event: died }} }}")
    };
    let pairs = [
        (
            format!("{{ happens: {b}, by: 2.1 }}"),
            format!("{{ happens: {b}, by: 1.9 }}"),
        ),
        (
            format!("{{ happens: {a}, times: 2 }}"),
            format!("{{ happens: {a}, times: 3 }}"),
        ),
        (
            "{ happens: { event: noise_made }, for_each: '*' }".into(),
            "{ happens: { event: noise_made, loudness: { min: 2 } }, for_each: '*' }".into(),
        ),
        (
            format!("{{ never: {b}, after: 2.5 }}"),
            format!("{{ never: {a}, after: {b} }}"),
        ),
        (
            format!("{{ in_order: [{a}, {b}, {a}] }}"),
            format!("{{ in_order: [{b}, {a}, {b}] }}"),
        ),
        (
            format!("{{ first: {a}, before: {b} }}"),
            format!("{{ first: {b}, before: {a} }}"),
        ),
        (
            format!("{{ whenever: {b}, then: {a}, within: 1.1 }}"),
            format!("{{ whenever: {b}, then: {a}, within: 0.5 }}"),
        ),
        (at_most(2), at_most(1)),
        (
            "{ keep_apart: '*', distance: 2.9 }".into(),
            "{ keep_apart: '*', distance: 3.1 }".into(),
        ),
    ];
    for (true_claim, false_claim) in pairs {
        assert_eq!(misses(&true_claim), Vec::<String>::new());
        assert_eq!(misses(&false_claim).len(), 1, "{false_claim}");
    }
}

#[test]
fn a_claim_about_something_that_never_came_does_not_hold() {
    for empty in [
        "{ never: { event: hit }, after: { event: died } }",
        "{ whenever: { event: died }, then: { event: hit } }",
        "{ at_most: 1, from: { event: hit }, to: { event: died } }",
    ] {
        assert_eq!(misses(empty).len(), 1, "{empty}");
    }
}

#[test]
fn a_miss_tells_the_place_the_seed_the_time_and_the_events_around_it() {
    let report = &misses("{ that: b keeps quiet, never: { event: noise_made, agent: b } }")[0];
    assert!(
        report.starts_with("<text>:8:5: seed 0, at 2.03 s: expected that b keeps quiet, but"),
        "{report}"
    );
    assert_eq!(report.matches("a noise_made").count(), 2, "{report}");
}
