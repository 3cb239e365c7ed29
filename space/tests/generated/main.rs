//! Baking and paths on generated levels whose answers are known by construction.
//!
//! `FOEMAN_SEEDS=10` runs ten times as many seeds, and `FOEMAN_SEED=7` runs only that one.

mod barriers;
mod building;
mod changes;
mod climbing;
mod costs;
mod heights;
mod hillsides;
mod oracle;
mod paths;
mod projection;
mod rooms;
mod round_trip;
mod route;
mod shapes;
mod solids;
mod soups;
mod trial;
