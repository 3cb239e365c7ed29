//! Builders of geometry. A level is built along its own axes, and a `Frame` puts it in the world.

use foeman_core::Rng;
use foeman_space::Geometry;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use std::f32::consts::{FRAC_PI_2, TAU};

/// A heading and an offset.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    /// Radians about +Y.
    pub heading: f32,
    pub offset: Vec3,
}

impl Frame {
    /// Some frames are square and at the origin, where faces fall exactly between cells.
    pub fn random(rng: &mut Rng) -> Self {
        let heading = match rng.below(4) {
            0 => rng.below(4) as f32 * FRAC_PI_2,
            _ => rng.range(0.0, TAU),
        };
        let far = Quat::from_rotation_y(rng.range(0.0, TAU)) * Vec3::X * 5000.0;
        let near = scatter(rng, Vec2::splat(50.0)).with_y(rng.range(-20.0, 20.0));
        let offset = [Vec3::ZERO, near, near, near + far][rng.below(4)];
        Self { heading, offset }
    }

    pub fn world(&self, local: Vec3) -> Vec3 {
        Quat::from_rotation_y(self.heading) * local + self.offset
    }

    pub fn local(&self, world: Vec3) -> Vec3 {
        Quat::from_rotation_y(-self.heading) * (world - self.offset)
    }
}

/// A box at any angle.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub centre: Vec3,
    pub half: Vec3,
    pub turn: Quat,
}

impl Block {
    /// Along the axes, between two opposite corners.
    pub fn between(a: Vec3, b: Vec3) -> Self {
        Self {
            centre: a.midpoint(b),
            half: (b - a).abs() / 2.0,
            turn: Quat::IDENTITY,
        }
    }

    /// Upright, with the middle of its underside at `foot`.
    pub fn standing(foot: Vec3, size: Vec3, heading: f32) -> Self {
        Self {
            centre: foot + Vec3::Y * size.y / 2.0,
            half: size / 2.0,
            turn: Quat::from_rotation_y(heading),
        }
    }

    /// The point at these shares of its half size, each from -1 to 1.
    pub fn point(&self, shares: Vec3) -> Vec3 {
        self.centre + self.turn * (self.half * shares)
    }

    pub fn top(&self) -> [Vec3; 4] {
        rectangle(-Vec2::ONE, Vec2::ONE, 1.0).map(|corner| self.point(corner))
    }

    /// How far a point is inside the nearest face. Negative outside.
    pub fn depth(&self, point: Vec3) -> f32 {
        -self.excess(point).max_element()
    }

    /// How far a point is from an upright block's outline, seen from above. Negative inside.
    pub fn flat_distance(&self, point: Vec3) -> f32 {
        let excess = self.excess(point).xz();
        excess.max(Vec2::ZERO).length() + excess.max_element().min(0.0)
    }

    fn excess(&self, point: Vec3) -> Vec3 {
        (self.turn.inverse() * (point - self.centre)).abs() - self.half
    }
}

/// A straight flight of stairs along Z.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    /// The middle of the first riser's lower edge.
    pub foot: Vec3,
    pub width: f32,
    pub steps: usize,
    pub rise: f32,
    /// Negative for a flight that climbs towards -Z.
    pub run: f32,
    /// The thickness of floating treads. Infinity makes the flight solid down to its foot.
    pub thickness: f32,
}

impl Flight {
    pub fn treads(self) -> impl Iterator<Item = Block> {
        (1..=self.steps).map(move |step| {
            let (top, end) = (step as f32 * self.rise, step as f32 * self.run);
            let bottom = (top - self.thickness).max(0.0);
            Block::between(
                self.foot + vec3(-self.width / 2.0, bottom, end - self.run),
                self.foot + vec3(self.width / 2.0, top, end),
            )
        })
    }
}

/// Triangles in a level's own axes.
#[derive(Clone, Debug, Default)]
pub struct Shapes {
    pub triangles: Vec<[Vec3; 3]>,
}

impl Shapes {
    /// A single-sided floor about the origin.
    pub fn floor(half_x: f32, half_z: f32) -> Self {
        let (mut shapes, half) = (Self::default(), vec2(half_x, half_z));
        shapes.quad(rectangle(-half, half, 0.0));
        shapes
    }

    /// A sheet that faces the side from which its corners run anticlockwise.
    pub fn quad(&mut self, [a, b, c, d]: [Vec3; 4]) {
        self.triangles.extend([[a, b, c], [a, c, d]]);
    }

    /// An upright sheet, which faces +Z if it runs towards +X.
    pub fn sheet_wall(&mut self, from: Vec3, to: Vec3, height: f32) {
        self.quad([from, to, to + Vec3::Y * height, from + Vec3::Y * height]);
    }

    /// A closed solid. Both rings run anticlockwise seen from above.
    pub fn solid(&mut self, top: [Vec3; 4], bottom: [Vec3; 4]) {
        self.quad(top);
        self.quad([3, 2, 1, 0].map(|corner| bottom[corner]));
        for (a, b) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            self.quad([top[a], bottom[a], bottom[b], top[b]]);
        }
    }

    /// A closed box along the axes, between two opposite corners.
    pub fn cuboid(&mut self, a: Vec3, b: Vec3) {
        let (min, max) = (a.min(b), a.max(b));
        let ring = |y| rectangle(min.xz(), max.xz(), y);
        self.solid(ring(max.y), ring(min.y));
    }

    pub fn blocks(&mut self, blocks: impl IntoIterator<Item = Block>) {
        for block in blocks {
            let bottom = rectangle(-Vec2::ONE, Vec2::ONE, -1.0);
            self.solid(block.top(), bottom.map(|corner| block.point(corner)));
        }
    }

    pub fn placed(&self, frame: &Frame) -> Geometry {
        let corners = self.triangles.iter().flatten().map(|&at| frame.world(at));
        let firsts = (0..3 * self.triangles.len() as u32).step_by(3);
        Geometry::new(corners, firsts.map(|at| [at, at + 1, at + 2])).unwrap()
    }
}

/// Level corners, anticlockwise seen from above. `min` and `max` are x and z.
pub fn rectangle(min: Vec2, max: Vec2, y: f32) -> [Vec3; 4] {
    [min, vec2(min.x, max.y), max, vec2(max.x, min.y)].map(|at| vec3(at.x, y, at.y))
}

/// A point at height 0, within `half` of the origin along x and z.
pub fn scatter(rng: &mut Rng, half: Vec2) -> Vec3 {
    vec3(rng.range(-half.x, half.x), 0.0, rng.range(-half.y, half.y))
}

/// The middles of three by three squares about the origin, which keep things apart.
pub fn plots(side: f32) -> impl Iterator<Item = Vec3> {
    (0..9).map(move |plot| vec3((plot % 3 - 1) as f32, 0.0, (plot / 3 - 1) as f32) * side)
}
