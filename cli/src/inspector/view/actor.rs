//! One actor's poses and facts over time.

use super::json::{List, object};
use crate::inspector::page::Page;
use foeman::base::Name;
use foeman::record::format::{Fact, Move};
use std::collections::BTreeMap;

/// The tracks that the map needs of every actor. The page unpacks the rest when one is chosen.
const BODY_TRACKS: [&str; 8] = [
    "identity", "gone", "status", "stance", "path", "claim", "pools", "tactics",
];

#[derive(Default)]
pub struct ActorHistory {
    /// Five numbers a move, each counted from the move before: tick, x, y, z and heading.
    poses: List,
    last_pose: (u32, Move),
    tracks: BTreeMap<&'static str, Track>,
    keys: BTreeMap<Name, Track>,
}

/// Pairs of a tick and a value, as one flat list.
#[derive(Default)]
struct Track {
    changes: List,
    last: Option<Fact>,
}

impl ActorHistory {
    /// Returns how many bytes it grew by.
    pub fn add_move(&mut self, tick: u32, pose: Move) -> serde_json::Result<usize> {
        let (last_tick, last) = self.last_pose;
        if self.poses.len() > 0 && pose == last {
            return Ok(0);
        }
        self.last_pose = (tick, pose);
        let Move {
            position: [x, y, z],
            heading,
            ..
        } = pose.relative_to(last, 0);
        let numbers = [(tick - last_tick) as i32, x, y, z, heading];
        numbers.iter().map(|number| self.poses.push(number)).sum()
    }

    /// Returns how many bytes it grew by.
    pub fn add_fact(&mut self, tick: u32, fact: Fact) -> serde_json::Result<usize> {
        macro_rules! add_to_track {
            ($($variant:ident => $name:literal),*) => {
                match &fact {
                    Fact::Key(key) => self.keys.entry(key.name.clone()).or_default().add(tick, &fact, &(&key.text, key.position)),
                    $(Fact::$variant(value) => self.tracks.entry($name).or_default().add(tick, &fact, value),)*
                }
            };
        }
        add_to_track!(
            Identity => "identity", Gone => "gone", Status => "status", Stance => "stance",
            Path => "path", Claim => "claim", Pools => "pools", Branch => "branch",
            Endings => "endings", Knows => "knows", Threat => "threat", Cooldowns => "cooldowns",
            Decision => "decision", Tactics => "tactics", Causes => "causes",
            TreeCooldowns => "tree_cooldowns", QueryLimits => "query_limits"
        )
    }

    pub fn write(self, who: u32, page: &mut Page) -> serde_json::Result<()> {
        let tracks = self
            .tracks
            .into_iter()
            .map(|(name, track)| (name, track.changes.into_json()));
        let (mut body, mut mind): (Vec<_>, Vec<_>) =
            tracks.partition(|(name, _)| BODY_TRACKS.contains(name));
        body.push(("poses", self.poses.into_json()));
        let (names, keys): (Vec<Name>, Vec<Track>) = self.keys.into_iter().unzip();
        let keys = keys.into_iter().map(|track| track.changes.into_json());
        mind.push(("keys", object(names.iter().map(Name::as_str).zip(keys))?));
        page.add(&format!("body-{who}"), &object(body)?);
        page.add(&format!("mind-{who}"), &object(mind)?);
        Ok(())
    }
}

impl Track {
    fn add(
        &mut self,
        tick: u32,
        fact: &Fact,
        value: &impl serde::Serialize,
    ) -> serde_json::Result<usize> {
        // Key frames say again what has not changed.
        if self.last.as_ref() == Some(fact) && !matches!(fact, Fact::Endings(_)) {
            return Ok(0);
        }
        self.last = Some(fact.clone());
        Ok(self.changes.push(&tick)? + self.changes.push(value)?)
    }
}
