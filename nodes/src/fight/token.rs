use super::full_pool;
use crate::agent::hold_service;
use crate::prelude::*;
use crate::services::{PoolName, SharedTokens, TokenOrder};
use foeman_combat::TokenCost;

/// Holds tokens of a target's, a group's or the world's pool while the branch runs. Fails without entering the branch if the
/// pool is too full, or others win the slots in the same tick. An action inside that asks for the
/// same tokens does not pay again. With no target, the branch runs uncapped. A move inside it that
/// finds no way to the target fails at once, and the branch is then not entered for 3 s.
#[derive(Deserialize, JsonSchema)]
pub struct TokenDef {
    /// The pool's tag, such as `token.attack`.
    tag: InputDef<Tag>,
    /// How many slots, at least 1, which is the default.
    cost: Option<InputDef<u32>>,
    /// Whose pool. The default is the agent's opponent.
    target: Option<InputDef<ActorId>>,
    /// What the pool belongs to. The default is `target`.
    scope: Option<Spanned<Scope>>,
    /// Wait for a slot instead of failing, and take it in the tick in which it is freed.
    wait: Option<InputDef<bool>>,
}

/// What a token pool belongs to.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Scope {
    /// Each target has one.
    Target,
    /// Each group has one. An agent without a group runs the branch uncapped.
    Group,
    /// There is one.
    World,
}

/// How often a waiting branch looks whether its target is still the same.
const PATIENCE: Seconds = Seconds::new(0.5);

impl DecoratorDef<Game> for TokenDef {
    const SHORTHAND: Option<&'static str> = Some("tag");
    const ORDER: u16 = 510;

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Decorator<Game>> {
        let cost = compiler.input_or(&self.cost, 1);
        if let (Some(written), Some(0)) = (&self.cost, cost.as_constant()) {
            compiler
                .diagnostics()
                .error(written.span(), "`cost` must be at least 1");
        }
        let scope = self.scope.as_deref().copied().unwrap_or(Scope::Target);
        if let Some(target) = self.target.as_ref().filter(|_| scope != Scope::Target) {
            compiler
                .diagnostics()
                .error(target.span(), "`target` needs `scope: target`");
        }
        Some(HoldTokens {
            scope,
            waits: compiler.input_or(&self.wait, false),
            tag: compiler.input(&self.tag),
            cost,
            target: compiler.optional_input(&self.target),
        })
    }
}

struct HoldTokens {
    scope: Scope,
    waits: Input<bool>,
    tag: Input<Tag>,
    cost: Input<u32>,
    target: Option<Input<ActorId>>,
}

impl HoldTokens {
    fn waits(&self, cx: &Cx) -> bool {
        cx.get(&self.waits) == Some(true)
    }

    fn request(&self, cx: &Cx) -> Option<(ActorId, TokenCost)> {
        let target = self
            .target
            .as_ref()
            .map_or(cx.host.opponent(), |target| cx.get(target))?;
        Some((
            target,
            TokenCost::new(cx.get(&self.tag)?, cx.get(&self.cost)?.max(1)),
        ))
    }

    fn shared_request(&self, cx: &Cx) -> Option<(PoolName, u32)> {
        let group = match self.scope {
            Scope::Group => Some(cx.host.group()?.clone()),
            Scope::World | Scope::Target => None,
        };
        Some(((group, cx.get(&self.tag)?), cx.get(&self.cost)?.max(1)))
    }

    fn claim(&self, cx: &mut Branch<'_, '_, Game>) -> Status {
        let Some((target, cost)) = self.request(cx) else {
            return cx.start_child(0);
        };
        let status = cx.hold_tokens(target, cost);
        if status != Status::Failure || !self.waits(cx) {
            return status;
        }
        let run = cx.hold();
        cx.host.await_tokens(run, target);
        cx.wake_after(PATIENCE);
        Status::Waiting
    }

    fn claim_shared(&self, cx: &mut Branch<'_, '_, Game>) -> Status {
        let Some((pool, cost)) = self.shared_request(cx) else {
            return cx.start_child(0);
        };
        if !self.admits(cx) {
            return cx.refuse(self);
        }
        let (run, waits) = (hold_service::<SharedTokens>(cx), self.waits(cx));
        cx.explain(|| format!("has asked for `{}`", pool.1));
        cx.host.ask::<SharedTokens>(TokenOrder::Claim {
            pool,
            run,
            cost,
            waits,
        });
        Status::Waiting
    }

    fn resume_shared(&self, cx: &mut Branch<'_, '_, Game>) -> Status {
        let (run, is_running) = (cx.run_id().to_bits(), cx.child_is_running(0));
        match cx
            .host
            .services()
            .shared_tokens
            .is_granted(cx.host.id(), cx.host.group(), run)
        {
            Some(true) if !is_running => cx.start_child(0),
            Some(true) => Status::Waiting,
            Some(false) => {
                cx.refuse(self);
                Status::Waiting
            }
            None if cx.host.has_unsettled_orders() && !is_running => Status::Waiting,
            None if self.waits(cx) && !is_running => self.claim_shared(cx),
            None => cx.refuse(self),
        }
    }
}

impl Decorator<Game> for HoldTokens {
    type State = ();

    fn admits(&self, cx: &Cx) -> bool {
        let agent = &*cx.host;
        match self.scope {
            _ if self.waits(cx) => true,
            Scope::Target => self
                .request(cx)
                .is_none_or(|(target, cost)| agent.may_hold_tokens(target, &cost)),
            Scope::Group | Scope::World => self.shared_request(cx).is_none_or(|(pool, cost)| {
                agent
                    .services()
                    .shared_tokens
                    .has_room(&pool, (agent.id(), cost), agent.tokens())
            }),
        }
    }

    fn refusal(&self, cx: &Cx) -> Option<Note> {
        Some(match self.scope {
            Scope::Target => {
                let (target, cost) = self.request(cx)?;
                full_pool::of_target(target, &cost.tag, cx)
            }
            Scope::Group | Scope::World => full_pool::of_shared(&self.shared_request(cx)?.0, cx),
        })
    }

    fn start(&self, (): &mut (), cx: &mut Branch<'_, '_, Game>) -> Status {
        match self.scope {
            Scope::Target => self.claim(cx),
            Scope::Group | Scope::World => self.claim_shared(cx),
        }
    }

    fn resume(&self, (): &mut (), cx: &mut Branch<'_, '_, Game>) -> Status {
        if self.scope != Scope::Target {
            return self.resume_shared(cx);
        }
        match (cx.token_status(), cx.child_is_running(0)) {
            (Some(Status::Success), false) => cx.start_child(0),
            (Some(Status::Failure), false) if self.waits(cx) => self.claim(cx),
            (Some(Status::Failure), _) => cx.refuse(self),
            _ => Status::Waiting,
        }
    }
}
