use crate::rig::*;
use crate::subtrees::with_subtrees;
use foeman_bt::*;
use foeman_core::load::{Diagnostics, Documents};

#[test]
fn one_load_reports_every_error_with_its_place() {
    let text = file(
        "
selectr:
  - wiat: 1
  - wait: {secnods: 1}
  - wait: foe
  - when: stat == calm
    set: {state: clam}
  - sequence: []
  - {id: twin, subtree: nowhere}
  - {id: twin, wait: -1}
  - {wait: 1, idle: }
  - cooldown: 3
  - {abort: self, services: [lgo: x], do: idle}",
    );
    assert_reports(
        &text,
        &[
            "t.yaml:5:3: error: unknown node or field `selectr`",
            "did you mean `selector`?",
            "t.yaml:6:7: error: unknown node or field `wiat`",
            "t.yaml:7:14: error: unknown field `secnods`",
            "t.yaml:8:13: error: expected float, but `foe` has the type actor",
            "t.yaml:9:13: error: unknown key `stat`",
            "t.yaml:10:20: error: unknown enum value `clam`",
            "t.yaml:11:7: error: `sequence` has no children",
            "t.yaml:12:27: error: unknown tree `nowhere`",
            "t.yaml:13:12: error: a second node has the id `twin`",
            "t.yaml:13:24: error: expected a time of 0 seconds or more",
            "t.yaml:14:17: error: a node cannot be both `wait` and `idle`",
            "t.yaml:15:7: error: this node does not say what it runs",
            "t.yaml:16:8: error: `abort` needs a `when`",
            "t.yaml:16:32: error: unknown service `lgo`",
        ],
    );
    assert_eq!(load(&text, &registry()).1.errors().count(), 14);
}

#[test]
fn a_faulty_declaration_is_reported_once_and_not_at_each_use() {
    let text = "{version: 1, tree: main, root: {when: p and q, set: r = 1}, \
        blackboard: {p: boool, q: {enum: nowhere}, r: {type: int, default: 0.5}, self: int, s: {enum: [x, x]}, t: {}}}";
    assert_reports(
        text,
        &[
            "did you mean `bool`?",
            "unknown enum `nowhere`",
            "`self` cannot be",
            "`x` is given twice",
            "`t` needs either",
        ],
    );
    assert_eq!(load(text, &registry()).1.errors().count(), 6);
}

#[test]
fn a_branch_that_can_never_run_is_a_warning() {
    for root in [
        "selector: [{optional: true, wait: 1}, idle]",
        "selector: [[set: n = 1, idle], fail]",
        "[{repeat: forever, wait: 1}, idle]",
        "[{invert: true, do: succeed}, idle]",
        "{if: false, do: idle}",
    ] {
        let (trees, report) = load(&file(root), &registry());
        assert!(
            trees.get("main").is_some()
                && report
                    .to_string()
                    .contains("warning: this branch can never run"),
            "{root}"
        );
    }
    for root in [
        "selector: [{when: a, do: idle}, idle]",
        "[{when: a, optional: true, repeat: forever, wait: 1}, idle]",
    ] {
        assert_eq!(report(&file(root)), "");
    }
}

fn nesting(root: &str) -> String {
    let rig = Rig::new(root);
    Vec::from_iter(
        rig.agent
            .tree()
            .outline()
            .nodes()
            .iter()
            .map(|node| node.kind().as_str()),
    )
    .join(" ")
}

#[test]
fn decorators_nest_in_one_order_whatever_the_file_says_unless_do_is_used() {
    let mut keys = [
        "optional: true",
        "when: a",
        "if: b",
        "cooldown: 1",
        "services: [log: x]",
        "time_limit: 1",
        "repeat: 2",
        "invert: true",
        "wait: 1",
    ];
    for _ in 0..2 {
        assert_eq!(
            nesting(&format!("{{{}}}", keys.join(", "))),
            "optional when if cooldown log time_limit repeat invert wait"
        );
        keys.reverse();
    }
    assert_eq!(
        nesting("{repeat: 2, do: {cooldown: 1, wait: 1}}"),
        "repeat cooldown wait"
    );
}

#[test]
fn the_manual_lists_every_standard_node_and_each_decorators_order() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/trees.md")).unwrap();
    for node in NodeRegistry::<()>::new().descriptions() {
        let name = node.description().name();
        let row = node
            .order()
            .map_or(String::new(), |order| format!("| {order} |"));
        let names_it =
            |line: &str| line.contains(&format!("`{name}`")) || line.contains(&format!("`{name}:"));
        assert!(
            manual
                .lines()
                .any(|line| line.starts_with(&row) && names_it(line)),
            "{name}"
        );
        assert!(!node.description().summary().is_empty(), "{name}");
    }
    let blocks = manual
        .split("```yaml\n")
        .skip(1)
        .map(|block| block.split("```").next().unwrap());
    assert_eq!(report(&Vec::from_iter(blocks).join("---\n")), "");
}

#[test]
fn a_bare_word_is_a_constant_in_a_name_field_and_a_dollar_makes_it_a_key() {
    let mut rig = Rig::once(
        "[send_event: word, send_event: $word, send_event: $$word, send_event: no, send_event: on, send_event: 1e3]",
    );
    rig.set("word", "held").tick();
    let names = Vec::from_iter(rig.stage.sent.iter().map(|event| event.name.as_str()));
    assert_eq!(names, ["word", "held", "$word", "no", "on", "1e3"]);
}

#[test]
fn a_leading_bang_is_refused_with_advice_and_works_in_quotes() {
    assert_reports(&file("if: !a && b\nlog: x"), &["error", "write `not`"]);
    let mut rig = Rig::new("if: '!a && b'\nlog: x");
    assert_eq!(rig.set("b", true).tick() + &rig.set("a", true).tick(), "x");
}

#[test]
fn a_games_names_need_a_prefix() {
    let node = || NodeType::<()>::task_fn("Howls.", |_| Status::Success);
    let mut registry = NodeRegistry::new();
    assert!(
        registry
            .add("howl", node())
            .unwrap_err()
            .to_string()
            .contains("`game.howl`")
    );
    assert!(
        registry.add("game.howl", node()).is_ok() && registry.add("game.howl", node()).is_err()
    );
}

#[test]
fn yaml_json_and_the_builder_give_the_same_tree() {
    let yaml = "
version: 1
tree: main
blackboard: {state: {enum: [calm, angry], default: calm}, n: {type: int, default: 2}}
root:
  services: [{log: tick, every: 2}]
  selector:
    - {when: state == angry, repeat: 2, do: {if: n > 0, wait: n}}
    - {subtree: rest, with: {time: 1.5}}
---
{version: 1, tree: rest, arguments: {time: float}, root: [wait: time, idle]}";
    let root = NodeBuilder::selector([
        NodeBuilder::new("wait", "n")
            .only_if("n > 0")
            .nested()
            .when("state == angry")
            .and("repeat", 2),
        NodeBuilder::new("subtree", "rest").bind("time", 1.5),
    ]);
    let rest = NodeBuilder::sequence([
        NodeBuilder::new("wait", "time"),
        NodeBuilder::new("idle", ()),
    ]);
    let built = [
        TreeBuilder::new(
            "main",
            root.service(NodeBuilder::new("log", "tick").and("every", 2)),
        )
        .key("state", &Type::one_of(["calm", "angry"]), "calm")
        .key("n", &Type::Int, 2),
        TreeBuilder::new("rest", rest).argument("time", &Type::Float),
    ];
    let json = built
        .each_ref()
        .map(|tree| serde_json::to_string(tree).unwrap())
        .join("\n---\n");
    let (mut documents, mut diagnostics) = (Documents::default(), Diagnostics::default());
    built
        .into_iter()
        .for_each(|tree| tree.add_to(&mut documents, &mut diagnostics));
    let built = Trees::compile(&documents, &registry(), &(), &mut diagnostics);
    let expected = Rig::from_text(yaml).agent.tree().clone();
    for trees in [built, Rig::from_text(&json).trees] {
        let tree = trees.get("main").unwrap();
        assert_eq!(
            (tree.outline().to_string(), tree.fingerprint()),
            (expected.outline().to_string(), expected.fingerprint())
        );
    }
}

#[test]
fn the_builder_refuses_a_key_that_is_given_twice() {
    let mut diagnostics = Diagnostics::default();
    let root = NodeBuilder::sequence([NodeBuilder::new("idle", ()).when("a").when("b")]);
    TreeBuilder::new("main", root).add_to(&mut Documents::default(), &mut diagnostics);
    assert!(diagnostics.to_string().contains("`when` is given twice"));
}

fn chain(length: usize, root: impl Fn(String) -> String, last: &str) -> String {
    let link = |index: usize| {
        format!(
            "tree: t{index}, root: {}",
            root(format!("{{subtree: t{}}}", index + 1))
        )
    };
    let links: Vec<_> = (0..length)
        .map(link)
        .chain([format!("tree: t{length}, root: {last}")])
        .collect();
    with_subtrees(
        "subtree: t0",
        &Vec::from_iter(links.iter().map(String::as_str)),
    )
}

#[test]
fn a_tree_at_the_depth_limit_runs_and_a_deeper_one_is_refused() {
    let mut rig = Rig::from_text(&chain(
        MAX_DEPTH / 2 - 1,
        |inner| format!("[{inner}]"),
        "{act: deep}",
    ));
    assert_eq!(rig.tick() + &rig.stop(), "deep+deep!");
    assert_reports(
        &chain(MAX_DEPTH / 2, |inner| format!("[{inner}]"), "idle"),
        &["nest more than 128 deep"],
    );
}

#[test]
fn subtrees_that_multiply_are_refused_without_being_expanded_in_full() {
    let forty_of = |inner: String| format!("[{}]", vec![inner; 40].join(", "));
    assert_reports(&chain(3, forty_of, "idle"), &["more than 20000 nodes"]);
    assert_reports(
        &chain(9, forty_of, "nonsense"),
        &["unknown node or field `nonsense`"],
    );
}
