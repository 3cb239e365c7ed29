//! The generators, tests and contexts that every registry starts with.

mod contexts;
mod generators;
mod line;
mod shape;
mod tests;

pub(crate) fn register(registry: &mut crate::QueryRegistry) {
    contexts::register(registry);
    generators::register(registry);
    tests::register(registry);
}
