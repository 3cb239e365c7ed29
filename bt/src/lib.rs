//! Flat, shared, event-driven behaviour trees authored in data files.
