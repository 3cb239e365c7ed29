//! The least host that can use steering, with a tape measure.

use foeman_core::math::{flat_distance, signed_angle, turned};
use foeman_core::{
    Actor, ActorId, Actors, Body, Gait, GameTime, MoveRequest, Place, Rank, Seconds,
};
use foeman_core::{Surroundings, Vec3, Waypoint, Workers};
use foeman_space::{
    Crowd, Level, LevelDef, MoveStatus, MovementProfile, NavFilter, NavPoint, Navigation,
};
use foeman_space::{
    Path, PathRequest, Projection, Scratch, Steering, SteeringScene, SteeringState, TilesDef,
};
use serde::{Deserialize, Serialize};

const FILTER: &NavFilter = &NavFilter::DEFAULT;
const DEGREES_A_SECOND: f32 = 360.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Walker {
    pub body: Body,
    pub state: SteeringState,
    pub steering: Steering,
    /// How the last move ended.
    pub outcome: Option<bool>,
    pub paths: u32,
    pub walked: f32,
}

#[derive(Clone)]
pub struct Yard {
    pub actors: Actors,
    pub walkers: Vec<Walker>,
    pub level: Option<Level>,
    pub profile: MovementProfile,
    pub workers: Workers,
    pub now: GameTime,
    pub dt: f32,
    /// The deepest that two walkers have been in each other.
    pub overlap: f32,
    pub stuck_ticks: u32,
    /// Neighbours are found in this, if there is one.
    pub crowd: Option<Crowd>,
}

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// Floor inside the rectangles `[x0, z0, x1, z1]`. It is where centres can be, as on a baked navmesh.
pub fn floor(rectangles: &[[f32; 4]]) -> LevelDef {
    const TILE: f32 = 0.25;
    let tile = |column: u32, row: u32| {
        let (x, z) = ((column as f32 + 0.5) * TILE, (row as f32 + 0.5) * TILE);
        let holds =
            |[x0, z0, x1, z1]: &[f32; 4]| (*x0..*x1).contains(&x) && (*z0..*z1).contains(&z);
        if rectangles.iter().any(holds) {
            '.'
        } else {
            ' '
        }
    };
    let rows = (0..100).map(|row| (0..160).map(|column| tile(column, row)).collect::<String>());
    let mut def = LevelDef::default();
    def.tiles.insert(TilesDef::new(rows)).size = TILE;
    def
}

impl Yard {
    pub fn open() -> Self {
        Self {
            actors: Actors::default(),
            walkers: Vec::new(),
            level: None,
            profile: MovementProfile::DEFAULT,
            workers: Workers::inline(),
            now: GameTime::ZERO,
            dt: 1.0 / 30.0,
            overlap: 0.0,
            stuck_ticks: 0,
            crowd: None,
        }
    }

    pub fn on(def: &LevelDef) -> Self {
        let level = Some(def.load().unwrap());
        Self {
            level,
            ..Self::open()
        }
    }

    /// Adds a runner, and gives its index among the walkers. Other actors must come after them all.
    pub fn add(&mut self, position: Vec3) -> usize {
        let id = self
            .actors
            .insert(Actor::new("walker").at(position))
            .unwrap();
        assert_eq!(id.index(), self.walkers.len());
        let mut body = Body::new(id);
        body.set_gait(Gait::Run);
        let (state, steering) = Default::default();
        self.walkers.push(Walker {
            body,
            state,
            steering,
            outcome: None,
            paths: 0,
            walked: 0.0,
        });
        id.index()
    }

    pub fn add_player(&mut self, position: Vec3) -> ActorId {
        self.actors
            .insert(Actor::new("player").at(position))
            .unwrap()
    }

    pub fn send(&mut self, who: usize, goal: impl Into<Place>, within: f32) {
        self.request(who, MoveRequest::new(goal, within));
    }

    pub fn request(&mut self, who: usize, request: MoveRequest) {
        self.walkers[who].outcome = None;
        self.walkers[who].body.move_to(request);
    }

    pub fn add_going(&mut self, from: Vec3, to: Vec3) -> usize {
        let who = self.add(from);
        self.send(who, to, 0.0);
        who
    }

    pub fn actor(&self, who: usize) -> &Actor {
        self.actors.at_index(who).unwrap().1
    }

    pub fn position(&self, who: usize) -> Vec3 {
        self.actor(who).position()
    }

    pub fn put(&mut self, who: usize, position: Vec3) {
        let id = self.walkers[who].body.agent();
        self.actors
            .set_pose(id, position, Vec3::ZERO, Vec3::ZERO)
            .unwrap();
    }

    pub fn tick(&mut self) {
        self.now = self.now.deadline(Seconds::new(self.dt.into()));
        let mut scratch = Scratch::new();
        for walker in &mut self.walkers {
            walker.body.update(
                &Surroundings::new(self.now, &self.actors).with_patience(self.profile.patience()),
            );
            walker.plan(&self.actors, self.level.as_ref(), &mut scratch);
            walker.body.flush(&self.actors, &mut Vec::new());
        }
        self.steer();
        (0..self.walkers.len()).for_each(|who| self.carry_out(who, &mut scratch));
        self.overlap = self.overlap.max(self.overlap_now());
    }

    fn steer(&mut self) {
        let is_free =
            |walker: &Walker| !walker.body.taken_channels().has_move() && !walker.body.is_on_link();
        let free: Vec<bool> = self.walkers.iter().map(is_free).collect();
        let (actors, level, profile, dt) = (&self.actors, &self.level, &self.profile, self.dt);
        let yields = |id: ActorId| free.get(id.index()) == Some(&true);
        self.crowd
            .iter_mut()
            .for_each(|crowd| crowd.gather(actors, yields));
        let mut scratches = vec![Scratch::new(); self.workers.threads()];
        self.workers.for_each_with(
            &mut scratches,
            self.walkers.chunks_mut(4),
            |scratch, walkers| {
                let scene = SteeringScene::new(actors, Seconds::new(dt.into()), &yields)
                    .with_largest_radius(12.0);
                let scene = self
                    .crowd
                    .as_ref()
                    .map_or(scene, |crowd| scene.with_crowd(crowd));
                let scene = level
                    .as_ref()
                    .map_or(scene, |level| scene.with_navigation(level, FILTER));
                for Walker {
                    body,
                    state,
                    steering,
                    ..
                } in walkers
                {
                    if state.is_active(body) {
                        *steering = state.steer(body, profile, &scene, scratch);
                    }
                }
            },
        );
        let mut nudges: Vec<_> = self
            .walkers
            .iter()
            .filter_map(|walker| walker.steering.nudge)
            .collect();
        if self.workers.threads() > 1 {
            nudges.reverse();
        }
        for nudge in nudges {
            self.walkers[nudge.target().index()].state.nudge(nudge);
        }
    }

    fn carry_out(&mut self, who: usize, scratch: &mut Scratch) {
        let (from, facing) = (self.position(who), self.actor(who).facing());
        let walker = &mut self.walkers[who];
        let mut to = from + walker.steering.velocity * self.dt;
        if let Some(level) = self.level.as_ref().filter(|_| to != from) {
            to = level
                .slide(NavPoint::at(from), to, FILTER, scratch)
                .position;
        }
        let most = DEGREES_A_SECOND * self.dt;
        let turn = walker
            .steering
            .facing
            .map_or(0.0, |wanted| signed_angle(facing, wanted));
        let velocity = (to - from) / self.dt.max(1e-6);
        let facing = turned(facing, turn.clamp(-most, most));
        self.actors
            .set_pose(walker.body.agent(), to, facing, velocity)
            .unwrap();
        while let Some(notice) = walker.body.take_notice(Rank::Tree) {
            walker.outcome = notice.kind.outcome();
        }
        walker.walked += flat_distance(from, to);
        self.stuck_ticks += u32::from(walker.steering.status == MoveStatus::Stuck);
    }

    pub fn overlap_now(&self) -> f32 {
        let mut deepest = 0.0_f32;
        let living = || {
            self.actors
                .iter()
                .take(self.walkers.len())
                .filter(|(_, actor)| actor.is_alive())
        };
        for (index, (_, one)) in living().enumerate() {
            for (_, other) in living().take(index) {
                if (one.position().y - other.position().y).abs() < 1.0 {
                    let distance = flat_distance(one.position(), other.position());
                    deepest = deepest.max(one.radius() + other.radius() - distance);
                }
            }
        }
        deepest
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds / self.dt).round() as u32).for_each(|_| self.tick());
    }

    /// Runs until no move is left, and gives the seconds that it took.
    #[track_caller]
    pub fn finish(&mut self) -> f32 {
        let start = self.now;
        while self
            .walkers
            .iter()
            .any(|walker| walker.body.current_move().is_some())
        {
            self.tick();
            assert!(
                self.now.since(start).as_f32() < 120.0,
                "the moves never end"
            );
        }
        self.now.since(start).as_f32()
    }

    /// Asserts that every move succeeds within `seconds`, with no overlap over a centimetre.
    #[track_caller]
    pub fn expect_arrivals(&mut self, name: &str, seconds: f32) {
        let took = self.finish();
        let failed = self
            .walkers
            .iter()
            .filter(|walker| walker.outcome == Some(false))
            .count();
        println!(
            "{name}: {took:.1} s, overlap {:.3} m, {failed} failed",
            self.overlap
        );
        assert_eq!(failed, 0, "{name}");
        assert!(took <= seconds, "{name} took {took} s");
        assert!(
            self.overlap <= 0.01,
            "{name} overlapped by {} m",
            self.overlap
        );
    }
}

#[test]
fn steering_a_jam_allocates_nothing_once_warm() {
    let mut yard = Yard::on(&floor(&[[0.0, 0.0, 20.0, 2.0]]));
    for index in 0..16 {
        let start = at(2.0 + index as f32, 1.0);
        yard.add_going(start, start.with_x(19.0 - start.x));
    }
    yard.run(1.5);
    let scene = SteeringScene::new(&yard.actors, Seconds::new(0.03), &|_| true);
    let scene = scene.with_navigation(yard.level.as_ref().unwrap(), FILTER);
    let mut scratch = Scratch::new();
    let counts = [yard.walkers.clone(), yard.walkers.clone()].map(|mut walkers| {
        allocation_counter::measure(|| {
            for walker in &mut walkers {
                walker
                    .state
                    .steer(&mut walker.body, &yard.profile, &scene, &mut scratch);
            }
        })
    });
    assert_eq!(counts[1].count_total, 0);
}

impl Walker {
    fn plan(&mut self, actors: &Actors, level: Option<&Level>, scratch: &mut Scratch) {
        let Some(goal) = self
            .body
            .wants_path()
            .and_then(|request| request.goal.position(actors))
        else {
            return;
        };
        let from = actors.get(self.body.agent()).unwrap().position();
        let mut corners = vec![Waypoint::new(from, None), Waypoint::new(goal, None)];
        if let Some(level) = level {
            let ground = |point| level.project(point, &Projection::DEFAULT, FILTER);
            let mut path = Path::default();
            if let Some((from, to)) = ground(from).zip(ground(goal)) {
                level.find_path(&PathRequest::new(from, to), FILTER, scratch, &mut path);
            }
            corners = path
                .points()
                .iter()
                .map(|point| Waypoint::new(*point, None))
                .collect();
            for link in path.links() {
                corners[link.start + 1].link = Some(link.kind.clone());
            }
        }
        self.paths += 1;
        self.body.give_path(corners.into(), true, actors);
    }
}
