//! The events of a run, and its totals.

use foeman::Name;
use foeman_arena::{Arena, Record};
use std::collections::BTreeMap;
use std::io::{self, Write};

/// The events that are totalled, and what they are called.
const TOTALS: [(&str, &str); 8] = [
    ("ability_started", "abilities"),
    ("hit", "hits"),
    ("parried", "parries"),
    ("dodged", "dodges"),
    ("query_finished", "queries"),
    ("token_claimed", "tokens claimed"),
    ("died", "deaths"),
    ("query_failed", "queries that could not run"),
];

pub fn write(out: &mut impl Write, arena: &Arena, is_whole: bool) -> io::Result<()> {
    let scene = arena.scene();
    let description = scene.description().map_or_else(String::new, |text| {
        format!(": {}", text.trim().replace(char::is_control, " "))
    });
    writeln!(
        out,
        "{}{description}\n",
        scene.name().as_str().escape_debug()
    )?;
    match is_whole {
        true => arena
            .records()
            .iter()
            .try_for_each(|record| write_event(out, record))?,
        false => super::story::write_folded(out, arena.records())?,
    }
    write_totals(out, arena)
}

/// Writes a record's sentence, if it has one.
pub fn write_event(out: &mut impl Write, record: &Record) -> io::Result<()> {
    record.sentence().map_or(Ok(()), |sentence| {
        writeln!(out, "{:6.1} s  {sentence}", record.time())
    })
}

pub fn write_totals(out: &mut impl Write, arena: &Arena) -> io::Result<()> {
    let world = arena.world();
    let mut counts = BTreeMap::<&str, usize>::new();
    arena
        .records()
        .iter()
        .for_each(|record| *counts.entry(record.event()).or_default() += 1);
    let totals = TOTALS
        .iter()
        .filter_map(|(event, label)| Some(format!(", {label} {}", counts.get(event)?)));
    let (seconds, agents) = (world.now().as_f64(), world.agents().count());
    writeln!(
        out,
        "\nseconds {seconds:.1}, ticks {}, agents {agents}{}",
        world.ticks(),
        totals.collect::<String>()
    )?;
    writeln!(
        out,
        "stuck: {}; off the navmesh: {}",
        listed(arena.stuck()),
        listed(arena.off_navmesh())
    )
}

fn listed<'a>(names: impl Iterator<Item = &'a Name>) -> String {
    let names: Vec<_> = names
        .map(|name| name.as_str().escape_debug().to_string())
        .collect();
    if names.is_empty() {
        "nobody".into()
    } else {
        names.join(", ")
    }
}
