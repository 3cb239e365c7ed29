//! Nodes that are known only by their description, and schemas.

use crate::extending::game;
use crate::rig::*;
use foeman_bt::*;
use foeman_core::Seconds;
use foeman_core::load::{Diagnostics, Documents, Node, Source};

fn declared() -> NodeRegistry<Game> {
    let (mut documents, mut diagnostics) = (Documents::default(), Diagnostics::default());
    documents.add_source(
        &Source::new("nodes.json", game().export("mine").to_string()),
        &mut diagnostics,
    );
    let mut registry = registry();
    registry.declare(&documents, &mut diagnostics);
    assert!(diagnostics.is_empty(), "{diagnostics}");
    registry
}

const USES_ALL: &str = "
services: {game.hear: {if: a, set: {n: 1}}}
game.token: true
game.rota:
  - {if: game.scared, game.step: {target: foe, gait: run, count: n, quiet: true}}
  - game.odd: game.twice(n)";

#[test]
fn an_exported_description_checks_trees_as_the_code_does() {
    let roots = [
        USES_ALL,
        "game.step: n",
        "game.step: {gait: rnu, target: foe}",
        "game.step: {target: foe, count: foe}",
        "game.step: {targte: foe}",
        "game.step",
        "game.rota: [wiat]",
        "game.odd: game.twice(foe)",
    ];
    for root in roots {
        let places = |registry| {
            Vec::from_iter(
                load(&file(root), &registry)
                    .1
                    .iter()
                    .map(|error| error.span().to_string()),
            )
        };
        assert_eq!(places(declared()), places(game()), "{root}");
        assert_eq!(places(game()).is_empty(), root == USES_ALL, "{root}");
    }
    let outline = |registry| {
        Rig::with(&file(USES_ALL), &registry)
            .agent
            .tree()
            .outline()
            .to_string()
    };
    assert_eq!(outline(declared()), outline(game()));
}

#[test]
fn a_declared_task_fails_until_it_is_given_a_stand_in() {
    let (text, mut registry) = (file("[game.step: foe, game.scared, log: done]"), declared());
    assert_eq!(
        Rig::with(&text, &registry).tick(),
        "`game.step` is only declared and has no stand-in, so it fails"
    );
    registry
        .stand_in("game.step", Outcome::Success, Seconds::new(2.0))
        .unwrap();
    registry
        .stand_in("game.scared", Outcome::Success, Seconds::ZERO)
        .unwrap();
    assert_eq!(Rig::with(&text, &registry).ticks(3), "||done");
    let error = registry
        .stand_in("game.stpe", Outcome::Success, Seconds::ZERO)
        .unwrap_err();
    assert!(error.to_string().ends_with("did you mean `game.step`?"));
}

#[test]
fn a_declaration_does_not_replace_code() {
    let text = format!("{}---\n{}", file("game.step: self"), game().export("mine"));
    let (trees, report) = load(&text, &game());
    let mut rig = Rig::new("idle");
    rig.agent
        .swap(trees.get("main").unwrap(), &mut rig.stage, rig.now);
    assert_eq!(
        (rig.tick(), report.to_string()),
        ("Walk>1".into(), String::new())
    );
}

#[test]
fn declaring_again_takes_the_new_parameters_and_keeps_the_stand_in() {
    let mut registry = NodeRegistry::<()>::new();
    let mut compile = |parameter: &str, stands_in: bool| {
        let text = format!(
            "{{version: 1, nodes: mine, declare: [{{name: g.howl, category: task, parameters: {{{parameter}: {{type: int}}}}}}]}}\n\
             ---\n{{version: 1, tree: main, root: {{g.howl: {{{parameter}: 1}}}}}}"
        );
        let (mut documents, mut report) = (Documents::default(), Diagnostics::default());
        documents.add_source(&Source::new("test", text), &mut report);
        registry.declare(&documents, &mut report);
        if stands_in {
            registry
                .stand_in("g.howl", Outcome::Success, Seconds::ZERO)
                .unwrap();
        }
        let trees = Trees::compile(&documents, &registry, &(), &mut report);
        report.into_result(Some(trees)).unwrap()
    };
    compile("pitch", true);
    let mut agent = TreeState::new(
        compile("volume", false).get("main").unwrap(),
        foeman_core::Rng::new(0),
    );
    assert_eq!(
        agent.tick(&mut (), foeman_core::GameTime::ZERO),
        Some(Outcome::Success)
    );
}

#[test]
fn faulty_declarations_are_reported() {
    assert_reports(
        "{version: 1, nodes: mine, declare: [{name: howl, category: task}, {name: g.a, category: tsak}, \
         {name: g.b, category: task, shorthand: q, parameters: {p: {type: flaot}}}, \
         {name: g.c, category: task}, {name: g.c, category: condition}]}",
        &[
            "needs a prefix",
            "did you mean `task`?",
            "did you mean `float`?",
            "unknown parameter `q`",
            "`g.c` is declared twice",
        ],
    );
}

fn is_valid(schema: &serde_json::Value, text: &str) -> bool {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.set_default_draft(boon::Draft::V7);
    compiler.add_resource("urn:tree", schema.clone()).unwrap();
    let compiled = compiler.compile("urn:tree", &mut schemas).unwrap();
    let document = Node::parse(&Source::new("t.yaml", text), &mut Diagnostics::default()).remove(0);
    schemas.validate(&document.to_json(), compiled).is_ok()
}

#[test]
fn the_schema_accepts_what_loads_and_refuses_what_is_misspelt() {
    for schema in [game().tree_schema(), declared().tree_schema()] {
        assert!(is_valid(&schema, &file(USES_ALL)));
        for root in [
            "wiat",
            "wait: {secnods: 1}",
            "wait",
            "game.step: {gait: run}",
            "{services: [lgo], do: idle}",
            "[[{abort: up}]]",
        ] {
            assert!(!is_valid(&schema, &file(root)), "{root}");
        }
    }
    let registry = game();
    let schema = registry.tree_schema();
    for seed in 0..10 {
        assert!(
            is_valid(&schema, &crate::random_trees::random_file(seed)),
            "{seed}"
        );
    }
    assert!(is_valid(
        &registry.enum_schema(),
        "{version: 1, enum: e, values: [p]}"
    ));
    assert!(!is_valid(&registry.enum_schema(), "{version: 1, enum: e}"));
    assert!(is_valid(
        &registry.nodes_schema(),
        &registry.export("mine").to_string()
    ));
}

#[test]
fn descriptions_come_from_doc_comments() {
    let all = game().descriptions();
    let step = all
        .iter()
        .find(|node| node.description().name() == "game.step")
        .unwrap();
    assert_eq!(
        (step.category(), step.shorthand()),
        (Category::Task, Some("target"))
    );
    assert_eq!(
        step.description().summary(),
        "Takes the next step of a walk."
    );
    assert_eq!(
        step.description().schema()["properties"]["target"]["description"],
        "Where to."
    );
}
