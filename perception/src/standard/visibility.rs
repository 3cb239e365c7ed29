use crate::Perceiver;
use foeman_core::load::{Entries, OneOrMany, Share};
use foeman_core::{Actor, Name};
use foeman_space::{NavFilter, Projection};
use schemars::JsonSchema;
use serde::Deserialize;

/// What light and cover leave to be seen of an actor. The factors multiply the strength with which
/// it is seen, and so the rate at which awareness builds. At 0 it is not seen.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Visibility {
    /// A factor for each area of the level that the actor may stand in, such as `shadow: 0.2`.
    #[serde(default)]
    areas: Entries<Share>,
    /// Attributes of the actor that are factors, from 0 to 1, such as a `light` that the game reports.
    #[serde(default)]
    attributes: OneOrMany<Name>,
}

impl Visibility {
    pub fn of(&self, source: &Actor, perceiver: &Perceiver<'_>) -> f32 {
        let by_area = || {
            let navigation = perceiver
                .world
                .navigation
                .filter(|_| !self.areas.is_empty())?;
            let filter = &NavFilter::DEFAULT;
            let ground = navigation.project(source.position(), &Projection::DEFAULT, filter)?;
            Some(
                self.areas
                    .get(navigation.area(ground, filter)?.as_str())?
                    .get(),
            )
        };
        let reported = self
            .attributes
            .iter()
            .filter_map(|name| source.attribute(name));
        reported
            .map(|factor| factor.clamp(0.0, 1.0))
            .chain(by_area())
            .product()
    }
}
