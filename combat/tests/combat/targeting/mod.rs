pub mod field;

mod crowds;
mod custom;
mod cycle;
mod loss;
mod manual;
mod selectors;
mod senses;
mod soak;
