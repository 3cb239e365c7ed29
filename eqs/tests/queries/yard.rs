//! A host's own level, simple enough to work out by hand: a 40 m square with a wall along X = 5
//! that runs from Z = -6 to 6, mud where X < -10, and an island beyond X = 22.

use foeman_core::glam::{Vec2, Vec3Swizzles};
use foeman_core::{Name, Vec3};
use foeman_space::{
    Capability, Collision, NavFilter, NavPoint, Navigation, Path, PathRequest, PathStatus,
    PolygonId, Projection, Ray, RayFilter, Scratch, Shape, Wall,
};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

const WALL_X: f32 = 5.0;
const WALL_END: f32 = 6.0;
const WALL_HEIGHT: f32 = 2.0;
static AREAS: LazyLock<[Name; 1]> = LazyLock::new(|| ["mud".into()]);

#[derive(Default)]
pub struct Yard {
    rays: AtomicUsize,
}

impl Yard {
    pub fn take_ray_count(&self) -> usize {
        self.rays.swap(0, Ordering::Relaxed)
    }
}

/// Where a line passes through the wall's plane, if that is within the wall's length.
fn crossing(from: Vec3, to: Vec3) -> Option<Vec3> {
    let at = from.lerp(to, (WALL_X - from.x) / (to.x - from.x));
    ((from.x < WALL_X) != (to.x < WALL_X) && at.z.abs() < WALL_END).then_some(at)
}

impl Navigation for Yard {
    fn project(&self, point: Vec3, limits: &Projection, _: &NavFilter) -> Option<NavPoint> {
        let (west, east) = if point.x > 21.0 {
            (22.0, 30.0)
        } else {
            (-20.0, 20.0)
        };
        let ground = Vec3::new(point.x.clamp(west, east), 0.0, point.z.clamp(-20.0, 20.0));
        let is_near = ground.xz().distance(point.xz()) <= limits.sideways;
        (is_near && (-limits.up..=limits.down).contains(&point.y)).then_some(NavPoint::at(ground))
    }

    fn find_path(&self, request: &PathRequest, _: &NavFilter, _: &mut Scratch, path: &mut Path) {
        let (from, to) = (request.from.position, request.to.position);
        path.clear();
        if (from.x > 21.0) != (to.x > 21.0) {
            return;
        }
        path.push(from);
        if let Some(at) = crossing(from, to) {
            path.push(Vec3::new(WALL_X, 0.0, WALL_END.copysign(at.z)));
        }
        path.push(to);
        path.set_status(PathStatus::Complete);
        path.set_cost(path.flat_length() * if to.x < -10.0 { 3.0 } else { 1.0 });
    }

    fn offers(&self, _: Capability) -> bool {
        true
    }

    fn walls(&self, _: Vec3, _: f32, _: &NavFilter, _: &mut Scratch, out: &mut Vec<Wall>) {
        out.extend([Vec3::NEG_X, Vec3::X].map(|normal| Wall {
            start: Vec3::new(WALL_X, 0.0, -WALL_END),
            end: Vec3::new(WALL_X, 0.0, WALL_END),
            normal,
            polygon: PolygonId::UNKNOWN,
        }));
    }

    fn area(&self, point: NavPoint, _: &NavFilter) -> Option<Name> {
        (point.position.x < -10.0).then(|| AREAS[0].clone())
    }

    fn area_names(&self) -> &[Name] {
        &*AREAS
    }
}

impl Collision for Yard {
    fn blocked(&self, ray: &Ray, filter: &RayFilter) -> bool {
        self.rays.fetch_add(1, Ordering::Relaxed);
        filter.layers.0 & 1 != 0 && crossing(ray.from, ray.to).is_some_and(|at| at.y < WALL_HEIGHT)
    }

    fn offers(&self, _: Capability) -> bool {
        true
    }

    fn overlaps(&self, shape: &Shape, centre: Vec3, _: &RayFilter) -> bool {
        let nearest = Vec2::new(WALL_X, centre.z.clamp(-WALL_END, WALL_END));
        matches!(shape, Shape::Sphere { radius } if nearest.distance(centre.xz()) <= *radius)
    }
}
