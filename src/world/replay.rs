//! Playing an input log back.

use super::journal::{Entry, Opening};
use super::{World, WorldBuilder};
use crate::container::{Kind, read_lasting, take_chunk};
use crate::{Assets, Level, Registry, Result, StoreError};
use foeman_core::GameTime;
use std::any::Any;

/// What [`World::start_input_log`] wrote, opened for playing back.
///
/// ```
/// use foeman::{Actor, Assets, InputLog, Registry, World};
///
/// let assets = Assets::from_text("version: 1\narchetype: statue")?;
/// let mut world = World::builder(&assets).build()?;
/// world.start_input_log()?;
/// world.spawn("statue", Actor::new("first"))?;
/// world.tick(0.1)?;
/// let bytes = world.finish_input_log()?;
///
/// let log = InputLog::open(&bytes)?;
/// let mut again = log.world(&log.assets(&Registry::default())?)?.build()?;
/// let replay = log.replay(&mut again, &(), |_| {})?;
/// assert_eq!((replay.ticks, replay.first_difference), (1, None));
/// # Ok::<(), foeman::Error>(())
/// ```
pub struct InputLog<'a> {
    opening: Opening,
    chunks: &'a [u8],
}

/// How a replay went.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replay {
    /// How many ticks were played.
    pub ticks: u64,
    /// The first tick whose commands, events or steering differed from the logged run's, as
    /// [`World::ticks`] counts it, and its time. The replay stopped there.
    pub first_difference: Option<(u64, GameTime)>,
    /// The log ends in the middle of a piece, as after a crash. All before that was played.
    pub is_cut_off: bool,
}

impl<'a> InputLog<'a> {
    /// Reads the start of a log.
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut chunks = Kind::INPUT_LOG.open(bytes)?;
        Ok(Self {
            opening: read_lasting(take_chunk(&mut chunks)?)?,
            chunks,
        })
    }

    /// The assets that the log began with. `registry` must hold the game's own parts that they name.
    pub fn assets(&self, registry: &Registry) -> Result<Assets> {
        Ok(self.opening.sources.compile(registry)?)
    }

    /// Whether the game had navigation or collision of its own, which it must then give to [`InputLog::world`]'s builder.
    pub fn needs_host_space(&self) -> bool {
        self.opening.has_host_space
    }

    /// A builder with the logged world's level, frame and steering. With other assets than the
    /// log's own, a replay shows the first tick that they change.
    pub fn world(&self, assets: &Assets) -> Result<WorldBuilder> {
        let level = self
            .opening
            .level
            .as_deref()
            .map(Level::from_baked)
            .transpose()?;
        let builder = World::builder(assets)
            .frame(self.opening.frame)
            .steering(self.opening.steers);
        Ok(level.into_iter().fold(builder, WorldBuilder::level))
    }

    /// Puts `world` into the state that the log began with, and repeats every call.
    ///
    /// `game` is lent to each tick as by [`World::tick_with`]. `after_tick` may look at the world
    /// and drain it; what it leaves is dropped.
    pub fn replay(
        &self,
        world: &mut World,
        game: &(dyn Any + Sync),
        mut after_tick: impl FnMut(&mut World),
    ) -> Result<Replay> {
        self.play(world, game, &mut after_tick)
    }

    /// Not generic, so that its readers and every call are compiled once.
    fn play(
        &self,
        world: &mut World,
        game: &(dyn Any + Sync),
        after_tick: &mut dyn FnMut(&mut World),
    ) -> Result<Replay> {
        world.restore(&self.opening.save)?;
        let (mut replay, mut chunks) = (
            Replay {
                ticks: 0,
                first_difference: None,
                is_cut_off: false,
            },
            self.chunks,
        );
        while !chunks.is_empty() {
            let entries: Vec<Entry> = match take_chunk(&mut chunks) {
                Err(StoreError::CutOff) => {
                    return Ok(Replay {
                        is_cut_off: true,
                        ..replay
                    });
                }
                chunk => read_lasting(chunk?)?,
            };
            for entry in entries {
                let (dt, digest) = match entry {
                    Entry::Call(call) => {
                        call.perform(world);
                        continue;
                    }
                    Entry::Tick { dt, digest } => (dt, digest),
                };
                let waiting = world.advance(dt, game)?;
                let is_same = world.digest(waiting) == digest;
                replay.ticks += 1;
                after_tick(world);
                world.drain_commands().for_each(drop);
                world.drain_events().for_each(drop);
                if !is_same {
                    return Ok(Replay {
                        first_difference: Some((world.ticks(), world.now())),
                        ..replay
                    });
                }
            }
        }
        Ok(replay)
    }
}

impl std::fmt::Debug for InputLog<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("InputLog")
            .field("frame", &self.opening.frame)
            .finish_non_exhaustive()
    }
}
