//! `EXT_mesh_gpu_instancing`: copies of a node's mesh, each with a transform within the node.

use super::accessors::Accessors;
use super::document::Node;
use super::scene::compose;
use crate::LevelError;
use crate::error::refuse;
use glam::DMat4;

/// How many copies a node shows. It reads none of them.
pub fn count(node: &Node, accessors: &Accessors) -> Result<usize, LevelError> {
    let mut counts = Vec::new();
    let instancing = node.placement.extensions.instancing.iter();
    for (name, &index) in instancing.flat_map(|instancing| &instancing.attributes) {
        match name.as_str() {
            "TRANSLATION" | "SCALE" => counts.push(accessors.count::<3>(index)?),
            "ROTATION" => counts.push(accessors.count::<4>(index)?),
            _ => {}
        }
    }
    if counts.windows(2).any(|pair| pair[0] != pair[1]) {
        refuse!("a node's lists of instances differ in length: {counts:?}");
    }
    // Copies with no transform all lie in one place.
    Ok(counts.first().copied().unwrap_or(1))
}

/// Each copy's transform.
pub fn transforms(
    node: &Node,
    accessors: &Accessors,
) -> Result<impl Iterator<Item = DMat4> + Clone + use<>, LevelError> {
    let count = count(node, accessors)?;
    let instancing = node.placement.extensions.instancing.as_ref();
    let find = |name| instancing?.attributes.get(name).copied();
    let vectors = |name| find(name).map_or(Ok(Vec::new()), |index| accessors.read(index, count));
    let (translations, scales) = (vectors("TRANSLATION")?, vectors("SCALE")?);
    let rotations =
        find("ROTATION").map_or(Ok(Vec::new()), |index| accessors.read(index, count))?;
    let lists = std::rc::Rc::new((translations, rotations, scales));
    Ok((0..count).map(move |at| {
        let (translations, rotations, scales) = &*lists;
        compose(
            translations.get(at).copied(),
            rotations.get(at).copied(),
            scales.get(at).copied(),
        )
    }))
}
