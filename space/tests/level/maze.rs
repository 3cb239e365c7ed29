//! Random tile levels, held to a plain search over every pair of corners. Tiles put many corners in
//! line, and many walls corner to corner, which is where any-angle searches go wrong.

use crate::support::*;
use foeman_core::glam::{DVec2, Vec3Swizzles};
use foeman_core::{Rng, Vec3};
use foeman_space::*;

const SIDE: usize = 12;
/// The plain search grows walls by this, and so needs no special cases.
const HAIR: f64 = 1e-7;

struct Maze {
    rows: Vec<String>,
    walls: Vec<DVec2>,
    open: Vec<DVec2>,
}

impl Maze {
    fn new(rng: &mut Rng, wall: char) -> Self {
        let density = rng.range(0.05, 0.4);
        let mut tile = |_| if rng.chance(density) { wall } else { '.' };
        let rows: Vec<String> = (0..SIDE)
            .map(|_| (0..SIDE).map(&mut tile).collect())
            .collect();
        let centres = |wanted: char| {
            let tiles = rows
                .concat()
                .chars()
                .zip(0..)
                .collect::<Vec<(char, usize)>>()
                .into_iter();
            let centre = |(_, at)| DVec2::new((at % SIDE) as f64, (at / SIDE) as f64) + 0.5;
            tiles.filter(|tile| tile.0 == wanted).map(centre).collect()
        };
        Self {
            walls: centres(wall),
            open: centres('.'),
            rows,
        }
    }

    fn is_clear(&self, from: DVec2, to: DVec2, growth: f64) -> bool {
        let (half, middle, size) = ((to - from) / 2.0, (to + from) / 2.0, 0.5 + growth);
        let is_inside = |point: DVec2| {
            point.min_element() >= growth && point.max_element() <= SIDE as f64 - growth
        };
        let misses = |wall: &DVec2| {
            ((middle - wall).abs() - half.abs()).max_element() > size
                || half.perp_dot(middle - wall).abs() > size * half.abs().element_sum()
        };
        is_inside(from) && is_inside(to) && self.walls.iter().all(misses)
    }

    fn distances(&self, from: DVec2, points: &[DVec2]) -> Vec<f64> {
        let diagonals = [
            DVec2::ONE,
            DVec2::NEG_ONE,
            DVec2::ONE.perp(),
            DVec2::NEG_ONE.perp(),
        ];
        let corners = self
            .walls
            .iter()
            .flat_map(|wall| diagonals.map(|way| wall + way * (0.5 + 2.0 * HAIR)));
        let mut waiting: Vec<(f64, DVec2)> =
            corners.map(|corner| (f64::INFINITY, corner)).collect();
        waiting.push((0.0, from));
        let mut best = vec![f64::INFINITY; points.len()];
        while let Some((distance, corner)) = waiting.pop().filter(|nearest| nearest.0.is_finite()) {
            let others = waiting
                .iter_mut()
                .map(|(distance, point)| (distance, *point));
            for (old, point) in others.chain(best.iter_mut().zip(points.iter().copied())) {
                if distance + corner.distance(point) < *old && self.is_clear(corner, point, HAIR) {
                    *old = distance + corner.distance(point);
                }
            }
            waiting.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        best
    }
}

fn check_mazes(seed: u64, wall: char, origin: Vec3, size: f32) {
    let mut rng = Rng::new(seed);
    let filter = NavFilter::DEFAULT.forbidding("water");
    let tolerance = 0.001 + origin.abs().max_element() * 1e-6;
    let to_tiles =
        |point: &Vec3| (point.xz().as_dvec2() - origin.xz().as_dvec2()) / f64::from(size);
    let (mut reached, mut bent) = (0, 0);
    for _ in 0..60 {
        let maze = Maze::new(&mut rng, wall);
        let mut def = wet_tiles(
            &maze.rows.iter().map(String::as_str).collect::<Vec<_>>(),
            1.0,
        );
        def.tiles
            .iter_mut()
            .for_each(|tiles| (tiles.origin, tiles.size) = (origin, size));
        let level = def.load().unwrap();
        // Most points are on a tile's corner, edge or centre.
        let mut pick = |_| {
            let centre = maze.open[rng.below(maze.open.len())];
            let mut part = || [-0.5, 0.0, 0.5, f64::from(rng.range(-0.5, 0.5))][rng.below(4)];
            let offset = DVec2::new(part(), part());
            let lift = |point: DVec2| origin + at(point.x as f32, 0.0, point.y as f32) * size;
            let polygon = ground(&level, lift(centre)).polygon;
            (
                NavPoint::new(lift(centre + offset), polygon),
                centre + offset * 0.99999,
            )
        };
        let (points, plain): (Vec<NavPoint>, Vec<DVec2>) = (0..30).map(&mut pick).unzip();
        for start in 0..3 {
            let fan = PathFan::new(points[start], Travel::FromPlace);
            let found = lengths(&level, fan, &points, &filter);
            assert_lengths_are_stable(&level, fan, &points, &filter);
            for (index, expected) in maze.distances(plain[start], &plain).into_iter().enumerate() {
                let (expected, request) = (expected as f32 * size, fan.request(points[index]));
                let case = || format!("{request:?} in\n{}", maze.rows.join("\n"));
                let exact = search(&level, request, &filter);
                let quick = search(&level, request.with_search(Search::Quick), &filter);
                let reachable =
                    level.reachable(request.from, request.to, &filter, &mut Scratch::new());
                let answers = [
                    exact.is_complete(),
                    quick.is_complete(),
                    reachable,
                    found[index].is_finite(),
                ];
                assert_eq!(answers, [expected.is_finite(); 4], "{}", case());
                if !reachable {
                    continue;
                }
                for length in [found[index], exact.flat_length()] {
                    assert!(
                        (length - expected).abs() <= tolerance,
                        "{length} for {expected}: {}",
                        case()
                    );
                }
                assert!(quick.flat_length() >= expected - tolerance, "{}", case());
                for leg in exact.points().windows(2).chain(quick.points().windows(2)) {
                    assert!(
                        maze.is_clear(to_tiles(&leg[0]), to_tiles(&leg[1]), -0.002),
                        "{}",
                        case()
                    );
                }
                reached += 1;
                bent += usize::from(exact.points().len() > 3);
            }
        }
    }
    assert!(
        reached > 3000 && bent > 1000,
        "{reached} paths, {bent} with two corners"
    );
}

#[test]
fn paths_among_tiles_are_the_true_shortest() {
    check_mazes(1, '#', Vec3::ZERO, 1.0);
}

#[test]
fn paths_round_forbidden_areas_are_the_true_shortest() {
    check_mazes(2, 'w', Vec3::ZERO, 1.0);
}

#[test]
fn paths_stay_the_shortest_far_from_the_origin() {
    check_mazes(3, '#', at(5000.3, 7.0, -4000.7), 0.7);
}

#[test]
fn a_straight_walk_is_clear_just_when_no_wall_is_in_the_way() {
    let (mut rng, mut scratch, mut seen) = (Rng::new(4), Scratch::new(), [0; 2]);
    for _ in 0..30 {
        let maze = Maze::new(&mut rng, '#');
        let level = Level::from_tiles(&maze.rows).unwrap();
        for _ in 0..200 {
            let [from, to] = [(); 2].map(|()| maze.open[rng.below(maze.open.len())]);
            let lift = |point: DVec2| at(point.x as f32, 0.0, point.y as f32);
            let hit = level.raycast(ground(&level, lift(from)), lift(to), ANYONE, &mut scratch);
            assert!(maze.is_clear(from, hit.end.position.xz().as_dvec2(), -0.001));
            if maze.is_clear(from, to, 0.001) == maze.is_clear(from, to, -0.001) {
                assert_eq!(
                    hit.wall_normal.is_none(),
                    maze.is_clear(from, to, 0.001),
                    "{from} to {to}"
                );
                seen[usize::from(hit.wall_normal.is_none())] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 500));
}

#[test]
fn costs_lie_between_the_shortest_length_and_the_dry_way_round() {
    let mut rng = Rng::new(5);
    for _ in 0..30 {
        let maze = Maze::new(&mut rng, 'w');
        let level = wet_tiles(
            &maze.rows.iter().map(String::as_str).collect::<Vec<_>>(),
            3.0,
        )
        .load()
        .unwrap();
        let points: Vec<_> = maze
            .open
            .iter()
            .map(|tile| ground(&level, at(tile.x as f32, 0.0, tile.y as f32)))
            .collect();
        let fan = PathFan::new(points[rng.below(points.len())], Travel::FromPlace);
        let shortest = lengths(&level, fan, &points, ANYONE);
        let dry = lengths(
            &level,
            fan,
            &points,
            &NavFilter::DEFAULT.forbidding("water"),
        );
        let by_cost = fan.with_measure(Measure::Cost);
        assert_lengths_are_stable(&level, by_cost, &points, ANYONE);
        for (index, cost) in lengths(&level, by_cost, &points, ANYONE)
            .into_iter()
            .enumerate()
        {
            let single = search(&level, fan.request(points[index]), ANYONE).measure(Measure::Cost);
            for cost in [cost, single] {
                assert!(
                    cost.is_finite()
                        && cost >= shortest[index] - 0.001
                        && cost <= dry[index] + 0.001
                );
            }
        }
    }
}
