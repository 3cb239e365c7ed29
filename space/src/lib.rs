//! Navmeshes, exact paths and batched rays for Foeman.
