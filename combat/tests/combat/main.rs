//! The combat services through their public interface.

mod roles;
mod targeting;
