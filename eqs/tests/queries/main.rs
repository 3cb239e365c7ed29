//! The query engine, through its public interface.

mod allocations;
mod bad_input;
mod claims;
mod contexts;
mod equivalence;
mod explain;
mod extension;
mod generators;
mod library;
mod measures;
mod picking;
mod plain;
mod recipe;
mod reference_files;
mod scheduling;
mod scoring;
mod support;
mod yard;
