//! Paths over roads, rivers and swamps.
//!
//! The grid search reads ground and areas from the level's own mesh, so it judges only the path.

use crate::oracle::{HALF, cost_along, random_node, routes};
use crate::shapes::{Block, Shapes, plots, rectangle, scatter};
use crate::trial::{ANYONE, Site, Trial, for_seeds};
use foeman_space::*;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use std::f32::consts::TAU;

fn areas(t: &mut Trial) -> [AreaDef; 3] {
    [("swamp", 1.5, 5.0), ("river", 3.0, 8.0), ("road", 0.2, 0.8)]
        .map(|(name, low, high)| AreaDef::new(name, t.draw(name, low, high)))
}

/// A floor with walls, and each volume with the number of its area, in the world's axes.
fn countryside(t: &mut Trial) -> (Site, Vec<(usize, Block)>) {
    let (mut areas, mut volumes, rng) = (areas(t), Vec::new(), &mut t.rng);
    for (number, area) in areas.iter_mut().enumerate() {
        for _ in 0..1 + rng.below(2) {
            let swamp = vec3(rng.range(4.0, 12.0), 2.0, rng.range(4.0, 12.0));
            let strip = vec3(rng.range(20.0, 45.0), 2.0, rng.range(2.0, 4.0));
            let size = [swamp, strip, strip.zyx()][number];
            let foot = t.frame.world(scatter(rng, Vec2::splat(10.0)) - Vec3::Y);
            let is_box = rng.chance(0.4);
            let block = Block::standing(foot, size, if is_box { 0.0 } else { rng.range(0.0, TAU) });
            let (min, max) = (block.centre - block.half, block.centre + block.half);
            let prism = VolumeDef::Prism {
                outline: block.top().map(Vec3::xz).into(),
                bottom: min.y,
                top: max.y,
            };
            area.volumes.push(if is_box {
                VolumeDef::Box { min, max }
            } else {
                prism
            });
            volumes.push((number, block));
        }
    }
    let mut shapes = Shapes::floor(HALF, HALF);
    // Walls keep apart, since the grid could miss a very narrow way between two.
    for foot in plots(9.0) {
        let size = vec3(rng.range(2.0, 8.0 - 2.0 * t.agent.radius), 3.0, 0.3);
        if rng.chance(0.5) {
            shapes.blocks([Block::standing(foot, size, rng.range(0.0, TAU))]);
        }
    }
    (t.bake_with(&shapes, &areas), volumes)
}

fn baked_floor(t: &mut Trial) -> Site {
    countryside(t).0
}

/// Four by four uneven rectangles, with a road along one row, a river down one column and a hole.
fn ready_mesh(t: &mut Trial) -> Site {
    let (areas, rng) = (areas(t), &mut t.rng);
    let [xs, zs] = [(); 2].map(|()| {
        let [a, b, c] = [-9.0, 0.0, 9.0].map(|line| line + rng.range(-3.7, 3.7));
        [-HALF, a, b, c, HALF]
    });
    let (road, river, hole) = (rng.below(4), rng.below(4), rng.below(16));
    let mut def = NavMeshDef::default();
    for (x, z) in (0..16).filter(|&at| at != hole).map(|at| (at % 4, at / 4)) {
        let first = def.vertices.len() as u32;
        let corners = rectangle(vec2(xs[x], zs[z]), vec2(xs[x + 1], zs[z + 1]), 0.0);
        def.vertices.extend(corners.map(|at| t.frame.world(at)));
        let mut polygon = PolygonDef::new(first..first + 4);
        let number = [rng.chance(0.25), x == river, z == road]
            .iter()
            .rposition(|&is| is);
        polygon.area = number.map(|number| areas[number].name.clone());
        def.polygons.push(polygon);
    }
    def.areas = areas.into();
    Site::new(None, def, t.frame)
}

/// The cost of a metre of the mesh within `slack` of a place, or infinity if there is none.
fn cost_at(site: &Site, place: Vec3, slack: f32) -> f32 {
    site.ground_within(place, slack, 0.4)
        .map_or(f32::INFINITY, |ground| {
            let (name, areas) = (
                site.level.area(ground, ANYONE),
                &site.level.navmeshes()[0].def().areas,
            );
            name.map_or(1.0, |name| {
                areas.iter().find(|area| area.name == name).unwrap().cost
            })
        })
}

/// A start, and goals far enough from it that the grid's spacing does not count.
fn journeys(t: &mut Trial, site: &Site) -> (Vec3, Vec<Vec3>) {
    let nodes = (0..1000).map(|_| random_node(&mut t.rng));
    let mut nodes = nodes.filter(|&at| cost_at(site, at, 0.0).is_finite());
    let from = nodes.next().unwrap();
    let goals = Vec::from_iter(nodes.filter(|at| at.distance(from) > 8.0).take(12));
    assert_eq!(goals.len(), 12, "there is too little ground");
    (from, goals)
}

fn cheapest(site: &Site, from: Vec3, goals: &[Vec3]) -> Vec<f32> {
    let routes = routes(from, goals, |at| cost_at(site, at, 0.0));
    // A route may clip a corner between two of the grid's samples.
    let costs = routes
        .iter()
        .map(|route| cost_along(route, |at| cost_at(site, at, 0.1)));
    costs
        .inspect(|cost| assert!(cost.is_finite(), "the grid left the ground"))
        .collect()
}

fn path_cost(site: &Site, from: Vec3, to: Vec3) -> f32 {
    let path = site.path(site.ground(from), site.ground(to));
    assert!(path.is_complete(), "there is no path from {from} to {to}");
    path.measure(Measure::Cost)
}

/// A path may beat the grid by threading a sliver of cheap ground. That it is not too cheap follows
/// from its cost being that of its points.
fn assert_paths_are_cheap(t: &mut Trial, level: fn(&mut Trial) -> Site) {
    let site = level(t);
    let (from, goals) = journeys(t, &site);
    for (&to, best) in goals.iter().zip(cheapest(&site, from, &goals)) {
        let cost = path_cost(&site, from, to);
        assert!(
            cost <= 1.1 * best,
            "{from} to {to} costs {cost}, and could cost {best}"
        );
    }
}

fn assert_costs_match_points(t: &mut Trial, level: fn(&mut Trial) -> Site) {
    let site = level(t);
    let (from, goals) = journeys(t, &site);
    for to in goals {
        let path = site.path(site.ground(from), site.ground(to));
        let (corners, cost) = (site.corners(&path), path.measure(Measure::Cost));
        // A leg along the border of two areas may count as in either.
        let [least, most] = [f32::min, f32::max].map(|pick| {
            let around = rectangle(Vec2::splat(-0.005), Vec2::splat(0.005), 0.0);
            let costs = |at: Vec3| around.map(|shift| cost_at(&site, at + shift, 0.02));
            cost_along(&corners, |at| costs(at).into_iter().reduce(pick).unwrap())
        });
        let is_true = (0.99 * least..=1.01 * most).contains(&cost);
        assert!(is_true, "{corners:?} costs {least} to {most}, not {cost}");
    }
}

fn assert_batches_are_cheap(t: &mut Trial, level: fn(&mut Trial) -> Site) {
    let site = level(t);
    let (from, goals) = journeys(t, &site);
    let travel = t.choose("travel", &[Travel::FromPlace, Travel::ToPlace]);
    let fan = PathFan::new(site.ground(from), travel).with_measure(Measure::Cost);
    let points = Vec::from_iter(goals.iter().map(|&at| site.ground(at)));
    let mut costs = vec![0.0; points.len()];
    site.level
        .path_lengths(&fan, &points, ANYONE, &mut Scratch::new(), &mut costs);
    for ((&to, cost), grid) in goals.iter().zip(costs).zip(cheapest(&site, from, &goals)) {
        let is_close = (0.9 * grid.min(path_cost(&site, from, to))..=1.1 * grid).contains(&cost);
        assert!(
            is_close,
            "{from} to {to} measures {cost}, and {grid} on the grid"
        );
    }
}

#[test]
fn baked_areas_follow_their_volumes() {
    for_seeds(20, |t| {
        let (site, volumes) = countryside(t);
        let areas = &site.level.navmeshes()[0].def().areas;
        for at in site.random_ground(22.0, 1000) {
            let depth = |block: &Block| -block.flat_distance(site.frame.world(at));
            if volumes.iter().all(|(_, block)| depth(block).abs() > 0.3) {
                let last = volumes.iter().rfind(|(_, block)| depth(block) > 0.0);
                let expected = last.map_or(1.0, |&(number, _)| areas[number].cost);
                assert_eq!(cost_at(&site, at, 0.01), expected, "at {at}");
            }
        }
    });
}

#[test]
fn a_path_on_a_baked_floor_costs_within_10_percent_of_the_cheapest() {
    for_seeds(12, |t| assert_paths_are_cheap(t, baked_floor));
}

#[test]
fn a_path_on_a_ready_mesh_costs_within_10_percent_of_the_cheapest() {
    for_seeds(12, |t| assert_paths_are_cheap(t, ready_mesh));
}

#[test]
fn a_path_on_a_baked_floor_reports_the_cost_of_its_own_points() {
    for_seeds(16, |t| assert_costs_match_points(t, baked_floor));
}

#[test]
fn a_path_on_a_ready_mesh_reports_the_cost_of_its_own_points() {
    for_seeds(16, |t| assert_costs_match_points(t, ready_mesh));
}

#[test]
fn a_batch_of_costs_on_a_baked_floor_is_within_10_percent_of_the_cheapest() {
    for_seeds(12, |t| assert_batches_are_cheap(t, baked_floor));
}

#[test]
fn a_batch_of_costs_on_a_ready_mesh_is_within_10_percent_of_the_cheapest() {
    for_seeds(12, |t| assert_batches_are_cheap(t, ready_mesh));
}
