//! A save outlives changes to the code of a game's own nodes.

use crate::fortress;
use crate::host::{Host, builder, orc, versioned};
use foeman::bt::{Compiler, Memory, NodeState, NodeType, Status, Task, TaskDef, Tick};
use foeman::{AssetLoader, Frame, Game, Level, Registry, Reset, ResetKind, Seconds, Value};
use serde::{Deserialize, Serialize};
use std::marker::PhantomData;

/// One build's type for a count.
trait Counter: NodeState {
    fn next(&mut self) -> i64;
}

macro_rules! counters {
    ($($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty),* })*) => {$(
        #[derive(Clone, Default, Serialize, Deserialize)]
        struct $name { $($(#[$attribute])* $field: $type,)* count: i64 }

        impl Counter for $name {
            fn next(&mut self) -> i64 {
                self.count += 1;
                self.count
            }
        }
    )*};
}

counters! {
    First {}
    WithDefault { #[serde(default)] extra: u8 }
    WithoutDefault { extra: u8 }
}

/// CBOR alone would read `Some(None)` back as `None`.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Nested(Option<Option<u8>>);

impl Counter for Nested {
    fn next(&mut self) -> i64 {
        1 + i64::from(self.0.replace(None).is_some())
    }
}

/// Each second it raises the counts of its state `S` and of its memory `M`.
#[derive(Deserialize, schemars::JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "", rename = "Count")]
struct CountDef<S, M> {
    #[serde(skip)]
    types: PhantomData<(S, M)>,
}

struct Count<S, M>(Memory<M>, PhantomData<S>);

impl<S: Counter, M: Counter> TaskDef<Game> for CountDef<S, M> {
    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let Self { types: _ } = self;
        Some(Count::<S, M>(compiler.memory(), PhantomData))
    }
}

impl<S: Counter, M: Counter> Task<Game> for Count<S, M> {
    type State = S;

    fn start(&self, state: &mut S, cx: &mut Tick<'_, '_, Game>) -> Status {
        let mut memory = cx.recall(&self.0);
        cx.host
            .raise(format!("{} {}", state.next(), memory.next()), Value::Unset);
        cx.remember(&self.0, memory);
        cx.wake_after(Seconds::new(1.0));
        Status::Waiting
    }
}

fn registry<S: Counter, M: Counter>() -> Registry {
    let (mut registry, count) = (Registry::default(), NodeType::task::<CountDef<S, M>>());
    registry.nodes.add("game.count", count).unwrap();
    registry
}

fn build<S: Counter, M: Counter>() -> Host {
    let root = "{ parallel: [[log: entered, { hold_tag: counting, do: game.count }], [wait: 3, log: waited]] }";
    let loader = AssetLoader::new().registry(registry::<S, M>());
    let assets = loader
        .text("orc.yaml", &versioned(&orc("", "", root)))
        .load();
    Host::of(builder(&assets.unwrap()).build().unwrap())
}

fn listed(resets: &[Reset]) -> Vec<(ResetKind, &str)> {
    resets
        .iter()
        .map(|reset| (reset.kind(), reset.name()))
        .collect()
}

/// Saves `old` after three counts, and gives what `new` reset and its next count. The rest of the tree runs on.
fn next_count(mut old: Host, mut new: Host) -> (Vec<Reset>, String) {
    let agent = old.enemy("orc", 0.0, 0.0);
    old.run(2.5);
    let resets = new.world.restore(old.world.save().unwrap()).unwrap();
    new.run(0.7);
    assert!(new.has_tag(agent, "counting"));
    assert_eq!(new.logs(), ["waited"]);
    (resets, new.texts("custom", "name").concat())
}

#[test]
fn a_field_with_a_default_can_be_added_or_removed() {
    let (plain, grown) = (build::<First, First>, build::<WithDefault, WithDefault>);
    assert_eq!(next_count(plain(), grown()), (vec![], "4 4".into()));
    assert_eq!(next_count(grown(), plain()), (vec![], "4 4".into()));
}

#[test]
fn a_state_that_no_longer_decodes_restarts_only_its_branch() {
    let (resets, count) = next_count(build::<First, First>(), build::<WithoutDefault, First>());
    assert_eq!(
        (listed(&resets), &*count),
        (vec![(ResetKind::Branch, "game.count")], "1 4")
    );
}

#[test]
fn a_memory_that_no_longer_decodes_is_reported_and_starts_afresh() {
    let (resets, count) = next_count(build::<First, First>(), build::<First, WithoutDefault>());
    assert_eq!(
        (listed(&resets), &*count),
        (vec![(ResetKind::Memory, "game.count")], "4 1")
    );
}

#[test]
fn a_value_that_cbor_would_change_comes_back_as_it_was() {
    assert_eq!(
        next_count(build::<Nested, Nested>(), build::<Nested, Nested>()),
        (vec![], "2 2".into())
    );
}

#[test]
fn a_save_of_the_first_release_loads_after_a_node_has_gained_a_field() {
    let loader = AssetLoader::new().registry(registry::<WithDefault, First>());
    let assets = loader.text("assets.yaml", fortress::ASSETS).load().unwrap();
    let level = Level::from_baked(include_bytes!("samples/0.1.0/fortress.level")).unwrap();
    let mut host = fortress::empty(&assets, level, Frame::default());
    let resets = host
        .world
        .restore(include_bytes!("samples/0.1.0/fortress.save"))
        .unwrap();
    let branches: Vec<_> = listed(&resets)
        .into_iter()
        .filter(|(kind, _)| *kind != ResetKind::Memory)
        .collect();
    assert_eq!(branches, [(ResetKind::Branch, "game.count")]);
    host.run(0.5);
    assert_eq!(
        (host.texts("custom", "name"), host.logs()),
        (vec!["1 1".into()], vec!["alarmed".into()])
    );
}
