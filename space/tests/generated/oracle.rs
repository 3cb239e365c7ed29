//! The cheapest paths by a plain search of a fine grid, over a square about the origin.

use crate::trial::for_seeds;
use foeman_core::Rng;
use glam::{IVec2, Quat, Vec3, ivec2, vec3};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::TAU;

/// Half the side of the square.
pub const HALF: f32 = 15.0;
/// Metres between samples of the cost.
const SPACING: f32 = 0.05;
const SIDE: i32 = 601;
/// Samples from one node to the next.
const NODE: i32 = 4;

pub fn random_node(rng: &mut Rng) -> Vec3 {
    let [x, z] = [(); 2].map(|()| NODE * rng.below((SIDE / NODE) as usize) as i32);
    place(ivec2(x, z))
}

fn place(cell: IVec2) -> Vec3 {
    vec3(
        cell.x as f32 * SPACING - HALF,
        0.0,
        cell.y as f32 * SPACING - HALF,
    )
}

fn cell(place: Vec3) -> IVec2 {
    let at = ((place + HALF) / SPACING).round();
    ivec2(at.x as i32, at.z as i32)
}

fn index(cell: IVec2) -> usize {
    (cell.y * SIDE + cell.x) as usize
}

/// The cost of walking through `points`, sampled each centimetre.
pub fn cost_along(points: &[Vec3], cost_at: impl Fn(Vec3) -> f32) -> f32 {
    let leg = |&[from, to]: &[Vec3; 2]| {
        let length = (to - from).with_y(0.0).length();
        let steps = (length / 0.01).ceil().max(1.0);
        let samples = (0..steps as u32).map(|step| from.lerp(to, (step as f32 + 0.5) / steps));
        samples.map(&cost_at).sum::<f32>() * length / steps
    };
    points.array_windows().map(leg).sum()
}

/// 48 headings. The widest gap is 14 degrees, which lengthens a line by 0.75 % at most.
fn moves() -> Vec<IVec2> {
    let all = (-4..=4).flat_map(|x| (-4..=4).map(move |z| ivec2(x, z)));
    let repeats = |step: IVec2| [2, 3].iter().any(|&by| step % by == IVec2::ZERO);
    all.filter(|&step| !repeats(step))
        .map(|step| step * NODE)
        .collect()
}

/// The cheapest route from one node to each of `goals`, backwards. `cost_at` gives the cost of a
/// metre, or infinity off the ground. Measure a route with [`cost_along`], since the search's own
/// sums gain from whatever falls between its samples.
pub fn routes(from: Vec3, goals: &[Vec3], cost_at: impl Fn(Vec3) -> f32) -> Vec<Vec<Vec3>> {
    let cells = (0..SIDE).flat_map(|z| (0..SIDE).map(move |x| ivec2(x, z)));
    let costs = Vec::from_iter(cells.map(|cell| cost_at(place(cell))));
    let moves = Vec::from_iter(moves().into_iter().map(|step| {
        let count = step.abs().max_element();
        let sample = |at: i32| {
            (step.as_vec2() * at as f32 / count as f32)
                .round()
                .as_ivec2()
        };
        let weight = step.as_vec2().length() * SPACING / count as f32;
        (step, Vec::from_iter((1..count).map(sample)), weight)
    }));
    let mut best = vec![(f32::INFINITY, None); costs.len()];
    best[index(cell(from))].0 = 0.0;
    // The bits of positive floats sort as the floats do.
    let mut queue = BinaryHeap::from([(Reverse(0), cell(from).to_array())]);
    while let Some((Reverse(bits), at)) = queue.pop() {
        let (so_far, at) = (f32::from_bits(bits), IVec2::from(at));
        if so_far > best[index(at)].0 {
            continue;
        }
        for (step, between, weight) in &moves {
            let next = at + step;
            if next.min_element() < 0 || next.max_element() >= SIDE || best[index(next)].0 <= so_far
            {
                continue;
            }
            let middle: f32 = between.iter().map(|part| costs[index(at + part)]).sum();
            let cost = so_far + weight * (middle + (costs[index(at)] + costs[index(next)]) / 2.0);
            if cost < best[index(next)].0 {
                best[index(next)] = (cost, Some(at));
                queue.push((Reverse(cost.to_bits()), next.to_array()));
            }
        }
    }
    let route = |&goal: &Vec3| {
        assert!(
            best[index(cell(goal))].0.is_finite(),
            "the grid does not reach {goal}"
        );
        let cells = std::iter::successors(Some(cell(goal)), |&at| best[index(at)].1);
        cells.map(place).collect()
    };
    goals.iter().map(route).collect()
}

#[test]
fn the_grid_search_crosses_a_strip_within_2_percent_of_snells_law() {
    for_seeds(12, |t| {
        let (cost, width) = (
            t.choose("cost", &[0.3, 1.0, 3.0, 8.0]),
            t.draw("width", 2.0, 6.0),
        );
        let turn = Quat::from_rotation_y(t.draw("turn", 0.0, TAU));
        let cost_at = |at: Vec3| match (turn.inverse() * at).x.abs() < width / 2.0 {
            true => cost,
            false => 1.0,
        };
        let end = vec3(8.0, 0.0, t.draw("along", 0.0, 10.0));
        let from = place(cell(turn * end) / NODE * NODE);
        let found = cost_along(&routes(from, &[-from], cost_at)[0], cost_at);
        // By symmetry the best path runs through the origin, which leaves one unknown.
        let bank = |at: i32| turn * vec3(width / 2.0, 0.0, at as f32 / 100.0);
        let halves = (0..1500).map(|at| from.distance(bank(at)) + bank(at).length() * cost);
        let exact = 2.0 * halves.fold(f32::INFINITY, f32::min);
        assert!((found / exact - 1.0).abs() < 0.02, "{found} is not {exact}");
    });
}
