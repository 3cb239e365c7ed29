//! The queries that the benchmarks use, which lie beside the test data.

use crate::support::{Case, at};
use foeman_core::load::Source;
use foeman_eqs::{Query, QueryRegistry};

#[test]
#[ignore = "it needs FOEMAN_TEST_DATA"]
fn the_reference_queries_load_and_answer() {
    let data = std::env::var_os("FOEMAN_TEST_DATA").expect("FOEMAN_TEST_DATA is not set");
    let case = |name: &str| {
        let source =
            Source::read(std::path::Path::new(&data).join("../queries").join(name)).unwrap();
        Case::of(Query::from_source(&source, &QueryRegistry::default()).unwrap())
    };
    let step = case("strafe.yaml")
        .with("attack_target", [at(-3.0, 0.0)])
        .positions();
    assert!((1.5..=5.0).contains(&step[0].length()));

    let spread = case("spread.yaml")
        .with("friends", [at(3.0, 0.0)])
        .with("rivals", [at(-1.0, 0.0)]);
    assert_eq!(spread.positions().len(), 10);

    let views = case("vantage.yaml")
        .with("target", [at(-8.0, 0.0)])
        .positions();
    assert!(views[0].length() < 1.0 && views.len() > 100);
}
