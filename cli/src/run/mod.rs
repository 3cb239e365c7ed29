//! `foeman run`: plays a scene headless.

mod event_file;
mod positions;
mod recording;
mod story;
mod summary;
mod watch;

use crate::failure::Failure;
use crate::level_args::LevelArgs;
use crate::outputs;
use crate::scene_args::{load_scene, seconds};
use clap::Args;
use foeman::base::load::write_atomically;
use foeman::{Seconds, Workers};
use foeman_arena::{Arena, Scene};
use indicatif::{ProgressBar, ProgressFinish};

use std::io::{self, Write};
use std::path::PathBuf;

#[derive(Args)]
pub struct RunArgs {
    /// The scene's file
    scene: PathBuf,
    /// How long to play, in place of the scene's own length
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Seconds>,
    /// The seed of every random draw, in place of the scene's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads to use; 0 means one for each core
    #[arg(long, value_name = "N", default_value_t = 0)]
    threads: usize,
    /// Write every event to this file, as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write where every living actor is on each tick to this file, as CSV
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
    /// Write an input log to this file, for `foeman replay`
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// Write a recording to this file, for `foeman view` and `foeman why`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Record the mind of this agent only; repeat it for more
    #[arg(long, value_name = "NAME", requires = "record")]
    record_agent: Vec<String>,
    /// Tell the whole story, however long, and fold no repeated lines
    #[arg(long)]
    all: bool,
    /// Play by the clock, and reload the files whenever they are saved
    #[arg(long, conflicts_with_all = ["inputs", "positions", "record"])]
    watch: bool,
    /// With --watch: how many times as fast as the clock
    #[arg(long, value_name = "F", default_value_t = 1.0, value_parser = watch::speed, requires = "watch")]
    speed: f64,
    #[command(flatten)]
    level: LevelArgs,
}

impl RunArgs {
    pub fn run(self) -> Result<(), Failure> {
        let sources = watch::files(&self.scene);
        outputs::check(
            [&self.events, &self.positions, &self.inputs, &self.record]
                .into_iter()
                .flatten(),
            sources.iter().chain(self.level.files()),
        )?;
        if self.watch {
            return watch::run(&self);
        }
        let scene = load_scene(&self.scene)?;
        let mut arena = self.start(&scene)?;
        if self.inputs.is_some() {
            arena.world_mut().start_input_log()?;
        }
        if let Some(path) = &self.record {
            recording::start(&mut arena, path, &self.record_agent)?;
        }
        let mut tracks = self
            .positions
            .as_ref()
            .map(|_| positions::Tracks::new())
            .transpose()?;
        let played = play(&mut arena, tracks.as_mut());
        if let Some((path, tracks)) = self.positions.as_ref().zip(tracks) {
            write_atomically(path, &tracks.into_bytes()?)?;
        }
        if let Some(path) = &self.events {
            event_file::write(path, arena.records())?;
        }
        if let Some(path) = &self.inputs {
            write_atomically(path, &arena.world_mut().finish_input_log()?)?;
        }
        played?;
        if let Some(path) = &self.record {
            recording::finish(&mut arena, path)?;
        }

        summary::write(&mut io::stdout().lock(), &arena, self.all)?;
        self.judge(&arena)
    }

    fn start(&self, scene: &Scene) -> Result<Arena, Failure> {
        Ok(Arena::builder(scene)
            .level(self.level.load_or(scene.level().cloned())?)
            .seed(self.seed.unwrap_or(scene.seed()))
            .seconds(self.seconds.unwrap_or(scene.seconds()))
            .workers(Workers::with_threads(self.threads))
            .start()?)
    }

    fn judge(&self, arena: &Arena) -> Result<(), Failure> {
        let scene = arena.scene();
        // A scene's expectations are about its own level and length.
        if self.seconds.is_some() || self.level.names_a_level() || scene.expectation_count() == 0 {
            return Ok(());
        }
        let misses = arena.misses();
        writeln!(
            io::stdout(),
            "{} of {} expectations hold",
            scene.expectation_count() - misses.len(),
            scene.expectation_count()
        )?;
        crate::test::fail_on(&misses)
    }
}

fn play(arena: &mut Arena, mut tracks: Option<&mut positions::Tracks>) -> Result<(), Failure> {
    // It draws nothing unless stderr is a terminal.
    let progress =
        ProgressBar::new(arena.length().as_f64() as u64).with_finish(ProgressFinish::AndClear);
    while !arena.is_over() {
        arena.step()?;
        tracks.iter_mut().try_for_each(|tracks| tracks.add(arena))?;
        progress.set_position(arena.world().now().as_f64() as u64);
    }
    Ok(())
}
