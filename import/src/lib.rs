//! Turns other libraries' behaviour trees into Foeman's files.
//!
//! - **BehaviorTree.CPP** XML, formats 3 and 4, as Groot saves it.
//! - **bonsai-bt** JSON, or with the `bonsai` feature a `Behavior` in Rust.
//!
//! Nodes that belong to the game are declared with their ports, so that the result can be checked
//! without the game. What cannot be carried over is a warning or an error at its line in the source.
//!
//! ```
//! use foeman_core::load::Source;
//! use foeman_import::Importer;
//!
//! let xml = r#"
//! <root BTCPP_format="4">
//!   <BehaviorTree ID="Door">
//!     <RetryUntilSuccessful num_attempts="3"><OpenDoor force="2.5"/></RetryUntilSuccessful>
//!   </BehaviorTree>
//! </root>"#;
//! let imported = Importer::new().source(&Source::new("door.xml", xml))?;
//!
//! let (name, text) = imported.files().next().unwrap();
//! assert_eq!(name, "door.yaml");
//! assert!(text.ends_with("root:\n  retry: 3\n  game.open_door: { force: 2.5 }\n"));
//! # Ok::<(), foeman_core::load::Diagnostics>(())
//! ```

mod bonsai;
mod branch;
mod btcpp;
mod declarations;
mod imported;
mod importer;
mod names;
mod values;
mod yaml;

pub use imported::Imported;
pub use importer::Importer;

/// How deep the nodes of a source may nest.
const MAX_DEPTH: usize = 60;
