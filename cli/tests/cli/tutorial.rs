//! Follows the tutorial: writes each file, runs each command, and looks for the output that it shows.

use crate::sandbox::Sandbox;

#[test]
fn the_tutorial_does_what_it_says_and_ends_with_the_project_that_new_makes() {
    let sandbox = Sandbox::with(&[]);
    let (mut printed, mut shown) = (String::new(), 0);
    for block in include_str!("../../../docs/tutorial.md")
        .split("```")
        .skip(1)
        .step_by(2)
    {
        let mut lines = block.lines();
        match lines.next().unwrap() {
            "yaml" => {
                let heading = lines.next().unwrap().strip_prefix("# ").unwrap();
                let text: String = lines.map(|line| format!("{line}\n")).collect();
                match heading.strip_prefix("add to ") {
                    Some(name) => sandbox.write(name, sandbox.read(name) + &text),
                    None => sandbox.write(heading, text),
                }
            }
            "sh" => {
                let outcome = sandbox.run(lines.next().unwrap().strip_prefix("foeman ").unwrap());
                assert_eq!(
                    outcome.status == Some(0),
                    !outcome.stderr.contains("error"),
                    "{}",
                    outcome.stderr
                );
                printed = outcome.stdout + &outcome.stderr;
            }
            "text" => {
                let mut rest = printed.lines();
                for line in lines.filter(|line| line.trim() != "…") {
                    assert!(
                        rest.any(|found| found == line),
                        "no `{line}` in:\n{printed}"
                    );
                }
                shown += 1;
            }
            other => assert!(other.starts_with("rust"), "{other}"),
        }
    }
    assert!(shown >= 5);

    let made = Sandbox::with(&[]);
    made.run("new .").text();
    for name in ["scene.yaml", "guard.yaml", "senses.yaml", "tree.yaml"] {
        assert!(
            made.read(name)
                .lines()
                .skip(1)
                .eq(sandbox.read(name).lines()),
            "{name}"
        );
    }
}
