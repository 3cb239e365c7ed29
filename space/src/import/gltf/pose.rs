//! Morph targets and skins, as they are when no animation plays.

use super::accessors::Accessors;
use super::document::Document;
use crate::LevelError;
use crate::error::refuse;
use glam::{DMat4, DVec3};
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked::Valid;

pub fn attribute(primitive: &Primitive, name: Semantic) -> Option<usize> {
    Some(primitive.attributes.get(&Valid(name))?.value())
}

pub fn morph(
    positions: &mut [[f64; 3]],
    primitive: &Primitive,
    weights: &[f32],
    accessors: &Accessors,
) -> Result<(), LevelError> {
    for (target, &weight) in primitive.targets.iter().flatten().zip(weights) {
        accessors.spend(1)?;
        let Some(shifts) = target.positions.filter(|_| weight != 0.0) else {
            continue;
        };
        let shifts = accessors.read::<3>(shifts.value(), positions.len())?;
        for (number, shift) in (positions.as_flattened_mut().iter_mut()).zip(shifts.as_flattened())
        {
            *number += f64::from(weight) * shift;
        }
    }
    Ok(())
}

/// The accessors of each set of four joints and four weights.
pub fn influences(primitive: &Primitive) -> impl Iterator<Item = (usize, usize)> {
    (0..).map_while(|set| {
        let joints = attribute(primitive, Semantic::Joints(set));
        joints.zip(attribute(primitive, Semantic::Weights(set)))
    })
}

/// For each joint of a skin, the transform from the mesh to the world.
pub fn joints(
    skin: usize,
    document: &Document,
    transforms: &[Option<DMat4>],
    accessors: &Accessors,
) -> Result<Vec<DMat4>, LevelError> {
    let json = document.skins.get(skin)?;
    let binds = match json.inverse_bind_matrices {
        Some(index) => accessors.read::<16>(index.value(), json.joints.len())?,
        None => Vec::new(),
    };
    let mut joints = Vec::new();
    for (at, node) in json.joints.iter().map(|node| node.value()).enumerate() {
        let Some(&Some(transform)) = transforms.get(node) else {
            refuse!("skin {skin} has node {node} as a joint, which is missing or not valid");
        };
        joints.push(
            transform
                * binds
                    .get(at)
                    .map_or(DMat4::IDENTITY, DMat4::from_cols_array),
        );
    }
    Ok(joints)
}

/// Moves the vertices into the world, and says of each whether its joints mirror it.
pub fn skin(
    positions: &mut [[f64; 3]],
    primitive: &Primitive,
    joints: &[DMat4],
    accessors: &Accessors,
) -> Result<Vec<bool>, LevelError> {
    let count = positions.len();
    // For each vertex: its weighted place, all its weight, and the weight that mirrors it.
    let mut sums = vec![(DVec3::ZERO, 0.0, 0.0); count];
    for (numbers, weights) in influences(primitive) {
        let numbers = accessors.read::<4>(numbers, count)?;
        let weights = accessors.read::<4>(weights, count)?;
        let pairs = numbers.as_flattened().iter().zip(weights.as_flattened());
        for (at, (&number, &weight)) in pairs.enumerate().filter(|(_, pair)| *pair.1 != 0.0) {
            let Some(joint) = joints.get(number as usize) else {
                let count = joints.len();
                refuse!("a vertex uses joint {number} of a skin that has {count}");
            };
            let (place, total, mirrored) = &mut sums[at / 4];
            *place += weight * joint.transform_point3(positions[at / 4].into());
            *total += weight;
            if joint.determinant() < 0.0 {
                *mirrored += weight;
            }
        }
    }
    // Quantised weights do not quite add up to one, and far from the origin that shows.
    let settle = |(position, (place, total, mirrored)): (&mut [f64; 3], (DVec3, f64, f64))| {
        if total != 0.0 {
            *position = (place / total).into();
        }
        2.0 * mirrored > total
    };
    Ok(positions.iter_mut().zip(sums).map(settle).collect())
}
