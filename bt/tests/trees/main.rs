//! The crate through its public interface.

mod allocation;
mod blackboard;
mod composites;
mod declared;
mod decorators;
mod expressions;
mod extending;
mod guards;
mod lifecycle;
mod loading;
mod random_trees;
mod reloading;
mod rig;
mod running;
mod services;
mod showing;
mod subtrees;
mod tasks;
mod tracing;
