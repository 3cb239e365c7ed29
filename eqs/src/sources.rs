use crate::{Claims, Spots};
use foeman_core::Actors;
use std::any::Any;

/// The living world, from which [`Request::capture`](crate::Request::capture) copies what a query reads.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub(crate) actors: &'a Actors,
    pub(crate) spots: Option<&'a Spots>,
    pub(crate) claims: Option<&'a Claims>,
    pub(crate) host: Option<&'a dyn Any>,
}

impl<'a> Sources<'a> {
    /// Actors alone: no spots and no claims.
    pub fn new(actors: &'a Actors) -> Self {
        Self {
            actors,
            spots: None,
            claims: None,
            host: None,
        }
    }

    /// Sets what the `spots` generator draws on.
    pub fn with_spots(self, spots: &'a Spots) -> Self {
        Self {
            spots: Some(spots),
            ..self
        }
    }

    /// Sets what the `claims` context draws on.
    pub fn with_claims(self, claims: &'a Claims) -> Self {
        Self {
            claims: Some(claims),
            ..self
        }
    }

    /// Lends a value to the game's own contexts: see [`Gathering::host`](crate::Gathering::host).
    pub fn with_host(self, host: &'a dyn Any) -> Self {
        Self {
            host: Some(host),
            ..self
        }
    }
}
