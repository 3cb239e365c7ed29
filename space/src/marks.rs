//! What a designer adds to a level by hand: areas and links.

use crate::LevelError;
use crate::bounds::{Bounds, in_range};
use crate::error::refuse;
use crate::flat::sides;
use foeman_core::Name;
use foeman_store::{stored_enum, stored_struct};
use glam::{Vec2, Vec3, Vec3Swizzles};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A kind of ground, such as water, or one place that can be closed, such as a doorway.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AreaDef {
    /// What filters, queries and doors call it.
    pub name: Name,
    /// The cost of a metre, from 0.01 to 1,000,000. Plain ground costs 1, which is the default.
    #[serde(default = "one")]
    pub cost: f32,
    /// Where it is. Baking cuts polygons along these; on a ready navmesh they take each polygon
    /// or tile whose centre they hold. Where two areas overlap, the later wins.
    #[serde(default)]
    pub volumes: Vec<VolumeDef>,
}

stored_struct!(AreaDef as AreaDef { name, cost, volumes });

/// A piece of space.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum VolumeDef {
    /// A box along the axes.
    Box {
        /// The corner with the least x, y and z.
        #[schemars(with = "[f32; 3]")]
        min: Vec3,
        /// The corner with the greatest.
        #[schemars(with = "[f32; 3]")]
        max: Vec3,
    },
    /// An outline, raised between two heights.
    Prism {
        /// Three or more corners, each as x and z.
        #[schemars(with = "Vec<[f32; 2]>")]
        outline: Vec<Vec2>,
        /// The least y.
        bottom: f32,
        /// The greatest y.
        top: f32,
    },
}

stored_enum!(VolumeDef as VolumeDef { Box { min, max }, Prism { outline, bottom, top } });

/// A way between two places that is not walked: a jump, a ladder, a lift.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LinkDef {
    /// What paths report, and what filters can cost or forbid.
    pub kind: Name,
    /// Where it starts, on or near walkable ground.
    #[schemars(with = "[f32; 3]")]
    pub from: Vec3,
    /// Where it ends, on or near walkable ground.
    #[schemars(with = "[f32; 3]")]
    pub to: Vec3,
    /// A name by which this link alone can be closed.
    #[serde(default)]
    pub name: Option<Name>,
    /// Whether it leads only from `from` to `to`. Default false.
    #[serde(default)]
    pub one_way: bool,
    /// The cost of a metre along it, from 0.01 to 1,000,000. Default 1.
    #[serde(default = "one")]
    pub cost: f32,
    /// Leaves it out of navmeshes for agents with a larger radius than this.
    #[serde(default)]
    pub max_radius: Option<f32>,
}

stored_struct!(LinkDef as LinkDef { kind, from, to, name, one_way, cost, max_radius });

fn one() -> f32 {
    1.0
}

fn check_cost(owner: &str, name: &Name, cost: f32) -> Result<(), LevelError> {
    if !(0.01..=1.0e6).contains(&cost) {
        refuse!("the {owner} `{name}` costs {cost}, and a cost must be from 0.01 to 1,000,000");
    }
    Ok(())
}

impl AreaDef {
    /// An area that is nowhere yet.
    pub fn new(name: impl Into<Name>, cost: f32) -> Self {
        Self {
            name: name.into(),
            cost,
            volumes: Vec::new(),
        }
    }

    /// Adds a place where it is.
    pub fn with_volume(mut self, volume: VolumeDef) -> Self {
        self.volumes.push(volume);
        self
    }

    /// The number of the area that a point is in, by their volumes.
    pub(crate) fn last_holding(areas: &[Self], point: Vec3) -> Option<usize> {
        let holds = |area: &Self| area.volumes.iter().any(|volume| volume.contains(point));
        areas.iter().rposition(holds)
    }

    pub(crate) fn check_all(areas: &[Self]) -> Result<(), LevelError> {
        // Baking gives an area one byte, and keeps two values for itself.
        if areas.len() > 254 {
            refuse!("there are {} areas, and a level can have 254", areas.len());
        }
        for (
            index,
            Self {
                name,
                cost,
                volumes,
            },
        ) in areas.iter().enumerate()
        {
            check_cost("area", name, *cost)?;
            if areas[..index].iter().any(|other| other.name == *name) {
                refuse!("the area `{name}` is defined twice; give one area several volumes");
            }
            if let Some(volume) = volumes.iter().position(|volume| !volume.is_sound()) {
                refuse!(
                    "volume {volume} of the area `{name}` is empty or out of range: a box needs \
                     `min` below `max`, and a prism three corners and `bottom` below `top`"
                );
            }
        }
        Ok(())
    }
}

impl VolumeDef {
    /// The outline, the bottom and the top.
    pub(crate) fn prism(&self) -> (Vec<Vec2>, f32, f32) {
        match self {
            Self::Box { min, max } => {
                let outline = [
                    min.xz(),
                    Vec2::new(max.x, min.z),
                    max.xz(),
                    Vec2::new(min.x, max.z),
                ];
                (outline.into(), min.y, max.y)
            }
            Self::Prism {
                outline,
                bottom,
                top,
            } => (outline.clone(), *bottom, *top),
        }
    }

    fn is_sound(&self) -> bool {
        let (outline, bottom, top) = self.prism();
        let within = |at: &Vec2| in_range(at.extend(bottom)) && in_range(at.extend(top));
        let ordered = !matches!(self, Self::Box { min, max } if !min.cmplt(*max).all());
        ordered && outline.len() >= 3 && bottom < top && outline.iter().all(within)
    }

    fn contains(&self, point: Vec3) -> bool {
        let (outline, bottom, top) = self.prism();
        (bottom..=top).contains(&point.y) && encloses(&outline, point.xz())
    }

    pub(crate) fn bounds(&self) -> Bounds {
        match self {
            &Self::Box { min, max } => Bounds { min, max },
            Self::Prism {
                outline,
                bottom,
                top,
            } => Bounds::of(
                outline
                    .iter()
                    .flat_map(|at| [bottom, top].map(|&y| Vec3::new(at.x, y, at.y))),
            ),
        }
    }
}

/// Whether a point is inside an outline of any shape.
pub fn encloses(outline: &[Vec2], at: Vec2) -> bool {
    let crossings = sides(outline).filter(|&(a, b)| {
        (a.y > at.y) != (b.y > at.y) && ((b - a).perp_dot(at - a) > 0.0) == (b.y > a.y)
    });
    crossings.count() % 2 == 1
}

impl LinkDef {
    /// A two-way link.
    pub fn new(kind: impl Into<Name>, from: Vec3, to: Vec3) -> Self {
        Self {
            kind: kind.into(),
            from,
            to,
            name: None,
            one_way: false,
            cost: 1.0,
            max_radius: None,
        }
    }

    /// Makes it lead only from `from` to `to`.
    pub fn one_way(self) -> Self {
        Self {
            one_way: true,
            ..self
        }
    }

    /// Names it, so that it can be closed.
    pub fn named(self, name: impl Into<Name>) -> Self {
        let name = Some(name.into());
        Self { name, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), LevelError> {
        if !(in_range(self.from) && in_range(self.to)) {
            refuse!(
                "the link `{}` has an end that is not a number or is too large",
                self.kind
            );
        }
        check_cost("link", self.name.as_ref().unwrap_or(&self.kind), self.cost)
    }
}
