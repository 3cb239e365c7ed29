//! Each limit of `docs/limits.md`, passed by a wide margin in a process that may take 1 GiB.

use crate::sandbox::Sandbox;
use std::fs::File;

fn repeated(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn tree(rest: &str) -> String {
    format!("version: 1\ntree: t\n{rest}\n")
}

fn query(rest: &str) -> String {
    format!("version: 1\nquery: q\nproject: false\n{rest}\n")
}

/// Trees `t0`, `t1` and so on, each of which runs the one before it `uses` times.
fn subtrees(count: usize, uses: usize) -> String {
    let level = |n: usize| {
        let calls = format!("subtree: t{n}, ").repeat(uses);
        format!(
            "---\nversion: 1\ntree: t{}\nroot: {{ sequence: [{calls}] }}\n",
            n + 1
        )
    };
    "version: 1\ntree: t0\nroot: { wait: 1 }\n".to_owned() + &repeated(count, level)
}

fn xml(nodes: &str) -> String {
    format!("<root BTCPP_format=\"4\"><BehaviorTree ID=\"T\">{nodes}</BehaviorTree></root>")
}

fn square(side: u32) -> String {
    format!("v 0 0 0\nv 0 0 {side}\nv {side} 0 {side}\nv {side} 0 0\nf 1 2 3 4\n")
}

/// The last word of `arguments` is the file.
#[track_caller]
fn assert_refused(arguments: &str, content: impl AsRef<[u8]>, cause: &str) {
    let sandbox = Sandbox::with(&[("pairs.csv", "0,0,0,1,0,1\n"), ("floor.obj", &square(9))]);
    sandbox.write(arguments.rsplit(' ').next().unwrap(), content);
    assert_refused_in(&sandbox, arguments, cause);
}

#[track_caller]
fn assert_refused_in(sandbox: &Sandbox, arguments: &str, cause: &str) {
    let start = std::time::Instant::now();
    let outcome = sandbox.run_under("ulimit -d 1048576", arguments);
    println!("{:6.2} s  {cause}", start.elapsed().as_secs_f32());
    outcome.assert_fails(1, cause);
}

#[test]
fn huge_files_are_refused_unread() {
    let sandbox = Sandbox::with(&[("floor.obj", &square(9))]);
    for (arguments, cause) in [
        ("check a.yaml", "larger than 8 MiB"),
        ("import --out out a.xml", "larger than 8 MiB"),
        ("bake --out out a.obj", "larger than 2 GiB"),
        ("path --navmesh floor.obj --pairs a.csv", "128 MiB"),
        ("view a.rec", "not a Foeman recording"),
        ("replay a.inputs", "not an input log"),
    ] {
        let name = arguments.rsplit(' ').next().unwrap();
        // It takes no room on the disk.
        File::create(sandbox.path().join(name))
            .unwrap()
            .set_len(3 << 30)
            .unwrap();
        assert_refused_in(&sandbox, arguments, cause);
    }
}

#[test]
fn yaml_that_nests_or_multiplies_is_refused() {
    let refused = |text: String, cause| assert_refused("check a.yaml", text, cause);
    refused("- ".repeat(1_000_000), "nest more than 128 deep");
    refused("[".repeat(4_000_000), "nest more than 128 deep");
    refused(
        format!("[{}]", "1,".repeat(4_000_000)),
        "more than 1000000 values",
    );
    let doubling = repeated(60, |n| format!("k{}: &k{} [*k{n}, *k{n}]\n", n + 1, n + 1));
    refused(format!("k0: &k0 x\n{doubling}"), "more than 1000000 values");
    let logs = format!(
        "log: &a {}, {}",
        "x".repeat(1 << 20),
        "log: *a, ".repeat(9000)
    );
    refused(
        tree(&format!("root: {{ sequence: [{logs}] }}")),
        "aliases repeat more than 8 MiB",
    );
}

#[test]
fn trees_that_expand_too_far_are_refused() {
    let refused = |text: String, cause| assert_refused("check a.yaml", text, cause);
    refused(subtrees(4, 900), "20000 nodes");
    refused(subtrees(200, 1), "128");
    let users = repeated(20_000, |n| {
        format!("---\nversion: 1\ntree: u{n}\nroot: {{ subtree: t2 }}\n")
    });
    refused(subtrees(2, 90) + &users, "2000000 values");
    refused(
        subtrees(2, 90).replace("wait: 1", &format!("log: {}", "x".repeat(1 << 20))),
        "2000000 values",
    );
    let heirs = repeated(20_000, |n| {
        format!("---\nversion: 1\narchetype: a{n}\nextends: big\n")
    });
    let tags = repeated(2000, |n| format!("k{n}: 1,"));
    let keys = repeated(2000, |n| format!("k{n}: int,"));
    let big = format!("version: 1\narchetype: big\ntree: t\nkeys: {{ {tags} }}\n---\n")
        + &tree(&format!("root: {{ wait: 1 }}\nblackboard: {{ {keys} }}"));
    refused(big + &heirs, "inherit more than 2000000 values");
    let keys = repeated(10_000, |n| format!("  k{n}: int\n"));
    refused(
        tree(&format!("root: {{ wait: 1 }}\nblackboard:\n{keys}")),
        "4096 keys",
    );
    let values = repeated(50_000, |n| format!("v{n},"));
    refused(
        tree(&format!(
            "root: {{ wait: 1 }}\nblackboard: {{ k: {{ enum: [{values}] }} }}"
        )),
        "1024",
    );
    refused(
        tree(&format!(
            "root: {{ condition: {}1 > 0 }}",
            "1 + ".repeat(100_000)
        )),
        "512",
    );
    refused(
        tree(&format!(
            "root: {{ condition: {}true{} }}",
            "(".repeat(200),
            ")".repeat(200)
        )),
        "32",
    );
    let heirs = repeated(2000, |n| {
        format!("---\nversion: 1\narchetype: a{}\nextends: a{n}\n", n + 1)
    });
    refused(
        format!("version: 1\narchetype: a0\n{heirs}"),
        "more than 32",
    );
}

#[test]
fn a_crowd_too_large_for_a_scene_is_refused() {
    let scene =
        "version: 1\nscene: s\nseconds: 1\nactors: [{ name: a, count: 4000000000, at: [0, 0, 0] }]";
    assert_refused("run a.yaml", scene, "at most 200000 actors");
    let long_named = scene.replace(
        "a, count: 4000000000",
        &("a".repeat(100_000) + ", count: 200000"),
    );
    assert_refused("run a.yaml", long_named, "at most 256 bytes");
}

#[test]
fn queries_with_too_much_to_do_are_refused() {
    let refused = |text: &str, cause| assert_refused("query --at 0,0,0 a.yaml", query(text), cause);
    refused(
        "generate: { grid: { half_size: 16000, spacing: 1 } }",
        "1000000",
    );
    let tests = "{ random:, score: linear },".repeat(5000);
    refused(
        &format!("generate: current_location\ntests: [{tests}]"),
        "64",
    );
    refused(
        &format!("generate: [{}]", "current_location,".repeat(5000)),
        "64",
    );
}

#[test]
fn imports_that_nest_or_sprawl_are_refused() {
    let refused = |text: String, cause| assert_refused("import --out out a.xml", text, cause);
    refused(xml(&"<Inverter>".repeat(500_000)), "at most 60 deep");
    refused(xml(&"<A/>".repeat(1_000_000)), "100000 elements");
    refused(
        xml(&format!(
            "<A {}/>",
            repeated(100_000, |n| format!("a{n}=\"\" "))
        )),
        "256 attributes",
    );
}

#[test]
fn levels_too_large_to_bake_or_hold_are_refused() {
    let refused = |text: String, cause| assert_refused("bake --out out a.obj", text, cause);
    refused(square(9000), "250,000 tiles");
    refused(square(2_000_000), "1,000 km");
    refused(square(9) + "f" + &" 1".repeat(1_000_000), "1,024");
    refused(
        square(9) + &format!("f{}\n", " 1".repeat(1000)).repeat(8000),
        "4 million",
    );
    let rows = format!("    {}\n    {}\n", ".#".repeat(500), "#.".repeat(500)).repeat(500);
    assert_refused(
        "bake --out out a.yaml",
        format!("version: 1\nlevel: l\ntiles:\n  rows: |\n{rows}"),
        "250,000",
    );
}
