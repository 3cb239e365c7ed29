//! A world, driven as a game drives it.

mod bad_calls;
mod bodies;
mod chaos;
mod fight_nodes;
mod frames;
mod host;
mod own_parts;
mod precedence;
mod query_nodes;
mod reloading;
mod saving;
mod services;
mod stored_samples;
