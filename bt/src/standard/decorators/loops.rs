//! A round that takes no time is the last of its tick, so that a tick always returns.

use crate::standard::prelude::*;

/// Runs the node again each time that it succeeds. Fails as soon as the node does.
#[derive(Deserialize, JsonSchema)]
pub struct RepeatDef {
    /// How many rounds make a success, or `forever`.
    times: InputDef<u32>,
}

/// Runs the node again each time that it fails. Succeeds as soon as the node does.
#[derive(Deserialize, JsonSchema)]
pub struct RetryDef {
    /// How many attempts there are in all, or `forever`.
    attempts: InputDef<u32>,
}

/// Runs the node again and again until it ends with this result, and then succeeds.
#[derive(Deserialize, JsonSchema)]
pub struct UntilDef {
    /// `success` or `failure`.
    result: InputDef<Choice<Outcome>>,
}

/// Runs the node for as long as a condition holds before each round, and then succeeds. Fails as
/// soon as the node does.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct WhileDef(PredicateDef);

fn rounds<H: Host>(count: &InputDef<u32>, compiler: &mut Compiler<'_, H>) -> Option<Input<u32>> {
    compiler.record.endless = count.0.as_str() == Some("forever");
    (!compiler.record.endless).then(|| compiler.input(count))
}

impl<H: Host> DecoratorDef<H> for RepeatDef {
    const SHORTHAND: Option<&'static str> = Some("times");
    const ORDER: u16 = 800;

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Decorator<H>> {
        Some(Loop {
            rounds: rounds(&self.times, compiler),
            ..Loop::until(Outcome::Failure)
        })
    }
}

impl<H: Host> DecoratorDef<H> for WhileDef {
    const SHORTHAND: Option<&'static str> = Some(WHOLE);
    const ORDER: u16 = 810;

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Decorator<H>> {
        Some(Loop {
            condition: Some(compiler.predicate(&self.0)),
            ..Loop::until(Outcome::Failure)
        })
    }
}

impl<H: Host> DecoratorDef<H> for UntilDef {
    const SHORTHAND: Option<&'static str> = Some("result");
    const ORDER: u16 = 820;

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Decorator<H>> {
        compiler.record.endless = true;
        Some(Loop {
            stops_on: compiler.input(&self.result),
            ..Loop::until(Outcome::Success)
        })
    }
}

impl<H: Host> DecoratorDef<H> for RetryDef {
    const SHORTHAND: Option<&'static str> = Some("attempts");
    const ORDER: u16 = 830;

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Decorator<H>> {
        Some(Loop {
            rounds: rounds(&self.attempts, compiler),
            ..Loop::until(Outcome::Success)
        })
    }
}

struct Loop {
    stops_on: Input<Choice<Outcome>>,
    /// Whether being stopped by the child is success. Running out of rounds is the opposite.
    stopping_succeeds: bool,
    rounds: Option<Input<u32>>,
    condition: Option<Predicate>,
}

impl Loop {
    fn until(outcome: Outcome) -> Self {
        let stops_on = Input::constant(Choice(outcome));
        Self {
            stops_on,
            stopping_succeeds: outcome == Outcome::Success,
            rounds: None,
            condition: None,
        }
    }

    /// An unset count allows no round.
    #[inline]
    fn has_run_out<H: Host>(&self, done: u32, cx: &Tick<'_, '_, H>) -> bool {
        self.rounds
            .as_ref()
            .is_some_and(|rounds| cx.get(rounds).is_none_or(|rounds| done >= rounds))
    }

    #[inline]
    fn round<H: Host>(&self, done: &mut u32, cx: &mut Branch<'_, '_, H>) -> Status {
        if self.has_run_out(*done, cx) {
            let keys = self.rounds.as_ref().map_or(&[][..], Input::keys);
            cx.note(|cx| Note::new("had no round left").with_keys(keys, cx.blackboard()));
            return (!self.stopping_succeeds).into();
        }
        if self
            .condition
            .as_ref()
            .is_some_and(|holds| !cx.test_and_note(holds))
        {
            return (!self.stopping_succeeds).into();
        }
        let Some(outcome) = cx.start_child(0).outcome() else {
            return Status::Waiting;
        };
        self.count(done, outcome, cx).unwrap_or(Status::Running)
    }

    /// The loop's result, if this round was its last.
    #[inline]
    fn count<H: Host>(
        &self,
        done: &mut u32,
        outcome: Outcome,
        cx: &Tick<'_, '_, H>,
    ) -> Option<Status> {
        if cx.get(&self.stops_on) == Some(Choice(outcome)) {
            return Some(self.stopping_succeeds.into());
        }
        *done = done.saturating_add(1);
        self.has_run_out(*done, cx)
            .then(|| (!self.stopping_succeeds).into())
    }
}

impl<H: Host> Decorator<H> for Loop {
    /// How many rounds are done.
    type State = u32;

    fn keeps_state(&self) -> bool {
        self.rounds.is_some()
    }

    #[inline]
    fn start(&self, done: &mut u32, cx: &mut Branch<'_, '_, H>) -> Status {
        self.round(done, cx)
    }

    fn resume(&self, done: &mut u32, cx: &mut Branch<'_, '_, H>) -> Status {
        if cx.child_is_running(0) {
            Status::Waiting
        } else {
            self.round(done, cx)
        }
    }

    fn child_ended(&self, done: &mut u32, outcome: Outcome, cx: &mut Branch<'_, '_, H>) -> Status {
        self.count(done, outcome, cx)
            .unwrap_or_else(|| self.round(done, cx))
    }
}
