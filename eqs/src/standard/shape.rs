use crate::{Allowed, Compiler, Inputs, Number, NumberDef};
use foeman_core::Vec3;
use foeman_space::{Layers, Shape};
use schemars::JsonSchema;
use serde::Deserialize;

/// A solid, placed by its centre.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ShapeDef {
    /// A ball.
    Sphere {
        /// In metres.
        radius: NumberDef,
    },
    /// An upright box.
    Box {
        /// Half its size along X, Y and Z, in metres.
        half_size: [NumberDef; 3],
        /// Its turn about the up axis, in degrees: 90 takes +Z to +X.
        #[serde(default)]
        yaw: NumberDef,
    },
    /// An upright capsule.
    Capsule {
        /// In metres.
        radius: NumberDef,
        /// Metres from tip to tip.
        height: NumberDef,
    },
}

#[derive(Clone, Copy)]
pub enum Solid {
    Sphere(Number),
    Box([Number; 3], Number),
    Capsule(Number, Number),
}

impl ShapeDef {
    pub fn compile(&self, compiler: &mut Compiler) -> Solid {
        let mut length = |number| compiler.number(number, Allowed::Length);
        match self {
            Self::Sphere { radius } => Solid::Sphere(length(radius)),
            Self::Box { half_size, yaw } => Solid::Box(
                half_size.each_ref().map(length),
                compiler.number(yaw, Allowed::Offset),
            ),
            Self::Capsule { radius, height } => Solid::Capsule(length(radius), length(height)),
        }
    }
}

impl Solid {
    pub fn shape(self, inputs: &Inputs) -> Shape {
        let number = |number| inputs.number(number);
        match self {
            Self::Sphere(radius) => Shape::Sphere {
                radius: number(radius),
            },
            Self::Box(half_size, yaw) => Shape::Box {
                half_size: Vec3::from(half_size.map(number)),
                yaw: number(yaw).to_radians(),
            },
            Self::Capsule(radius, height) => Shape::Capsule {
                radius: number(radius),
                height: number(height),
            },
        }
    }
}

/// The listed collision layers, or all of them.
pub fn layers(listed: Option<Vec<u32>>, compiler: &mut Compiler) -> Layers {
    let Some(listed) = listed else {
        return Layers::ALL;
    };
    let layers = listed.into_iter().try_fold(Layers::NONE, |set, layer| {
        Some(set | Layers::single(layer)?)
    });
    layers.unwrap_or_else(|| {
        compiler.error("a layer is a number from 0 to 31");
        Layers::ALL
    })
}
