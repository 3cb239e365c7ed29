use super::points::members_of;
use crate::{Allowed, Compiler, Context, ContextRef, Generator, GeneratorDef, Member, NumberDef};
use foeman_core::load::OneOrMany;
use foeman_core::{Attitude, Tag, Team};
use schemars::JsonSchema;
use serde::Deserialize;

/// The actors near a place, other than the querier, whether or not it perceives them.
#[derive(Deserialize, JsonSchema)]
pub struct ActorsDef {
    /// The centre.
    #[serde(default)]
    around: ContextRef,
    /// In metres.
    #[serde(default = "NumberDef::whole::<30>")]
    radius: NumberDef,
    /// Tags that an actor must all have.
    #[serde(default)]
    tags: OneOrMany<Tag>,
    /// The team that it must be on.
    team: Option<Team>,
    /// How the querier must regard it.
    attitude: Option<Attitude>,
    /// Lists the dead instead of the living.
    #[serde(default)]
    dead: bool,
}

impl GeneratorDef for ActorsDef {
    fn compile(self, compiler: &mut Compiler) -> Generator {
        let around = compiler.context(&self.around);
        let radius = compiler.number(&self.radius, Allowed::Length);
        let Self {
            tags,
            team,
            attitude,
            dead,
            ..
        } = self;
        members_of(
            compiler.own_context(Context::gathered(move |world, members| {
                let querier = world.querier().and_then(|querier| querier.actor);
                let own_team = querier
                    .and_then(|id| world.actors().get(id))
                    .map_or(Team::NONE, |actor| actor.team());
                let is_wanted = |other| {
                    team.is_none_or(|team| team == other)
                        && attitude.is_none_or(|attitude| own_team.attitude(other) == attitude)
                };
                for centre in world.members(around)? {
                    world.actors().within_teams(
                        centre.position,
                        world.number(radius),
                        is_wanted,
                        |id, actor| {
                            if Some(id) != querier
                                && actor.is_alive() != dead
                                && actor.tags().has_all(&tags)
                            {
                                members.push(Member::of_actor(id, actor));
                            }
                        },
                    );
                }
                members.sort_unstable_by_key(|member| member.actor);
                members.dedup_by_key(|member| member.actor);
                Some(())
            })),
        )
    }
}
