use crate::standard::prelude::*;

macro_rules! hook {
    ($(#[$doc:meta])* $name:ident, $order:literal, $moments:expr) => {
        $(#[$doc])*
        #[derive(Deserialize, JsonSchema)]
        #[serde(transparent)]
        pub struct $name(AssignmentsDef);

        impl<H: Host> DecoratorDef<H> for $name {
            const SHORTHAND: Option<&'static str> = Some(WHOLE);
            const ORDER: u16 = $order;

            fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Decorator<H>> {
                Some(Hook { assignments: compiler.assignments(&self.0), endings: $moments })
            }
        }
    };
}

hook! {
    /// Sets keys just before the node starts.
    OnStartDef, 540, &[]
}

hook! {
    /// Sets keys when the node ends in any way, after `on_success`, `on_failure` or `on_abort`.
    OnEndDef, 550, &[Ending::Succeeded, Ending::Failed, Ending::Aborted]
}

hook! {
    /// Sets keys when the node succeeds.
    OnSuccessDef, 560, &[Ending::Succeeded]
}

hook! {
    /// Sets keys when the node fails.
    OnFailureDef, 560, &[Ending::Failed]
}

hook! {
    /// Sets keys when the node is aborted.
    OnAbortDef, 560, &[Ending::Aborted]
}

struct Hook {
    assignments: Assignments,
    /// With none, it fires at the start.
    endings: &'static [Ending],
}

impl<H: Host> Decorator<H> for Hook {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Branch<'_, '_, H>) -> Status {
        if self.endings.is_empty() {
            cx.assign(&self.assignments);
        }
        cx.start_child(0)
    }

    fn end(&self, (): &mut (), ending: Ending, cx: &mut Tick<'_, '_, H>) {
        if self.endings.contains(&ending) {
            cx.assign(&self.assignments);
        }
    }
}
