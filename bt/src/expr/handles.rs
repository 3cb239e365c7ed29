//! What a compiled node keeps in order to read and write keys.

use super::Expr;
use crate::{Host, Key, KeyType, Tick};
use std::marker::PhantomData;

/// A parameter: a constant, a key or an expression. Read it with [`Tick::get`].
#[derive(Clone, Debug)]
pub struct Input<T>(Source<T>);

#[derive(Clone, Debug)]
enum Source<T> {
    Constant(T),
    Key(Key),
    Computed(Box<(Expr, Box<[Key]>)>),
}

impl<T> Input<T> {
    /// A parameter that always has this value.
    pub fn constant(value: T) -> Self {
        Self(Source::Constant(value))
    }

    /// Its value, if that was written as a constant.
    pub fn as_constant(&self) -> Option<&T> {
        match &self.0 {
            Source::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The keys that it reads.
    pub fn keys(&self) -> &[Key] {
        match &self.0 {
            Source::Constant(_) => &[],
            Source::Key(key) => std::slice::from_ref(key),
            Source::Computed(computed) => &computed.1,
        }
    }

    pub(crate) fn computed(expr: Expr, keys: Vec<Key>) -> Self {
        Self(match expr {
            Expr::Key(key) => Source::Key(key),
            expr => Source::Computed(Box::new((expr, keys.into()))),
        })
    }
}

impl<T: KeyType> Input<T> {
    #[inline]
    pub(crate) fn read<H: Host>(&self, cx: &Tick<'_, '_, H>) -> Option<T> {
        match &self.0 {
            Source::Constant(value) => Some(value.clone()),
            Source::Key(key) => T::from_value(cx.read(*key)),
            Source::Computed(computed) => T::from_value(&computed.0.evaluate(cx, &[])),
        }
    }
}

/// A key that a node writes, with [`Tick::set`].
#[derive(Debug)]
pub struct Output<T>(Key, PhantomData<fn(T)>);

impl<T> Clone for Output<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Output<T> {}

impl<T> Output<T> {
    pub(crate) fn new(key: Key) -> Self {
        Self(key, PhantomData)
    }

    /// The key.
    #[inline]
    pub fn key(&self) -> Key {
        self.0
    }
}

/// A compiled condition. Ask it with [`Tick::test`].
#[derive(Clone, Debug)]
pub struct Predicate {
    pub(crate) expr: Expr,
    pub(crate) keys: Box<[Key]>,
    pub(crate) reads_world: bool,
}

impl Predicate {
    /// The keys that it reads.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// Whether its answer can change while those keys do not.
    pub fn reads_world(&self) -> bool {
        self.reads_world
    }
}

/// Compiled writes to keys. Make them with [`Tick::assign`].
#[derive(Clone, Debug, Default)]
pub struct Assignments {
    pub(crate) steps: Vec<(Key, Expr)>,
}

impl Assignments {
    /// The keys that it writes.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.steps.iter().map(|(key, _)| *key)
    }
}
