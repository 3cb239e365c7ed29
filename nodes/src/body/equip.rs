use super::ability::play;
use crate::prelude::*;
use foeman_core::{Ability, AbilityContext, AbilityRequest};

/// Draws the weapon by playing an ability, and ends as the `ability` task does. Succeeds at once
/// if the agent already has the tag, which the host gives it when the weapon is out.
#[derive(Deserialize, JsonSchema)]
pub struct EquipDef {
    /// The ability that draws the weapon. The default is `equip`.
    ability: Option<InputDef<Name>>,
    /// The tag of an agent whose weapon is out. The default is `armed`.
    tag: Option<InputDef<Tag>>,
}

impl TaskDef<Game> for EquipDef {
    const SHORTHAND: Option<&'static str> = Some("ability");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let ability = compiler.input_or(&self.ability, Name::new("equip"));
        let tag = compiler.input_or(&self.tag, Tag::new("armed"));
        Some(move |cx: &mut Cx| {
            if cx.command_status().is_none()
                && cx.get(&tag).is_some_and(|tag| cx.host.has_tag(&tag))
            {
                return Status::Success;
            }
            play(cx, |cx| {
                Some(AbilityRequest::new(
                    Ability::Named(cx.get(&ability)?),
                    AbilityContext::default(),
                ))
            })
        })
    }
}
