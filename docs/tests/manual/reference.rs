//! Writes `docs/reference` from the parameter structs, and fails when it is out of date.

use crate::fields::{fields, one_line, table, takes, written_out};
use crate::pages::repository;
use foeman::Registry;
use foeman::base::load::{Description, Document, write_atomically};
use foeman::bt::{Category, NodeDescription};
use serde_json::Value;
use std::fs;

const UPDATE: &str = "FOEMAN_UPDATE_DOCS=1 cargo test -p foeman-docs";

fn entry(level: &str, name: &str, schema: &Value, notes: &str) -> String {
    let summary = one_line(schema["description"].as_str().unwrap_or_default());
    assert!(!summary.is_empty(), "`{name}` has no doc comment");
    let fields = fields(schema);
    let bare = match takes(schema) {
        takes if fields.is_empty() && !["map", "anything"].contains(&takes.as_str()) => {
            format!(" It takes: {takes}.")
        }
        _ => String::new(),
    };
    format!(
        "\n{level} `{name}`\n\n{summary}{bare}{notes}\n{}",
        table(&fields)
    )
}

fn index<'n>(names: impl Iterator<Item = &'n str>) -> String {
    names
        .map(|name| format!("`{name}`"))
        .collect::<Vec<_>>()
        .join(", ")
}

fn section<'d>(title: &str, of: impl Iterator<Item = &'d Description>) -> String {
    let all: Vec<_> = of.collect();
    let entries: String = all
        .iter()
        .map(|one| entry("###", one.name().as_str(), &one.schema(), ""))
        .collect();
    format!(
        "\n## {title}\n\n{}\n{entries}",
        index(all.iter().map(|one| one.name().as_str()))
    )
}

fn node_entry(node: &NodeDescription) -> String {
    let name = node.description().name().as_str();
    let short = node
        .shorthand()
        .map(|field| format!(" `{name}: …` sets `{field}`."));
    let order = node
        .order()
        .map(|order| format!(" Its [order](../trees.md#decorators) is {order}."));
    entry(
        "###",
        name,
        &node.description().schema(),
        &short.into_iter().chain(order).collect::<String>(),
    )
}

fn nodes(registry: &Registry) -> String {
    let mut page = "# Nodes\n\nA field takes a constant of its type, a key or an expression: see [parameters](../trees.md#parameters). \
                    `if`, `when`, `subtree` and `slot` are part of [the format](../trees.md) itself.\n"
        .to_owned();
    let all = registry.nodes.descriptions();
    let of = |category| all.iter().filter(move |node| node.category() == category);
    for (title, category) in [
        ("Composites", Category::Composite),
        ("Decorators", Category::Decorator),
        ("Tasks", Category::Task),
        ("Conditions", Category::Condition),
        ("Services", Category::Service),
    ] {
        page += &format!(
            "\n## {title}\n\n{}\n",
            index(of(category).map(|node| node.description().name().as_str()))
        );
        page.extend(of(category).map(node_entry));
    }
    page += "\n## Functions\n\n| Function | Gives |\n|---|---|\n";
    let row = |node: &NodeDescription| {
        format!(
            "| `{}` | {} |\n",
            node.signature().unwrap(),
            one_line(&node.description().summary())
        )
    };
    page.extend(of(Category::Function).map(row));
    page
}

fn queries(Registry { queries, .. }: &Registry) -> String {
    let sections = [
        section("Generators", queries.generators()),
        section("Tests", queries.tests()),
        section("Contexts", queries.contexts()),
    ];
    format!(
        "# Query parts\n\nWhat an [environment query](../queries.md) can name.\n{}",
        sections.concat()
    )
}

fn combat(
    Registry {
        combat, selectors, ..
    }: &Registry,
) -> String {
    let sections = [
        section("Gates", combat.gates.descriptions()),
        section("Scorers", combat.scorers.descriptions()),
        section("Filters", combat.filters.descriptions()),
        section("Target selectors", selectors.descriptions()),
    ];
    format!(
        "# Combat parts\n\nWhat [actions](../actions.md), [reactions](../reactions.md) and [targeting](../targeting.md) can name.\n{}",
        sections.concat()
    )
}

fn senses(registry: &Registry) -> String {
    let schema = registry.senses.schema();
    let entries: String = schema["properties"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, sense)| entry("##", name, sense, ""))
        .collect();
    format!(
        "# Senses\n\nWhat an archetype's `senses` can hold. [Perception](../perception.md) says how they work together.\n{entries}"
    )
}

fn files(registry: &Registry) -> String {
    let mut page = format!(
        "# Files\n\nEach document has `version: {}` and a key that gives its kind and name, such as `tree: guard`. Below, `a.b` is the \
         field `b` of the map `a` or of each map in the list `a`, and `*` is a name that you choose.\n",
        Document::VERSION
    );
    let mut schema = written_out(&foeman_arena::schema(registry));
    let step = schema
        .pointer_mut("/definitions/query/properties/tests/items/properties")
        .unwrap()
        .as_object_mut()
        .unwrap();
    step.retain(|name, _| {
        registry
            .queries
            .tests()
            .all(|test| test.name() != name.as_str())
    });
    for kind in Document::KINDS {
        let document = &mut schema["definitions"][kind];
        document["properties"]
            .as_object_mut()
            .unwrap()
            .retain(|name, _| ![kind, "version", "$schema"].contains(&name.as_str()));
        page += &entry("##", kind, document, "");
    }
    page
}

fn events(_: &Registry) -> String {
    let row = |event: &foeman::EventInfo| {
        format!(
            "| `{}` | {} | {} |\n",
            event.name(),
            index(event.fields().iter().copied()),
            one_line(event.summary())
        )
    };
    let rows: String = foeman_arena::event_catalog().map(row).collect();
    format!(
        "# Events\n\nEach has `time`, `event` and, where one applies, `agent`. The world's come first, then those that only the arena \
         raises.\n\n| Event | Other fields | Meaning |\n|---|---|---|\n{rows}"
    )
}

#[test]
fn the_reference_pages_are_up_to_date() {
    let (registry, folder) = (Registry::default(), repository().join("docs/reference"));
    let pages = [
        ("nodes.md", nodes(&registry)),
        ("queries.md", queries(&registry)),
        ("combat.md", combat(&registry)),
        ("senses.md", senses(&registry)),
        ("files.md", files(&registry)),
        ("events.md", events(&registry)),
    ];
    for (name, page) in pages {
        let page =
            format!("<!-- Written from the code's doc comments by `{UPDATE}`. -->\n\n{page}");
        if std::env::var_os("FOEMAN_UPDATE_DOCS").is_some() {
            write_atomically(folder.join(name), page.as_bytes()).unwrap();
        }
        let on_disk = fs::read_to_string(folder.join(name)).unwrap_or_default();
        assert!(
            on_disk.lines().eq(page.lines()),
            "docs/reference/{name} is out of date: run `{UPDATE}`"
        );
    }
}

#[test]
fn every_parameter_of_a_node_can_be_a_key_unless_it_is_needed_at_load() {
    let mut constants = Vec::new();
    for node in Registry::default()
        .nodes
        .descriptions()
        .iter()
        .filter(|node| node.category() != Category::Function)
    {
        let schema = node.description().schema();
        let fields = schema["properties"].as_object().into_iter().flatten();
        let fixed = fields.filter(|(_, field)| !field.to_string().contains("x-key-type"));
        constants.extend(fixed.map(|(name, _)| format!("{}.{name}", node.description().name())));
    }
    constants.sort();
    constants.dedup();
    let names_of_assets = [
        "check_point.run",
        "clear_influence.layer",
        "cover.query",
        "perceive.mapping",
        "query.by_role",
        "query.run",
        "stamp.layer",
        "use.object",
    ];
    let with_keys_inside = ["check_point.with", "cover.with", "log.text", "query.with"];
    constants.retain(|name| {
        !names_of_assets
            .iter()
            .chain(&with_keys_inside)
            .any(|known| known == name)
    });
    assert_eq!(constants, ["cooldown.tag", "token.scope"]);
}
