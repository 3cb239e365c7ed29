use foeman_core::{ActorId, Name, Vec3};
use foeman_store::{stored_enum, stored_struct};
use serde::{Deserialize, Serialize};

/// How a run went. Every time in it is 0 unless the request asked for timings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Each option that was tried, in order. The answer comes from the last.
    pub options: Vec<OptionReport>,
}

stored_struct!(Explanation as QueryExplanation { options });

/// One option of a query, as it ran.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OptionReport {
    /// Which option: 0 for the first, 1 for the first fallback.
    pub option: u32,
    /// How many items the generators made.
    pub generated: u32,
    /// Nanoseconds spent generating.
    pub generate_nanos: u64,
    /// Nanoseconds spent projecting.
    pub project_nanos: u64,
    /// Nanoseconds spent scoring and picking.
    pub pick_nanos: u64,
    /// The tests, in the file's order.
    pub tests: Vec<TestReport>,
    /// Every item in generation order, if the request asked for items.
    pub items: Vec<ItemReport>,
}

stored_struct!(OptionReport as OptionReport {
    option, generated, generate_nanos, project_nanos, pick_nanos, tests, items,
});

/// One test, as it ran.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TestReport {
    /// Its name in the file.
    pub name: Name,
    /// Its line in the file.
    pub line: u32,
    /// Whether its values are 1 for yes and 0 for no.
    pub is_yes_no: bool,
    /// How many items it measured. 0 if one of its contexts was an empty list.
    pub seen: u32,
    /// How many of them it dropped.
    pub dropped: u32,
    /// Nanoseconds spent in it.
    pub nanos: u64,
    /// The range that its scores used, if the request asked for items.
    pub range: Option<[f32; 2]>,
}

stored_struct!(TestReport as TestReport { name, line, is_yes_no, seen, dropped, nanos, range });

/// One item, and why it won or lost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ItemReport {
    /// Where it is, after projection if that found ground.
    pub position: Vec3,
    /// The actor that it stands for.
    pub actor: Option<ActorId>,
    /// What became of it.
    pub fate: Fate,
    /// Its score, if it survived.
    pub score: Option<f32>,
    /// One for each test, in the file's order.
    pub readings: Vec<Reading>,
}

stored_struct!(ItemReport as ItemReport { position, actor, fate, score, readings });

/// What became of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fate {
    /// It has this index among the picked items.
    Picked(u32),
    /// It passed every filter, and others were picked.
    Survived,
    /// Projection found no ground for it.
    OffNavmesh,
    /// The test with this index in [`OptionReport::tests`] dropped it.
    Dropped(u32),
}

stored_enum!(Fate as Fate { Picked(number), Survived, OffNavmesh, Dropped(number) });

/// What one test made of one item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reading {
    /// The raw value, unless the test did not see the item or found none, as for no path.
    pub value: Option<f32>,
    /// What the test gave, weight included, if it scores and the item survived.
    pub score: Option<f32>,
}

stored_struct!(Reading as Reading { value, score });
