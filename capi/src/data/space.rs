use crate::prelude::*;
use foeman::Place;
use foeman::space::{Layers, Shape};

/// A point, a direction or a velocity.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FoemanVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl From<FoemanVec3> for Vec3 {
    fn from(FoemanVec3 { x, y, z }: FoemanVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for FoemanVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

pub(crate) unsafe fn optional_vector(vector: *const FoemanVec3) -> Option<Vec3> {
    optional(vector).map(Vec3::from)
}

/// A point of the host's in Foeman's frame, for the calls in which no world converts and checks it.
pub(crate) fn own_point(frame: Frame, point: FoemanVec3, what: &str) -> Result<Vec3> {
    Some(frame.point_from_host(point.into()))
        .filter(|point| foeman::base::math::is_sane(*point))
        .ok_or_else(|| Fault::argument(format_args!("`{what}` is NaN, infinite or out of range")))
}

/// Which way is up, and the handedness.
#[repr(u32)]
#[derive(Clone, Copy)]
#[expect(
    clippy::enum_variant_names,
    reason = "they are the names of `Frame`'s constants"
)]
pub enum FoemanAxes {
    /// Foeman's own, and those of its files.
    YUpRightHanded = 0,
    /// Your (x, y, z) is a file's (x, y, -z).
    YUpLeftHanded = 1,
    /// Your (x, y, z) is a file's (x, z, -y).
    ZUpRightHanded = 2,
    /// Your (x, y, z) is a file's (x, z, y).
    ZUpLeftHanded = 3,
}

/// How the game measures space. All zero is Y up, right-handed, in metres.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FoemanFrame {
    pub axes: MaybeUninit<FoemanAxes>,
    /// 100 for centimetres. 0 means 1.
    pub units_per_metre: f32,
}

impl FoemanFrame {
    pub(crate) unsafe fn read(self) -> Result<Frame> {
        let axes = choice(
            self.axes,
            "axes",
            [
                (FoemanAxes::YUpRightHanded, Frame::Y_UP_RIGHT_HANDED),
                (FoemanAxes::YUpLeftHanded, Frame::Y_UP_LEFT_HANDED),
                (FoemanAxes::ZUpRightHanded, Frame::Z_UP_RIGHT_HANDED),
                (FoemanAxes::ZUpLeftHanded, Frame::Z_UP_LEFT_HANDED),
            ],
        )?;
        match self.units_per_metre {
            0.0 => Ok(axes),
            unit @ 1e-6..=1e6 => Ok(axes.with_units_per_metre(unit)),
            unit => Err(Fault::argument(format_args!(
                "`units_per_metre` cannot be {unit}"
            ))),
        }
    }
}

/// An actor, or a point if `actor` is FOEMAN_NOBODY.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FoemanPlace {
    pub actor: FoemanActorId,
    /// Where Foeman gives an actor, this is where it stands now.
    pub point: FoemanVec3,
}

impl FoemanPlace {
    pub(crate) fn read(self) -> Result<Place> {
        Ok(optional_actor(self.actor)?.map_or(Place::Point(self.point.into()), Place::Actor))
    }
}

/// A corner of a path.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FoemanWaypoint {
    pub position: FoemanVec3,
    /// The kind of link, such as "ladder", that leads here from the corner before. Null is a walk.
    pub link: *const c_char,
}

/// How far a path gets.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum FoemanPathStatus {
    Unreachable = 0,
    /// It ends as near to the goal as it can.
    Partial = 1,
    Complete = 2,
}

/// The layer of a level's geometry. Layers are bits, and a ray meets what shares one with it.
pub const FOEMAN_LAYER_LEVEL: u32 = 1;
/// The layer of obstacles, unless they name others.
pub const FOEMAN_LAYER_OBSTACLES: u32 = 2;

const _: () =
    assert!(Layers::LEVEL.0 == FOEMAN_LAYER_LEVEL && Layers::OBSTACLES.0 == FOEMAN_LAYER_OBSTACLES);

/// Which fields of a FoemanShape apply.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum FoemanShapeKind {
    /// `half_size` and `yaw`.
    Box = 0,
    /// `radius`.
    Sphere = 1,
    /// `radius` and `height`.
    Capsule = 2,
    /// `radius` and `height`.
    Cylinder = 3,
}

/// An upright solid, placed by its centre.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FoemanShape {
    pub kind: MaybeUninit<FoemanShapeKind>,
    pub half_size: FoemanVec3,
    /// Radians. A quarter turn takes +Z to +X if Y is up, and +X to +Y if Z is up.
    pub yaw: f32,
    pub radius: f32,
    /// From tip to tip.
    pub height: f32,
}

impl FoemanShape {
    pub(crate) unsafe fn read(self) -> Result<Shape> {
        let Self {
            kind,
            half_size,
            yaw,
            radius,
            height,
        } = self;
        choice(
            kind,
            "shape.kind",
            [
                (
                    FoemanShapeKind::Box,
                    Shape::Box {
                        half_size: half_size.into(),
                        yaw,
                    },
                ),
                (FoemanShapeKind::Sphere, Shape::Sphere { radius }),
                (FoemanShapeKind::Capsule, Shape::Capsule { radius, height }),
                (
                    FoemanShapeKind::Cylinder,
                    Shape::Cylinder { radius, height },
                ),
            ],
        )
    }

    pub(crate) fn of(shape: Shape) -> Option<Self> {
        let (kind, half_size, yaw, radius, height) = match shape {
            Shape::Box { half_size, yaw } => (FoemanShapeKind::Box, half_size, yaw, 0.0, 0.0),
            Shape::Sphere { radius } => (FoemanShapeKind::Sphere, Vec3::ZERO, 0.0, radius, 0.0),
            Shape::Capsule { radius, height } => {
                (FoemanShapeKind::Capsule, Vec3::ZERO, 0.0, radius, height)
            }
            Shape::Cylinder { radius, height } => {
                (FoemanShapeKind::Cylinder, Vec3::ZERO, 0.0, radius, height)
            }
            _ => return None,
        };
        Some(Self {
            kind: MaybeUninit::new(kind),
            half_size: half_size.into(),
            yaw,
            radius,
            height,
        })
    }
}
