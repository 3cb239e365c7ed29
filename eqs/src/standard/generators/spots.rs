use super::points::members_of;
use crate::{Allowed, Compiler, Context, ContextRef, Generator, GeneratorDef, Member, NumberDef};
use foeman_core::Tag;
use foeman_core::load::OneOrMany;
use schemars::JsonSchema;
use serde::Deserialize;

/// The places that a designer marked, with their facings.
#[derive(Deserialize, JsonSchema)]
pub struct SpotsDef {
    /// The centre.
    #[serde(default)]
    around: ContextRef,
    /// In metres.
    #[serde(default = "NumberDef::whole::<30>")]
    radius: NumberDef,
    /// Tags that a spot must all have.
    #[serde(default)]
    tags: OneOrMany<Tag>,
}

impl GeneratorDef for SpotsDef {
    fn compile(self, compiler: &mut Compiler) -> Generator {
        let around = compiler.context(&self.around);
        let radius = compiler.number(&self.radius, Allowed::Length);
        let tags = self.tags;
        members_of(
            compiler.own_context(Context::gathered(move |world, members| {
                let (centres, radius) = (world.members(around)?, world.number(radius));
                for (index, centre) in centres.iter().enumerate() {
                    let near = world
                        .sources
                        .spots
                        .into_iter()
                        .flat_map(|spots| spots.within(centre.position, radius));
                    for spot in near.filter(|spot| tags.iter().all(|tag| tag.is_among(&spot.tags)))
                    {
                        let listed_it = |earlier: &Member| {
                            earlier.position.distance_squared(spot.position) <= radius * radius
                        };
                        if !centres[..index].iter().any(listed_it) {
                            members.push(Member {
                                facing: spot.facing,
                                ..Member::at(spot.position)
                            });
                        }
                    }
                }
                Some(())
            })),
        )
    }
}
