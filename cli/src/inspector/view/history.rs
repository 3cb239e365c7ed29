//! Sorts a recording's frames into what the page reads. `cli/inspector/src/data` is its mirror.

use super::actor::ActorHistory;
use super::earlier::{self, Earlier};
use super::json::List;
use crate::inspector::page::Page;
use crate::inspector::recording::Recording;
use foeman::record::format::{
    Detail, Entry, Frame, Micros, Part, Patch, Plan, Point, Scenery, TreePicture, Who,
};
use serde_json::json;
use std::collections::BTreeMap;
use std::mem;

/// Query runs are unpacked a batch at a time, when one is looked at.
const QUERY_BATCH_BYTES: usize = 256 << 10;

/// Events are unpacked in pieces of this size, so that the page can show progress in between.
const EVENT_BATCH_BYTES: usize = 4 << 20;

/// The page marks what has happened in the last second, so it gets all of the one before its first.
const LEAD_IN: Micros = 1_000_000;

#[derive(Default)]
pub struct History {
    page: Page,
    /// Of every tick, shown or not.
    times: Vec<Micros>,
    first_tick: usize,
    trees: BTreeMap<u32, TreePicture>,
    /// Each with the tick from which it holds.
    scenery: Vec<(usize, Scenery)>,
    /// Each with the tick from which it holds. A plan of `None` ends the one before.
    patches: Vec<(usize, Part, Option<Plan>)>,
    /// Where in those each part's latest is.
    latest_patches: BTreeMap<Part, usize>,
    actors: BTreeMap<Who, ActorHistory>,
    earlier: Option<Earlier>,
    events: Batches,
    queries: Batches,
    bytes: usize,
}

#[derive(Default)]
struct Batches {
    open: List,
    in_open: u32,
    closed: u32,
}

impl Batches {
    fn close(&mut self, name: &str, page: &mut Page) {
        page.add(
            &format!("{name}-{}", self.closed),
            &mem::take(&mut self.open).into_json(),
        );
        (self.in_open, self.closed) = (0, self.closed + 1);
    }
}

impl History {
    /// The page shows the frames from the time `from` on.
    pub fn add(&mut self, mut frame: Frame, from: Micros) -> serde_json::Result<()> {
        let is_shown = frame.time >= from;
        // The level's earlier changes are folded into one.
        let level_tick = if is_shown { self.times.len() } else { 0 };
        self.trees
            .extend(frame.trees.drain(..).map(|tree| (tree.id, tree)));
        if let Some(scenery) = frame.scenery.take() {
            self.scenery.pop_if(|(tick, _)| *tick == level_tick);
            let corners: usize = scenery.obstacles.iter().map(Vec::len).sum();
            self.bytes += usize::from(is_shown) * corners * size_of::<Point>();
            self.scenery.push((level_tick, scenery));
        }
        for entry in frame
            .entries
            .extract_if(.., |entry| matches!(entry.detail, Some(Detail::Level(_))))
        {
            if let Some(Detail::Level(patches)) = entry.detail {
                patches
                    .into_iter()
                    .for_each(|patch| self.add_patch(level_tick, patch));
            }
        }
        let tick = self.times.len() as u32;
        self.times.push(frame.time);
        self.bytes += size_of::<Micros>();
        self.first_tick += usize::from(!is_shown);
        if frame.time.saturating_add(LEAD_IN) < from {
            self.earlier.get_or_insert_default().add(tick, frame);
            return Ok(());
        }
        if let Some(earlier) = self.earlier.take() {
            self.add_earlier(earlier)?;
        }
        for pose in frame.moves {
            self.bytes += self
                .actors
                .entry(pose.who)
                .or_default()
                .add_move(tick, pose)?;
        }
        let gone = earlier::gone_in(&frame.facts);
        for (who, fact) in frame.facts {
            self.bytes += self.actors.entry(who).or_default().add_fact(tick, fact)?;
        }
        for who in gone.iter().filter(|_| !is_shown) {
            self.actors.remove(who);
        }
        frame
            .entries
            .into_iter()
            .try_for_each(|entry| self.add_entry(tick, entry))
    }

    fn add_patch(&mut self, tick: usize, (part, plan): Patch) {
        match self
            .latest_patches
            .get(&part)
            .map(|&at| &mut self.patches[at])
        {
            Some(latest) if latest.0 == tick || latest.2 == plan => latest.2 = plan,
            _ => {
                let shapes = plan.as_ref().map_or(0, |plan| {
                    plan.floors.len() + plan.walls.len() + plan.ground.len()
                });
                self.bytes += shapes * 4 * size_of::<Point>();
                self.latest_patches.insert(part.clone(), self.patches.len());
                self.patches.push((tick, part, plan));
            }
        }
    }

    fn add_earlier(&mut self, earlier: Earlier) -> serde_json::Result<()> {
        let (actors, mut entries) = earlier.into_parts();
        for (who, past) in actors {
            let actor = self.actors.entry(who).or_default();
            past.pose.map(|pose| actor.add_move(0, pose)).transpose()?;
            for (tick, fact) in past.into_facts() {
                actor.add_fact(tick, fact)?;
            }
        }
        entries.try_for_each(|(tick, entry)| self.add_entry(tick, entry))
    }

    fn add_entry(
        &mut self,
        tick: u32,
        Entry {
            who,
            name,
            text,
            detail,
        }: Entry,
    ) -> serde_json::Result<()> {
        let detail = match detail {
            Some(Detail::Query(picture)) => {
                let place = json!({ "query": [self.queries.closed, self.queries.in_open] });
                self.queries.open.push(&picture)?;
                self.queries.in_open += 1;
                if self.queries.open.len() > QUERY_BATCH_BYTES {
                    let before = self.page.len();
                    self.queries.close("queries", &mut self.page);
                    self.bytes += self.page.len() - before;
                }
                place
            }
            other => json!(other),
        };
        self.bytes += self.events.open.push(&(tick, who, name, text, detail))?;
        if self.events.open.len() > EVENT_BATCH_BYTES {
            self.events.close("events", &mut self.page);
        }
        Ok(())
    }

    /// About how much memory the page will need.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn actor_count(&self) -> usize {
        self.actors.len()
    }

    pub fn span(&self) -> Option<[Micros; 2]> {
        Some([*self.times.get(self.first_tick)?, *self.times.last()?])
    }

    pub fn into_page(
        mut self,
        recording: &Recording,
        warning: Option<String>,
    ) -> serde_json::Result<Page> {
        self.events.close("events", &mut self.page);
        self.queries.close("queries", &mut self.page);
        let actor_names: Vec<_> = self
            .actors
            .keys()
            .map(|&who| (who, recording.actor_names.name(who)))
            .collect();
        let index = json!({
            "title": recording.header.title,
            "warning": warning,
            "times": self.times,
            "first_tick": self.first_tick,
            "cast": actor_names,
            "scenery": self.scenery,
            "patches": self.patches,
            "trees": self.trees.values().collect::<Vec<_>>(),
            "event_batches": self.events.closed,
        });
        self.page.add("recording", &serde_json::to_vec(&index)?);
        self.page
            .add("plan", &serde_json::to_vec(&recording.header.plan)?);
        for (who, actor) in self.actors {
            actor.write(who, &mut self.page)?;
        }
        Ok(self.page)
    }
}
