//! A level of one wall.

use foeman_core::Vec3;
use foeman_space::{
    Collision, Layers, NavFilter, NavPoint, Navigation, Path, PathRequest, PathStatus, Projection,
    Ray, RayFilter, Scratch,
};

/// It stands in the plane `x`, from `-half_length` to `half_length` along Z, on layer 0.
#[derive(Clone, Copy)]
pub struct Wall {
    pub x: f32,
    pub half_length: f32,
    pub height: f32,
}

impl Wall {
    pub fn at(x: f32) -> Self {
        Self {
            x,
            half_length: 4.0,
            height: 3.0,
        }
    }

    fn crossing(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let share = (self.x - from.x) / (to.x - from.x);
        let point = from.lerp(to, share);
        ((0.0..=1.0).contains(&share) && point.z.abs() < self.half_length).then_some(point)
    }
}

impl Collision for Wall {
    fn blocked(&self, ray: &Ray, filter: &RayFilter) -> bool {
        let crossing = self.crossing(ray.from, ray.to);
        filter.layers.intersects(Layers::LEVEL) && crossing.is_some_and(|at| at.y < self.height)
    }
}

impl Navigation for Wall {
    fn project(&self, point: Vec3, limits: &Projection, _: &NavFilter) -> Option<NavPoint> {
        (point.y <= limits.down).then(|| NavPoint::at(point.with_y(0.0)))
    }

    fn find_path(&self, request: &PathRequest, _: &NavFilter, _: &mut Scratch, path: &mut Path) {
        let (from, to) = (request.from.position, request.to.position);
        path.clear();
        let is_blocked = self.crossing(from, to).is_some();
        if is_blocked && self.half_length.is_infinite() {
            return;
        }
        path.push(from);
        if is_blocked {
            path.push(Vec3::new(self.x, 0.0, self.half_length));
        }
        path.push(to);
        path.set_status(PathStatus::Complete);
    }
}
