//! The peer's side of the tree benchmark and a heap counter, which the horde benchmark uses too.
#![allow(missing_docs, reason = "it is not published")]

pub mod bonsai;
pub mod heap;
pub mod work;
