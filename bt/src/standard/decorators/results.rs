use crate::standard::prelude::*;

macro_rules! result_decorator {
    ($(#[$doc:meta])* $name:ident, $order:literal, $on_success:ident, $on_failure:ident) => {
        $(#[$doc])*
        #[derive(Deserialize, JsonSchema)]
        pub struct $name {}

        impl<H: Host> DecoratorDef<H> for $name {
            const ORDER: u16 = $order;

            fn compile(self, _: &mut Compiler<'_, H>) -> Option<impl Decorator<H>> {
                Some(Results { on_success: Status::$on_success, on_failure: Status::$on_failure })
            }
        }
    };
}

result_decorator! {
    /// Succeeds however the node ends, even if its `if`, `when` or cooldown keeps it from running.
    OptionalDef, 100, Success, Success
}

result_decorator! {
    /// Succeeds however the node ends. Unlike `optional`, it still fails if the node's guards do.
    ForceSuccessDef, 650, Success, Success
}

result_decorator! {
    /// Fails however the node ends.
    ForceFailureDef, 650, Failure, Failure
}

result_decorator! {
    /// Turns the node's success into failure, and its failure into success.
    InvertDef, 900, Failure, Success
}

struct Results {
    on_success: Status,
    on_failure: Status,
}

impl Results {
    fn of(&self, outcome: Outcome) -> Status {
        if outcome == Outcome::Success {
            self.on_success
        } else {
            self.on_failure
        }
    }
}

impl<H: Host> Decorator<H> for Results {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Branch<'_, '_, H>) -> Status {
        cx.start_child(0)
            .outcome()
            .map_or(Status::Waiting, |outcome| self.of(outcome))
    }

    fn child_ended(&self, (): &mut (), outcome: Outcome, _: &mut Branch<'_, '_, H>) -> Status {
        self.of(outcome)
    }
}
