use crate::prelude::*;
use foeman_combat::TokenCost;

/// Holds tokens of a target's pool while the branch runs. Fails without entering the branch if the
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
}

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
        Some(HoldTokens {
            tag: compiler.input(&self.tag),
            cost,
            target: compiler.optional_input(&self.target),
        })
    }
}

struct HoldTokens {
    tag: Input<Tag>,
    cost: Input<u32>,
    target: Option<Input<ActorId>>,
}

impl HoldTokens {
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
}

impl Decorator<Game> for HoldTokens {
    type State = ();

    fn admits(&self, cx: &Cx) -> bool {
        self.request(cx)
            .is_none_or(|(target, cost)| cx.host.may_hold_tokens(target, &cost))
    }

    fn start(&self, (): &mut (), cx: &mut Branch<'_, '_, Game>) -> Status {
        let Some((target, cost)) = self.request(cx) else {
            return cx.start_child(0);
        };
        cx.hold_tokens(target, cost)
    }

    fn resume(&self, (): &mut (), cx: &mut Branch<'_, '_, Game>) -> Status {
        match cx.token_status() {
            Some(Status::Success) if !cx.child_is_running(0) => cx.start_child(0),
            Some(Status::Failure) => Status::Failure,
            _ => Status::Waiting,
        }
    }
}
