use crate::compile::DEFAULT_POLL;
use crate::expr::Comparison;
use crate::standard::prelude::*;
use foeman_core::load::{Entries, Node};

/// Runs the case that a key's value names, and ends as that does. If the value changes to another
/// case, the running one is aborted for it. With no matching case and no default, it fails.
#[derive(Deserialize, JsonSchema)]
pub struct SwitchDef {
    /// The key, or an expression.
    key: InputDef<Value>,
    /// A node for each value.
    cases: Entries<ChildDef>,
    /// The node for any other value, and for an unset key.
    default: Option<ChildDef>,
    /// Whether to follow changes of the key while a case runs. The default is true.
    watch: Option<InputDef<bool>>,
}

impl<H: Host> CompositeDef<H> for SwitchDef {
    const SHORTHAND: Option<&'static str> = None;

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Composite<H>> {
        for (value, child) in self.cases.iter() {
            compiler.labelled_child(child, value.as_str());
        }
        let default = self
            .default
            .map(|child| compiler.labelled_child(&child, "default"));
        let (key, key_type) = compiler.any_input(&self.key.0)?;
        let cases = self.cases.iter().map(|(value, _)| {
            let written = if key_type.is_wordy() {
                Node::quoted
            } else {
                Node::plain
            };
            let value = written(value.span(), value.as_str());
            key_type
                .read(&value, &|_| None, compiler.diagnostics())
                .unwrap_or_default()
        });
        let (cases, watches) = (cases.collect(), compiler.input_or(&self.watch, true));
        Some(Switch {
            key,
            cases,
            default,
            watches,
            polls: compiler.record.reads_world,
        })
    }
}

struct Switch {
    key: Input<Value>,
    cases: Vec<Value>,
    default: Option<usize>,
    watches: Input<bool>,
    polls: bool,
}

impl<H: Host> Composite<H> for Switch {
    type State = ();

    fn run(&self, (): &mut (), signal: Signal, cx: &mut Branch<'_, '_, H>) -> Status {
        if let Signal::ChildEnded(_, outcome) = signal {
            return outcome.into();
        }
        if signal != Signal::Start || cx.get(&self.watches) == Some(true) {
            cx.watch_input(&self.key);
            if self.polls {
                cx.wake_after(DEFAULT_POLL);
            }
        }
        let value = cx.get(&self.key).unwrap_or_default();
        let mut cases = self.cases.iter();
        let chosen = cases
            .position(|case| Comparison::Equal.holds(case, &value))
            .or(self.default);
        let status = match chosen {
            Some(child) if cx.child_is_running(child) => Status::Waiting,
            Some(child) => cx.start_child(child),
            None => cx.fail(|cx| self.choice("had no case for its key", &value, cx)),
        };
        cx.pass_over(|child, cx| {
            let text = match chosen? {
                chosen if chosen == child => return None,
                chosen if Some(chosen) == self.default => "chose its default",
                _ => "chose another case",
            };
            Some(self.choice(text, &value, cx))
        });
        status
    }
}

impl Switch {
    fn choice<H: Host>(&self, text: &'static str, value: &Value, cx: &Tick<'_, '_, H>) -> Note {
        let note = Note::new(text).with_keys(self.key.keys(), cx.blackboard());
        match &note.values[..] {
            [(_, only)] if only == value => note,
            _ => note.with("its value", value.clone()),
        }
    }
}
