use crate::{Allowed, Compiler, Context, ContextRef, Gathering, Member, NumberDef};
use foeman_core::Attitude;
use schemars::JsonSchema;
use serde::Deserialize;

/// Bounds a context, so that its cost does not grow with the world.
#[derive(Deserialize, JsonSchema)]
pub struct NearbyDef {
    /// Metres from `self`.
    #[serde(default = "NumberDef::whole::<30>")]
    within: NumberDef,
    /// Keeps only this many, the nearest to `self`.
    nearest: Option<NumberDef>,
}

impl NearbyDef {
    /// A context of what `list` finds within a radius of the querier, nearest first.
    pub fn compile(
        self,
        compiler: &mut Compiler,
        list: impl Fn(&Gathering, &Member, f32, &mut Vec<Member>) -> Option<()> + Send + Sync + 'static,
    ) -> Context {
        compiler.context(&ContextRef::default());
        let within = compiler.number(&self.within, Allowed::Length);
        let nearest = self
            .nearest
            .map(|count| compiler.number(&count, Allowed::Count));
        Context::gathered(move |world, members| {
            let querier = world.querier()?;
            list(world, querier, world.number(within), members)?;
            let order = |member: &Member| {
                (
                    member.position.distance_squared(querier.position).to_bits(),
                    member.actor,
                )
            };
            let count = nearest.map_or(usize::MAX, |count| world.number(count) as usize);
            if count < members.len() {
                members.select_nth_unstable_by_key(count, order);
                members.truncate(count);
            }
            members.sort_unstable_by_key(order);
            Some(())
        })
    }

    /// The other living actors that the querier regards in this way. It is unset unless `self` is an actor.
    pub fn actors(self, compiler: &mut Compiler, attitude: Attitude) -> Context {
        self.compile(compiler, move |world, querier, radius, members| {
            let team = world.actors().get(querier.actor?)?.team();
            let is_wanted = |other| team.attitude(other) == attitude;
            world
                .actors()
                .within_teams(querier.position, radius, is_wanted, |id, actor| {
                    if actor.is_alive() && Some(id) != querier.actor {
                        members.push(Member::of_actor(id, actor));
                    }
                });
            Some(())
        })
    }
}
