//! Which required extensions a file may have.

use crate::LevelError;
use crate::error::refuse;
use crate::import::{filter::matches, quoted};

const READ: [&str; 2] = ["EXT_mesh_gpu_instancing", "KHR_mesh_quantization"];

/// These move no triangle. An extension's name is its vendor and then its subject.
const HARMLESS: [&str; 24] = [
    "*_animation*",
    "*_audio*",
    "*_blend",
    "*_camera*",
    "*_collision_shapes",
    "*_environment*",
    "*_features",
    "*_image*",
    "*_light*",
    "*_material*",
    "*_metadata",
    "*_physics_*",
    "*_shader*",
    "*_technique*",
    "*_texture*",
    "*_xmp*",
    "CESIUM_primitive_outline",
    "EXT_mesh_manifold",
    "GODOT_single_root",
    "KHR_implicit_shapes",
    "KHR_interactivity",
    "KHR_node_*bility",
    "MSFT_lod",
    "MSFT_packing_*",
];

pub fn check(required: &[String]) -> Result<(), LevelError> {
    let is_known = |name: &str| {
        READ.iter()
            .chain(&HARMLESS)
            .any(|known| matches(known, name))
    };
    match required.iter().find(|name| !is_known(name)) {
        Some(name) => refuse!(
            "the file needs the extension {}, which Foeman cannot read; export it without that",
            quoted(name)
        ),
        None => Ok(()),
    }
}
