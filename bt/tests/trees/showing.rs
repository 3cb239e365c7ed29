use crate::rig::*;
use crate::subtrees::with_subtrees;
use foeman_bt::Outline;

fn outline(text: &str) -> Outline {
    Rig::from_text(text).agent.tree().outline().clone()
}

#[test]
fn an_outline_has_a_line_for_each_written_node() {
    let root = "
services: [{log: hi, every: 2}]
selector:
  - {when: a, restart_on_change: [n, x], name: flee, subtree: run, with: {far: 3}}
  - switch: {key: state, cases: {calm: idle}, default: {optional: true, wait: {seconds: 1, deviation: x}}}";
    let text = with_subtrees(
        root,
        &["tree: run, arguments: {far: float}, root: {wait: far}"],
    );
    let expected = "\
main
└─ [service log: hi (every: 2)] selector
   ├─ [when: a (restart_on_change: n, x)] subtree: run (far: 3) \"flee\"
   │  └─ wait: far
   └─ switch: {key: state}
      ├─ calm -> idle
      └─ default -> [optional] wait: {seconds: 1, deviation: x}
";
    assert_eq!(outline(&text).to_string(), expected);
}

#[test]
fn an_authors_text_stays_text_in_every_format() {
    let tree = outline(&file(
        r#"random_selector: [{weight: 2, log: "\"]; <b>`x` &lt;\\\n\e"}]"#,
    ));
    assert_eq!(
        tree.to_mermaid(),
        "flowchart TD\n    n0[\"random_selector\"]\n    \
         n1(\"log: #34;#93;#59; #60;b#62;#96;x#96; #38;lt#59;#92;  \")\n    n0 -->|\"weight: 2\"| n1\n"
    );
    assert_eq!(
        tree.to_dot(),
        r#"digraph "main" {
    ordering=out;
    n0 [label="random_selector", shape=box];
    n1 [label="log: \"]; <b>`x` &amp;lt;\\  ", shape=box, style=rounded];
    n0 -> n1 [label="weight: 2"];
}
"#
    );
    assert_eq!(tree.to_string().matches(char::is_control).count(), 3);
}
