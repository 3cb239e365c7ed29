use crate::standard::prelude::*;
use crate::tree::Kind;
use foeman_core::{GameTime, Tag};

/// Fails for a time after the node was last left, whether it finished or was aborted. The time
/// keeps counting while other branches run.
#[derive(Deserialize, JsonSchema)]
pub struct CooldownDef {
    /// How long.
    seconds: InputDef<Seconds>,
    /// Each cooldown is longer or shorter by a random time of up to this many seconds.
    deviation: Option<InputDef<Seconds>>,
    /// All of an agent's cooldowns with the same tag share one timer.
    tag: Option<Tag>,
}

impl<H: Host> DecoratorDef<H> for CooldownDef {
    const SHORTHAND: Option<&'static str> = Some("seconds");
    const ORDER: u16 = 400;

    fn compile(self, compiler: &mut Compiler<'_, H>) -> Option<impl Decorator<H>> {
        Some(Cooldown {
            length: compiler.input(&self.seconds),
            deviation: compiler.optional_input(&self.deviation),
            ready: match &self.tag {
                Some(tag) => compiler.shared_memory(tag.as_str()),
                None => compiler.memory(),
            },
        })
    }
}

pub(crate) struct Cooldown {
    length: Input<Seconds>,
    deviation: Option<Input<Seconds>>,
    ready: Memory<Ready>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Ready(GameTime);

impl<H: Host> Decorator<H> for Cooldown {
    /// Whether this run got as far as the child.
    type State = bool;

    fn start(&self, entered: &mut bool, cx: &mut Branch<'_, '_, H>) -> Status {
        *entered = self.admits(cx);
        if *entered {
            cx.start_child(0)
        } else {
            cx.refuse(self)
        }
    }

    fn end(&self, entered: &mut bool, _: Ending, cx: &mut Tick<'_, '_, H>) {
        if let Some(length) = cx.get(&self.length).filter(|_| *entered) {
            let length = cx.deviate(length, self.deviation.as_ref());
            let ready = cx.now().deadline(length).max(cx.recall(&self.ready).0);
            cx.remember(&self.ready, Ready(ready));
        }
    }

    fn admits(&self, cx: &Tick<'_, '_, H>) -> bool {
        cx.now() >= cx.recall(&self.ready).0
    }

    fn refusal(&self, cx: &Tick<'_, '_, H>) -> Option<Note> {
        Some(Note::new("was cooling down").until(cx.recall(&self.ready).0))
    }
}

impl<H: Host> TreeState<H> {
    /// Each `cooldown` that has ever run: when it is over, and its `seconds` if those are a constant.
    #[doc(hidden)]
    pub fn cooldowns(&self) -> impl Iterator<Item = (NodeId, GameTime, Option<Seconds>)> {
        self.tree.nodes.iter().zip(0..).filter_map(|(node, index)| {
            let Kind::Behaviour(behaviour) = &node.kind else {
                return None;
            };
            let cooldown = behaviour.as_cooldown()?;
            let &Ready(ready) = self.slots.get(cooldown.ready.slot)?.get()?;
            let length = cooldown.length.as_constant().copied();
            (ready > GameTime::ZERO).then_some((NodeId(index), ready, length))
        })
    }
}
