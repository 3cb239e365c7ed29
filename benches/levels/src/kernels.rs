//! Our rays and overlaps against parry's, on the same triangles.

use crate::{Result, timing};
use cpu_time::ThreadTime;
use foeman_core::Vec3;
use foeman_space::parry3d::math::Pose;
use foeman_space::parry3d::query::{Ray as ParryRay, RayCast, intersection_test};
use foeman_space::parry3d::shape::{Capsule, TriMesh};
use foeman_space::{Collision, Geometry, Level, NavFilter, Navigation, Ray, RayFilter};
use foeman_space::{Scratch, Shape};

const PLACES: u64 = 200;
const RAYS_FROM_A_PLACE: usize = 25;
const REACH: f32 = 20.0;
const EYE: Vec3 = Vec3::new(0.0, 1.6, 0.0);
/// Wider than the agent, so that it touches the walls beside the navmesh.
const RADIUS: f32 = 0.9;

pub struct Kernel {
    /// Nanoseconds for one question, ours and then parry's.
    pub times: [f64; 2],
    /// The share of questions with the same answer.
    pub agreement: f64,
}

/// Single rays, and then capsules.
pub fn compare(level: &Level, geometry: &Geometry, rounds: usize) -> Result<[Kernel; 2]> {
    let corners: Vec<Vec3> = geometry.triangles().flat_map(|(all, _)| all).collect();
    let triangles = (0..corners.len() as u32 / 3).map(|at| [0, 1, 2].map(|corner| 3 * at + corner));
    let mesh = TriMesh::new(corners, triangles.collect())?;
    let rays = sight_lines(level);
    let ours = |ray: &Ray| level.blocked(ray, &RayFilter::ALL);
    let parrys =
        |ray: &Ray| mesh.intersects_local_ray(&ParryRay::new(ray.from, ray.to - ray.from), 1.0);
    let blocked = duel(&rays, [&ours, &parrys], rounds)?;

    let (radius, height) = (RADIUS, 2.0 * EYE.y - 0.4);
    let (shape, capsule) = (
        Shape::Capsule { radius, height },
        Capsule::new_y(0.5 * height - radius, radius),
    );
    let ours = |ray: &Ray| level.overlaps(&shape, ray.to, &RayFilter::ALL);
    let parrys = |ray: &Ray| {
        let pose = Pose::from_translation(ray.to);
        intersection_test(&Pose::IDENTITY, &mesh, &pose, &capsule).is_ok_and(|it| it.intersecting)
    };
    Ok([blocked, duel(&rays, [&ours, &parrys], rounds)?])
}

fn sight_lines(level: &Level) -> Vec<Ray> {
    let (filter, mut scratch) = (NavFilter::DEFAULT, Scratch::new());
    let mut rays = Vec::new();
    for seed in 0..PLACES {
        let Some(from) = level.random_place(seed, &filter).map(|at| at.position) else {
            continue;
        };
        let (count, mut ends) = (RAYS_FROM_A_PLACE, Vec::new());
        level.random_points(from, REACH, count, seed, &filter, &mut scratch, &mut ends);
        rays.extend(
            ends.iter()
                .map(|to| Ray::new(from + EYE, to.position + EYE)),
        );
    }
    rays
}

fn duel(rays: &[Ray], sides: [&dyn Fn(&Ray) -> bool; 2], rounds: usize) -> Result<Kernel> {
    let times = timing::in_turns(2, rays.len(), rounds, |side, turn| {
        let start = ThreadTime::now();
        std::hint::black_box(rays[turn].iter().filter(|ray| sides[side](ray)).count());
        Ok(start.elapsed().as_secs_f64())
    })?;
    let agreed = rays.iter().filter(|ray| sides[0](ray) == sides[1](ray));
    Ok(Kernel {
        times: [times[0] * 1e3, times[1] * 1e3],
        agreement: agreed.count() as f64 / rays.len() as f64,
    })
}
