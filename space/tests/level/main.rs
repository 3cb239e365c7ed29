//! The built-in level and the two traits, through the public interface.

mod allocation;
mod areas_and_links;
mod baked_files;
mod baking;
mod chunks;
mod gltf_files;
mod hosts;
mod maze;
mod obj_files;
mod obstacles;
mod overlaps;
mod parry_shapes;
mod paths;
mod projection;
mod rays;
mod ready_meshes;
mod real_levels;
mod sampling;
mod support;
mod surveys;
mod walking;
