//! A level after random changes, against a fresh bake and against a level restored from its state.

use crate::shapes::{Block, Frame, Shapes, scatter};
use crate::trial::{ANYONE, Site, Trial, for_seeds, for_seeds_and};
use foeman_space::*;
use glam::{Vec2, Vec3, vec3};
use std::collections::BTreeMap;
use std::f32::consts::TAU;

const HALF_SIDE: f32 = 12.0;
const UPSTAIRS: f32 = 4.0;

/// Two floors over one another, and the walls that now stand on them.
struct Hall {
    site: Site,
    first: Level,
    obstacles: BTreeMap<ObstacleId, Block>,
    chunks: BTreeMap<usize, Block>,
}

fn floors() -> Shapes {
    let mut shapes = Shapes::floor(HALF_SIDE, HALF_SIDE);
    shapes.cuboid(
        vec3(-HALF_SIDE, UPSTAIRS - 0.2, -HALF_SIDE),
        vec3(HALF_SIDE, UPSTAIRS, 0.0),
    );
    shapes
}

/// It is too tall to climb, and the floor above leaves no room on top of it.
fn random_wall(t: &mut Trial) -> Block {
    let storey = if t.rng.chance(0.25) { UPSTAIRS } else { 0.0 };
    let foot = scatter(&mut t.rng, Vec2::splat(HALF_SIDE)).with_y(storey);
    let size = vec3(t.rng.range(0.5, 22.0), 3.5, t.rng.range(0.1, 0.45));
    Block::standing(foot, size, t.rng.range(0.0, TAU))
}

fn obstacle(wall: &Block, frame: &Frame, as_hull: bool) -> Obstacle {
    let centre = frame.world(wall.centre);
    let offset = |shares: Vec3| frame.world(wall.point(shares)) - centre;
    if as_hull {
        let sign = |corner: u32, bit: u32| (corner >> bit & 1) as f32 * 2.0 - 1.0;
        let corners = (0..8).map(|at| offset(vec3(sign(at, 0), sign(at, 1), sign(at, 2))));
        return Obstacle::hull(corners, centre).carving();
    }
    let (half_size, along) = (wall.half, offset(Vec3::X));
    let yaw = f32::atan2(-along.z, along.x);
    Obstacle::new(Shape::Box { half_size, yaw }, centre).carving()
}

impl Hall {
    fn new(t: &Trial) -> Self {
        let site = t.bake(&floors());
        Self {
            first: site.level.clone(),
            site,
            obstacles: BTreeMap::new(),
            chunks: BTreeMap::new(),
        }
    }

    /// Asks for a change as a world does, and leaves the rebuilding for later.
    fn request(&mut self, t: &mut Trial, share_of_chunks: f32) {
        let (wall, level) = (random_wall(t), &mut self.site.level);
        let change = if t.rng.chance(share_of_chunks) {
            let number = t.rng.below(5);
            let name = format!("wall {number}").into();
            if t.rng.chance(0.3) && self.chunks.remove(&number).is_some() {
                Change::UnloadChunk(name)
            } else {
                let mut shapes = Shapes::default();
                shapes.blocks([wall]);
                self.chunks.insert(number, wall);
                let chunk = Chunk::builder().geometry(shapes.placed(&t.frame));
                Change::LoadChunk(name, Some(chunk.build().unwrap()))
            }
        } else {
            let new = obstacle(&wall, &t.frame, t.rng.chance(0.3));
            let old = self.obstacles.keys().nth(t.rng.below(9)).copied();
            match (old, t.rng.below(3)) {
                (None, _) => {
                    self.obstacles.insert(level.next_obstacle_id(), wall);
                    Change::AddObstacle(new)
                }
                (Some(id), 0) => {
                    self.obstacles.remove(&id);
                    Change::RemoveObstacle(id)
                }
                (Some(id), 1) => {
                    self.obstacles.get_mut(&id).unwrap().centre = wall.centre;
                    Change::MoveObstacle(id, new.centre)
                }
                (Some(id), _) => {
                    self.obstacles.insert(id, wall);
                    Change::ReplaceObstacle(id, new)
                }
            }
        };
        level.request(change, &mut Touched::default()).unwrap();
    }

    fn rebuild(&mut self, budget: u32) {
        let mut touched = Touched::default();
        self.site.level.rebuild(budget, &mut touched);
        assert!(touched.fault.is_none());
    }

    fn change(&mut self, t: &mut Trial, count: usize, share_of_chunks: f32) {
        for _ in 0..count {
            self.request(t, share_of_chunks);
            self.rebuild([1, 4, 1000][t.rng.below(3)]);
        }
    }

    fn finish(&mut self) {
        self.rebuild(u32::MAX);
        assert!(!self.site.level.is_rebuilding());
    }

    /// A bake of it all as geometry, with every wall thicker by `margin` on each side.
    fn fresh_bake(&self, t: &Trial, margin: f32) -> Site {
        let mut shapes = floors();
        shapes.blocks(self.chunks.values().chain(self.obstacles.values()).copied());
        let mut agent = *self.first.navmeshes()[0].agent();
        agent.radius += margin;
        let def = NavMeshDef::bake(&shapes.placed(&t.frame), &agent, &[], &mut |_| {});
        Site::new(None, def.unwrap(), t.frame)
    }
}

fn random_pairs(t: &mut Trial, count: usize) -> Vec<[Vec3; 2]> {
    let mut place = |y| scatter(&mut t.rng, Vec2::splat(HALF_SIDE)).with_y(y);
    let storeys = [0.0, 0.0, UPSTAIRS].into_iter().cycle().take(count);
    storeys.map(|y| [place(y), place(y)]).collect()
}

/// `None` if an end has no ground.
fn path(site: &Site, pair: [Vec3; 2]) -> Option<Path> {
    let [from, to] = pair.map(|at| site.ground_within(at, 0.0, 0.3));
    Some(site.path(from?, to?))
}

fn joins(site: &Site, pair: [Vec3; 2]) -> bool {
    path(site, pair).is_some_and(|path| path.is_complete())
}

/// Two bakes straighten a wall differently, so an end right beside one may have ground in only one.
fn joins_near(site: &Site, pair: [Vec3; 2]) -> bool {
    let ends = pair.map(|at| site.ground_within(at, 0.1, 0.3));
    matches!(ends, [Some(from), Some(to)] if site.path(from, to).is_complete())
}

/// A carve is exact and a bake is in cells, so they may differ on a gap of just the agent's width.
#[test]
fn after_random_changes_the_same_places_are_reachable_as_in_a_fresh_bake() {
    let counts = std::cell::Cell::new([0; 2]);
    // A sliver that rounding turns inside out, and a cut that grazes the seam of a rebaked tile.
    for_seeds_and(40, &[105, 279], |t| {
        let mut hall = Hall::new(t);
        hall.change(t, 30, 0.3);
        hall.finish();
        let [thinner, thicker] = [-0.22, 0.3].map(|margin| hall.fresh_bake(t, margin));
        for pair in random_pairs(t, 300) {
            let is_joined = joins(&hall.site, pair);
            assert!(is_joined || !joins(&thicker, pair), "{pair:?} is cut");
            assert!(
                !is_joined || joins_near(&thinner, pair),
                "{pair:?} is joined"
            );
            if path(&thicker, pair).is_some() {
                let mut both = counts.get();
                both[usize::from(is_joined)] += 1;
                counts.set(both);
            }
        }
    });
    assert!(counts.get().iter().all(|&count| count > 0));
}

#[test]
fn chunks_of_geometry_give_the_paths_of_a_fresh_bake() {
    for_seeds(20, |t| {
        let mut hall = Hall::new(t);
        hall.change(t, 10, 1.0);
        hall.finish();
        let fresh = hall.fresh_bake(t, 0.0);
        for pair in random_pairs(t, 200) {
            let [changed, fresh] = [&hall.site, &fresh].map(|site| {
                let path = path(site, pair).filter(Path::is_complete);
                path.map_or(-1.0, |path| path.length())
            });
            assert!(
                (changed - fresh).abs() < 0.02,
                "{pair:?}: {changed}, {fresh}"
            );
        }
    });
}

#[test]
fn undoing_every_change_brings_the_first_polygons_back() {
    for_seeds(20, |t| {
        let mut hall = Hall::new(t);
        hall.change(t, 20, 0.3);
        let level = &mut hall.site.level;
        for &id in hall.obstacles.keys() {
            level.remove_obstacle(id).unwrap();
        }
        for number in hall.chunks.keys() {
            level.unload_chunk(format!("wall {number}")).unwrap();
        }
        hall.finish();
        assert!(outlines(&hall.site.level) == outlines(&hall.first));
    });
}

fn outlines(level: &Level) -> Vec<Vec<Vec3>> {
    level.navmeshes()[0]
        .outlines()
        .map(Vec::from_iter)
        .collect()
}

/// From the first level as on loading a game, and from a later state as on rolling one back.
#[test]
fn a_state_from_the_middle_of_a_rebuild_goes_on_as_the_level_did() {
    for_seeds(30, |t| {
        let mut hall = Hall::new(t);
        let share_of_chunks = t.choose("chunks", &[0.0, 0.3]);
        hall.change(t, 12, share_of_chunks);
        let (mut own, state) = (hall.site.level.clone(), hall.site.level.state().clone());
        hall.change(t, 5, share_of_chunks);
        let mut twins = [hall.first, hall.site.level];
        twins
            .iter_mut()
            .for_each(|twin| twin.restore(state.clone()).unwrap());
        loop {
            let place = |level: &Level| level.random_place(7, ANYONE);
            for twin in &twins {
                assert!(twin.state() == own.state() && outlines(twin) == outlines(&own));
                assert_eq!(place(twin), place(&own));
            }
            if !own.is_rebuilding() {
                break;
            }
            for level in twins.iter_mut().chain([&mut own]) {
                level.rebuild(8, &mut Touched::default());
            }
        }
    });
}

#[test]
fn a_path_among_hundreds_of_crates_keeps_the_agents_radius_from_them() {
    for_seeds(10, |t| {
        let mut site = t.bake(&Shapes::floor(40.0, 40.0));
        let mut crates = Vec::new();
        for _ in 0..300 {
            let foot = scatter(&mut t.rng, Vec2::splat(40.0));
            let block = Block::standing(foot, vec3(1.0, 1.5, 0.6), t.rng.range(0.0, TAU));
            site.level
                .add_obstacle(obstacle(&block, &t.frame, false))
                .unwrap();
            crates.push(block);
        }
        let place = |seed| site.level.random_place(seed, ANYONE).unwrap();
        for pair in 0..10 {
            let path = site.path(place(2 * pair), place(2 * pair + 1));
            for &[from, to] in site.corners(&path).array_windows() {
                for at in (0..=40).map(|step| from.lerp(to, step as f32 / 40.0)) {
                    let gaps = crates.iter().map(|block| block.flat_distance(at));
                    let gap = gaps.fold(f32::INFINITY, f32::min);
                    assert!(gap >= t.agent.radius - 0.01, "{at} is {gap} m from a crate");
                }
            }
        }
    });
}

#[test]
fn quarters_that_were_baked_apart_join_into_the_whole() {
    for_seeds(12, |t| {
        let mut hall = Hall::new(t);
        hall.change(t, 8, 0.0);
        let whole = hall.fresh_bake(t, 0.0);
        let mut shapes = floors();
        shapes.blocks(hall.obstacles.values().copied());
        let (geometry, middle) = (
            shapes.placed(&t.frame),
            t.frame.offset + vec3(1.3, 0.0, -2.1),
        );
        let mut quarters = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
            .map(|(x, z)| {
                let (near, far) = (middle - Vec3::Y * 9.0, middle + vec3(x, 1.0, z) * 30.0);
                let settings = BakeSettings::default().with_bounds(near.min(far), near.max(far));
                NavMeshDef::bake_with(&geometry, &t.agent, &[], &settings, &mut |_| {}).unwrap()
            })
            .into_iter();
        let mut joined = Site::new(None, quarters.next().unwrap(), t.frame);
        for (quarter, name) in quarters.zip(["b", "c", "d"]) {
            let chunk = Chunk::builder().navmesh(quarter).build().unwrap();
            joined.level.add_chunk(name, chunk).unwrap();
        }
        let pairs = random_pairs(t, 200);
        let length = |site, pair| Some(path(site, pair).filter(Path::is_complete)?.length());
        // Outlines are simplified between the box's sides, so a narrow gap may go either way.
        let differing =
            pairs.iter().filter(
                |&&pair| match [&whole, &joined].map(|site| length(site, pair)) {
                    [Some(one), Some(other)] => (one - other).abs() > 0.5,
                    [one, other] => one != other,
                },
            );
        assert!(differing.count() <= 4);
    });
}
