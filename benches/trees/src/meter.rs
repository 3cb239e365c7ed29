//! Where the time of a frame goes.

use cpu_time::ThreadTime;
use foeman::Phase;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Instant;

/// Feeding the world, each phase of its tick, and draining it. `true` marks those that run on all threads.
pub const PARTS: [(&str, bool); 11] = [
    ("feed", false),
    ("intake", false),
    ("sense", true),
    ("assign", false),
    ("think", true),
    ("settle", false),
    ("query", true),
    ("path", true),
    ("emit", false),
    ("steer", true),
    ("drain", false),
];

#[derive(Clone, Copy)]
pub enum Clock {
    /// The processor time of the calling thread, which other programs disturb least.
    Thread,
    Wall,
}

impl Clock {
    pub fn seconds(self) -> f64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        match self {
            Self::Thread => ThreadTime::now().as_duration(),
            Self::Wall => START.elapsed(),
        }
        .as_secs_f64()
    }
}

/// Seconds for each of [`PARTS`].
#[derive(Clone, Copy, Default)]
pub struct Times(pub [f64; PARTS.len()]);

impl Times {
    pub fn total(&self) -> f64 {
        self.0.iter().sum()
    }

    pub fn of(&self, part: &str) -> f64 {
        self.0[index(part)]
    }

    pub fn serial_share(&self) -> f64 {
        let serial = self
            .0
            .iter()
            .zip(PARTS)
            .filter(|(_, (_, is_parallel))| !is_parallel);
        serial.map(|(time, _)| time).sum::<f64>() / self.total()
    }

    pub fn mean(frames: &[Times]) -> Self {
        Self(std::array::from_fn(|part| {
            frames.iter().map(|frame| frame.0[part]).sum::<f64>() / frames.len() as f64
        }))
    }
}

fn index(part: &str) -> usize {
    PARTS
        .iter()
        .position(|(name, _)| *name == part)
        .expect("every phase is listed")
}

struct Laps {
    clock: Clock,
    running: Option<(usize, f64)>,
    times: Times,
}

/// A stopwatch that the host and the world's phase hook share.
#[derive(Clone)]
pub struct Meter(Arc<Mutex<Laps>>);

impl Meter {
    pub fn new(clock: Clock) -> Self {
        Self(Arc::new(Mutex::new(Laps {
            clock,
            running: None,
            times: Times::default(),
        })))
    }

    /// Charges the time from now on to `part`, or to nobody.
    pub fn switch(&self, part: Option<&str>) {
        let mut laps = self.0.lock().unwrap();
        let (part, now) = (part.map(index), laps.clock.seconds());
        if let Some((last, since)) =
            std::mem::replace(&mut laps.running, part.map(|part| (part, now)))
        {
            laps.times.0[last] += now - since;
        }
    }

    pub fn hook(&self) -> impl Fn(Option<Phase>) + Send + Sync + 'static {
        let meter = self.clone();
        move |phase| meter.switch(Some(phase.map_or("drain", Phase::as_str)))
    }

    pub fn take(&self) -> Times {
        std::mem::take(&mut self.0.lock().unwrap().times)
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
