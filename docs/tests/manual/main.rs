//! The manual, held against the product.

mod fields;
mod links;
mod pages;
mod reference;
mod yaml_blocks;
