//! Path following and avoidance, driven by a small host.

mod crowds;
mod following;
mod levels;
mod links;
mod yard;
