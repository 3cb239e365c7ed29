//! Ids, actors, tags, time, commands and file loading shared by the Foeman crates.
