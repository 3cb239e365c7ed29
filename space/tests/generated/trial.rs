//! Runs a rule over many seeds, and asks questions of a level in its own axes.

use crate::shapes::{Frame, Shapes};
use foeman_core::Rng;
use foeman_space::*;
use glam::{Vec3, Vec3Swizzles};
use std::panic::{AssertUnwindSafe, catch_unwind};

pub const ANYONE: &NavFilter = &NavFilter::DEFAULT;

/// One seed's agent, frame and random numbers.
pub struct Trial {
    pub rng: Rng,
    pub agent: AgentDef,
    pub frame: Frame,
    /// What a failure prints.
    drawn: Vec<String>,
}

/// Goes on after a failure, since the share that fails tells a rare flaw from a common one.
pub fn for_seeds(count: u64, rule: impl Fn(&mut Trial)) {
    for_seeds_and(count, &[], rule);
}

/// `rare` are seeds that are known to draw a hard case.
pub fn for_seeds_and(count: u64, rare: &[u64], rule: impl Fn(&mut Trial)) {
    let setting = |name| Some(std::env::var(name).ok()?.parse::<u64>().expect(name));
    let count = count * setting("FOEMAN_SEEDS").unwrap_or(1).max(1);
    let seeds: Vec<u64> = match setting("FOEMAN_SEED") {
        Some(seed) => vec![seed],
        None => (0..count).chain(rare.iter().copied()).collect(),
    };
    let mut failed = Vec::new();
    for &seed in &seeds {
        let mut t = Trial::new(seed);
        if catch_unwind(AssertUnwindSafe(|| rule(&mut t))).is_err() {
            let drawn = t.drawn.join(", ");
            eprintln!("seed {seed}: {drawn}\n{:?}\n{:?}", t.agent, t.frame);
            failed.push(seed);
        }
    }
    let (bad, all) = (failed.len(), seeds.len());
    assert!(bad == 0, "{bad} of {all} seeds fail: {failed:?}");
}

impl Trial {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let is_giant = seed % 16 == 3;
        let radius = if is_giant { 1.5 } else { rng.range(0.25, 0.8) };
        let mut agent = AgentDef::sized(radius, rng.range(1.6, 2.2));
        agent.climb = rng.range(0.25, 0.9);
        agent.slope = rng.range(30.0, 55.0);
        Self {
            frame: Frame::random(&mut rng),
            rng,
            agent,
            drawn: Vec::new(),
        }
    }

    /// A parameter that is often at an end of its range, where a rule is hardest to keep.
    pub fn draw(&mut self, name: &str, low: f32, high: f32) -> f32 {
        let value = self.rng.range(-0.25, 1.25).clamp(0.0, 1.0) * (high - low) + low;
        self.drawn.push(format!("{name} {value}"));
        value
    }

    pub fn choose<T: Copy + std::fmt::Debug>(&mut self, name: &str, choices: &[T]) -> T {
        let value = choices[self.rng.below(choices.len())];
        self.drawn.push(format!("{name} {value:?}"));
        value
    }

    pub fn bake(&self, shapes: &Shapes) -> Site {
        self.bake_with(shapes, &[])
    }

    /// The volumes of `areas` are in the world's axes.
    pub fn bake_with(&self, shapes: &Shapes, areas: &[AreaDef]) -> Site {
        let geometry = shapes.placed(&self.frame);
        let def = NavMeshDef::bake(&geometry, &self.agent, areas, &mut |_| {}).unwrap();
        Site::new(Some(geometry), def, self.frame)
    }
}

/// A level in the world. Every `Vec3` that goes in or comes out is in the level's own axes.
pub struct Site {
    pub level: Level,
    pub frame: Frame,
}

impl Site {
    pub fn new(geometry: Option<Geometry>, def: NavMeshDef, frame: Frame) -> Self {
        let level = Level::new(geometry, vec![NavMesh::new(def).unwrap()]).unwrap();
        Self { level, frame }
    }

    pub fn project(&self, place: Vec3, limits: &Projection) -> Option<Vec3> {
        let found = self.level.project(self.frame.world(place), limits, ANYONE);
        found.map(|found| self.frame.local(found.position))
    }

    /// The ground that is really within these distances, whatever projection allows beside walls.
    pub fn ground_within(&self, place: Vec3, sideways: f32, vertical: f32) -> Option<NavPoint> {
        let place = self.frame.world(place);
        let limits = Projection::new(sideways, vertical, vertical);
        let found = self.level.project(place, &limits, ANYONE)?;
        (found.position.xz().distance(place.xz()) <= sideways + 1e-3).then_some(found)
    }

    /// Panics where there is no ground, so that a missing floor cannot pass for a barrier.
    #[track_caller]
    pub fn ground(&self, place: Vec3) -> NavPoint {
        let Some(found) = self.ground_within(place, 0.1, 0.4) else {
            panic!("there is no ground at {place}");
        };
        found
    }

    /// Uniform over all ground within `radius` of the origin.
    pub fn random_ground(&self, radius: f32, count: usize) -> Vec<Vec3> {
        let (level, scratch, mut out) = (&self.level, &mut Scratch::new(), Vec::new());
        let centre = self.frame.offset;
        level.random_points(centre, radius, count, 1, ANYONE, scratch, &mut out);
        assert!(out.len() > count * 9 / 10, "only {} points", out.len());
        out.iter().map(|at| self.frame.local(at.position)).collect()
    }

    pub fn path(&self, from: NavPoint, to: NavPoint) -> Path {
        let (request, mut path) = (PathRequest::new(from, to), Path::default());
        let scratch = &mut Scratch::new();
        self.level.find_path(&request, ANYONE, scratch, &mut path);
        let is_reachable = self.level.reachable(from, to, ANYONE, scratch);
        assert_eq!(path.is_complete(), is_reachable, "{request:?}");
        path
    }

    #[track_caller]
    pub fn corners(&self, path: &Path) -> Vec<Vec3> {
        assert!(path.is_complete(), "there is no path");
        let points = path.points().iter();
        points.map(|&at| self.frame.local(at)).collect()
    }

    #[track_caller]
    pub fn joins(&self, from: Vec3, to: Vec3) -> bool {
        self.path(self.ground(from), self.ground(to)).is_complete()
    }
}
