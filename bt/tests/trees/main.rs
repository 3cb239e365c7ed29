//! The crate through its public interface.

mod blackboard;
mod composites;
mod decorators;
mod guards;
mod lifecycle;
mod random_trees;
mod rig;
mod running;
mod services;
mod subtrees;
mod tasks;
