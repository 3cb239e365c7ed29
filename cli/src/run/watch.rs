//! `foeman run --watch`: plays by the clock, and follows edits.

use super::{RunArgs, event_file, summary};
use crate::failure::Failure;
use crate::scene_args::{has_same_setup, load_scene};
use foeman::Reset;
use foeman::base::load::{Documents, FileWatch};
use foeman_arena::{Arena, Scene};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

const LOOK_INTERVAL: Duration = Duration::from_millis(100);

pub fn speed(text: &str) -> Result<f64, String> {
    let speed = text
        .parse()
        .ok()
        .filter(|speed| (0.01..=1000.0).contains(speed));
    speed.ok_or_else(|| "expected a number from 0.01 to 1000".into())
}

/// It returns only at the end of `--seconds`, or if the scene cannot start in the first place.
pub fn run(args: &RunArgs) -> Result<(), Failure> {
    let mut watch = FileWatch::new(files(&args.scene));

    let mut play = Play::start(args, &load_scene(&args.scene)?)?;
    loop {
        let next_look = Instant::now() + LOOK_INTERVAL;
        if !play.has_ended {
            play.advance(next_look)?;
            if play.has_ended && args.seconds.is_some() {
                return play.end();
            }
            if play.has_ended {
                if let Err(failure) = play.end() {
                    failure.report();
                }
                say("waiting for an edit; Ctrl-C quits")?;
            }
        }
        thread::sleep(next_look.saturating_duration_since(Instant::now()));
        watch.set_paths(files(&args.scene));
        if watch.has_changed() {
            match play.follow_edit() {
                Ok(news) => say(&news)?,
                Err(failure) => {
                    failure.report();
                    say("the edit was refused, and nothing has changed")?;
                }
            }
        }
    }
}

fn say(news: &str) -> io::Result<()> {
    writeln!(io::stdout(), "-- {news}")
}

/// The scene's file, its assets and its level's file.
pub fn files(scene: &Path) -> Vec<PathBuf> {
    let mut documents = Documents::default();
    documents.add_path(scene, &mut Default::default());
    let levels = documents
        .of_kind("scene")
        .filter_map(|scene| scene.body().get("level")?.as_str());
    let levels = levels.map(|level| scene.with_file_name(level));
    Scene::files_of(scene).into_iter().chain(levels).collect()
}

struct Play<'a> {
    args: &'a RunArgs,
    arena: Arena,
    /// When the next tick is due.
    due: Instant,
    /// How many records have been told.
    told: usize,
    has_ended: bool,
    was_reloaded: bool,
    fault: Option<Failure>,
}

impl<'a> Play<'a> {
    fn start(args: &'a RunArgs, scene: &Scene) -> Result<Self, Failure> {
        let arena = args.start(scene)?;
        Ok(Self {
            args,
            arena,
            due: Instant::now(),
            told: 0,
            has_ended: false,
            was_reloaded: false,
            fault: None,
        })
    }

    fn advance(&mut self, until: Instant) -> io::Result<()> {
        let step = Duration::from_secs_f64(self.arena.scene().step().as_f64() / self.args.speed);
        // A scene that fell behind goes on from now, instead of rushing to catch up.
        self.due = self.due.max(until - 2 * LOOK_INTERVAL);
        while !self.has_ended && self.due.max(Instant::now()) < until {
            thread::sleep(self.due.saturating_duration_since(Instant::now()));
            self.due += step;
            if !self.arena.is_over() {
                self.fault = self.arena.step().err().map(Failure::from);
            }
            self.has_ended = self.fault.is_some() || self.arena.is_over();
            for record in &self.arena.records()[self.told..] {
                summary::write_event(&mut io::stdout(), record)?;
            }
            self.told = self.arena.records().len();
        }
        Ok(())
    }

    fn end(&mut self) -> Result<(), Failure> {
        if let Some(path) = &self.args.events {
            event_file::write(path, self.arena.records())?;
        }
        self.fault.take().map_or(Ok(()), Err)?;
        summary::write_totals(&mut io::stdout(), &self.arena)?;
        // A scene's expectations are about one version of its files.
        if self.was_reloaded {
            Ok(())
        } else {
            self.args.judge(&self.arena)
        }
    }

    fn follow_edit(&mut self) -> Result<String, Failure> {
        let scene = load_scene(&self.args.scene)?;
        if self.has_ended || !has_same_setup(&scene, self.arena.scene()) {
            *self = Self::start(self.args, &scene)?;
            return Ok("playing from the start".into());
        }
        let resets = self.arena.world_mut().reload(scene.assets())?;
        self.was_reloaded = true;
        let losses = Reset::summary(&resets).into_iter();
        let lines = losses.map(|loss| format!("\n   {loss}"));
        Ok(format!("reloaded{}", lines.collect::<String>()))
    }
}
