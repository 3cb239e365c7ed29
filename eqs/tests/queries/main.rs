//! The query engine, through its public interface.

mod reference_files;
mod support;
mod yard;
