//! `path` and `trace` against answers that other programs gave, found through `FOEMAN_TEST_DATA`.

use std::process::Command;

const LEVELS: [(&str, &str); 4] = [
    ("dungeon", "1"),
    ("nav_test", "1"),
    ("undulating", "1"),
    ("pandora", "0.1"),
];

/// A command's output beside the reference file that was its input.
struct Comparison {
    found: String,
    expected: String,
}

impl Comparison {
    fn run(command: &str, level: &[&str], pairs: &str) -> Self {
        let data = std::env::var_os("FOEMAN_TEST_DATA").expect("FOEMAN_TEST_DATA is not set");
        let mut program = Command::new(env!("CARGO_BIN_EXE_foeman"));
        let output = program
            .current_dir(&data)
            .args([command, "--pairs", pairs])
            .args(level)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let found = String::from_utf8(output.stdout).unwrap();
        let expected = std::fs::read_to_string(std::path::Path::new(&data).join(pairs)).unwrap();
        assert!(found.lines().count() == expected.lines().count() && found.lines().count() > 100);
        Self { found, expected }
    }

    /// For each row, a column of ours and one of the reference's. An empty cell is `None`.
    fn columns(&self, ours: &str, theirs: &str) -> Vec<(Option<f64>, Option<f64>)> {
        let column = |table: &str, name: &str| -> Vec<Option<f64>> {
            let mut rows = table.lines().map(|row| row.split(','));
            let place = rows
                .next()
                .unwrap()
                .position(|heading| heading == name)
                .unwrap();
            rows.map(|mut row| row.nth(place)?.parse().ok()).collect()
        };
        column(&self.found, ours)
            .into_iter()
            .zip(column(&self.expected, theirs))
            .collect()
    }

    fn agreement(&self, column: &str) -> f64 {
        let rows = self.columns(column, column);
        rows.iter()
            .filter(|(found, expected)| found == expected)
            .count() as f64
            / rows.len() as f64
    }
}

#[test]
#[ignore = "it needs FOEMAN_TEST_DATA"]
fn trace_agrees_with_every_reference_ray() {
    for (name, scale) in LEVELS {
        let level = ["--level", &format!("levels/{name}.obj"), "--scale", scale];
        let rays = Comparison::run("trace", &level, &format!("levels/{name}.rays.csv"));
        assert_eq!(rays.agreement("blocked"), 1.0, "{name}");
    }
}

#[test]
#[ignore = "it needs FOEMAN_TEST_DATA"]
fn path_agrees_with_detour_on_what_can_be_reached() {
    for (name, scale) in LEVELS {
        let level = ["--level", &format!("levels/{name}.obj"), "--scale", scale];
        let paths = Comparison::run("path", &level, &format!("levels/{name}.paths.csv"));
        assert!(paths.agreement("reachable") >= 0.99, "{name}");
    }
}

#[test]
#[ignore = "it needs FOEMAN_TEST_DATA"]
fn every_path_is_as_short_as_the_reference_says_it_can_be() {
    let mut cases = vec![(
        "navmeshes/iron_harvest.navmesh.obj".into(),
        "navmeshes/iron_harvest.paths.csv".into(),
    )];
    for name in ["dungeon", "nav_test", "undulating"] {
        let pairs = format!("levels/{name}.paths.csv");
        cases.push((format!("navmeshes/{name}.navmesh.obj"), pairs));
    }
    for (level, pairs) in cases {
        let paths = Comparison::run("path", &["--navmesh", &level], &pairs);
        for (row, lengths) in paths
            .columns("flat_length", "shortest_flat_length")
            .into_iter()
            .enumerate()
        {
            let agrees = match lengths {
                (Some(found), Some(expected)) => {
                    (found - expected).abs() <= 0.01 + 0.001 * expected
                }
                (found, expected) => found == expected,
            };
            assert!(agrees, "{level}, row {row}: {lengths:?}");
        }
    }
}
