use super::format::Plan;
use super::growing_file::GrowingFile;
use super::store::Destination;
use crate::{ActorId, Level, Name, Seconds};
use std::io::{self, Write};
use std::path::Path;

/// Where a recording goes and what it holds. Give it to [`World::start_recording`](crate::World::start_recording).
///
/// ```
/// use foeman::{Actor, Assets, Seconds, World, record::Recorder};
///
/// # let assets = Assets::from_text("version: 1\narchetype: guard")?;
/// let mut world = World::builder(&assets).build()?;
/// let guard = world.spawn("guard", Actor::new("guard"))?;
/// world.start_recording(Recorder::ring(Seconds::new(60.0)).only([guard]))?;
/// world.tick(1.0 / 30.0)?;
/// let last_minute: Option<Vec<u8>> = world.recent_recording()?;
/// # assert!(last_minute.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Recorder {
    pub(super) destination: Destination,
    pub(super) title: String,
    pub(super) plan: Option<Plan>,
    /// Sorted. `None` is every agent.
    pub(super) chosen: Option<Vec<ActorId>>,
    pub(super) state_key: Name,
    pub(super) max_bytes: usize,
}

impl Recorder {
    /// Writes to a file as the world runs. A crash loses at most the last half second.
    ///
    /// A file that is there stays whole until the recording starts, and is then replaced in one step.
    pub fn to_file(path: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self::to_writer(GrowingFile::new(path.as_ref())?))
    }

    /// Writes to anything, on the thread that ticks the world. It needs no buffer.
    pub fn to_writer(writer: impl Write + Send + Sync + 'static) -> Self {
        Self::new(Destination::Stream(Box::new(writer)))
    }

    /// Keeps the last `length` of game time in memory, and up to five seconds more, for
    /// [`World::recent_recording`](crate::World::recent_recording).
    pub fn ring(length: Seconds) -> Self {
        Self::new(Destination::Ring(length))
    }

    /// Keeps frames for `Session::take_feed`.
    pub(crate) fn feed() -> Self {
        Self::new(Destination::Feed(Default::default()))
    }

    pub(crate) fn without_level(self) -> Self {
        Self {
            plan: Some(Plan::default()),
            ..self
        }
    }

    /// A feed that is set up as this is.
    #[cfg(feature = "attach")]
    pub(crate) fn another_feed(&self) -> Self {
        Self {
            title: self.title.clone(),
            plan: self.plan.clone(),
            chosen: self.chosen.clone(),
            state_key: self.state_key.clone(),
            ..Self::feed()
        }
    }

    fn new(destination: Destination) -> Self {
        Self {
            destination,
            title: "Recording".into(),
            plan: None,
            chosen: None,
            state_key: "state".into(),
            max_bytes: 64 << 20,
        }
    }

    /// Records the minds and events of these agents only. Every actor is still on the map.
    pub fn only(self, agents: impl IntoIterator<Item = ActorId>) -> Self {
        let mut chosen: Vec<ActorId> = agents.into_iter().collect();
        chosen.sort_unstable();
        Self {
            chosen: Some(chosen),
            ..self
        }
    }

    /// The heading of the inspector's page.
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..self
        }
    }

    /// The level to draw, for a world that runs on the game's own navigation and has none.
    pub fn with_level(self, level: &Level) -> Self {
        Self {
            plan: Some(Plan::of(level)),
            ..self
        }
    }

    /// The key that colours an agent and its lane, in place of `state`. In a tree without that key
    /// the state is the outermost running node that has a `name`, or if no node has one, the first
    /// enum key.
    pub fn with_state_key(self, key: impl Into<Name>) -> Self {
        Self {
            state_key: key.into(),
            ..self
        }
    }

    /// The most that a ring holds besides the level, in place of 64 MiB. Past it the oldest part
    /// goes early. The latest tick is kept whatever its size.
    pub fn with_max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }
}

impl std::fmt::Debug for Recorder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recorder")
            .field("title", &self.title)
            .finish_non_exhaustive()
    }
}
