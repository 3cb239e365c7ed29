use super::nearby::NearbyDef;
use crate::{Compiler, Context, ContextDef, Member};
use schemars::JsonSchema;
use serde::Deserialize;

/// The points that others have claimed, each with its radius and owner, nearest first.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct ClaimsDef(NearbyDef);

impl ContextDef for ClaimsDef {
    fn compile(self, compiler: &mut Compiler) -> Context {
        self.0.compile(compiler, |world, querier, radius, members| {
            if let Some(claims) = world.sources.claims {
                claims.within(querier.position, radius, |claim| {
                    if Some(claim.owner) != querier.actor {
                        members.push(
                            Member::at(claim.point)
                                .with_radius(claim.radius)
                                .with_actor(claim.owner),
                        );
                    }
                });
            }
            Some(())
        })
    }
}
