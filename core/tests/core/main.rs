//! The shared types, through their public interface.

mod actors;
mod body;
mod documents;
mod reading;
mod values;
