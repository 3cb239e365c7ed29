//! The standard game tasks, conditions and services for Foeman's trees.
