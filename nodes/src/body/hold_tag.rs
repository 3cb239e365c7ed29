use crate::prelude::*;

/// Gives the agent a tag for as long as the branch runs. Fails if the tag is a key that is unset.
#[derive(Deserialize, JsonSchema)]
pub struct HoldTagDef {
    /// The tag, such as `state.invulnerable`.
    tag: InputDef<Tag>,
}

impl DecoratorDef<Game> for HoldTagDef {
    const SHORTHAND: Option<&'static str> = Some("tag");
    const ORDER: u16 = 520;

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Decorator<Game>> {
        Some(HoldTag(compiler.input(&self.tag)))
    }
}

struct HoldTag(Input<Tag>);

impl Decorator<Game> for HoldTag {
    type State = ();

    fn start(&self, (): &mut (), cx: &mut Branch<'_, '_, Game>) -> Status {
        let Some(tag) = cx.get(&self.0) else {
            return Status::Failure;
        };
        cx.hold_tag(tag);
        cx.start_child(0)
    }
}
