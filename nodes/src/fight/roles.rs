use crate::prelude::*;

/// Gives the agent a role from the next tick, and succeeds. Fails if it has no target, or its role
/// set has no such role.
#[derive(Deserialize, JsonSchema)]
pub struct ForceRoleDef {
    /// The role's tag. Without it, the agent has no role.
    role: Option<InputDef<Tag>>,
    /// Keep it until `unlock_role`, or until the target changes. The default is true.
    lock: Option<InputDef<bool>>,
}

impl TaskDef<Game> for ForceRoleDef {
    const SHORTHAND: Option<&'static str> = Some("role");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let (role, lock) = (
            compiler.optional_input(&self.role),
            compiler.input_or(&self.lock, true),
        );
        let library = compiler.assets();
        let tags = || {
            library
                .role_sets()
                .flat_map(|set| set.roles())
                .map(|role| role.tag())
        };
        if let Some((written, tag)) = self
            .role
            .as_ref()
            .zip(role.as_ref().and_then(Input::as_constant))
            && !tags().any(|known| known == tag)
        {
            return compiler.fail(Diagnostic::unknown(
                written.span(),
                "role",
                tag.as_str(),
                tags().map(Tag::as_str),
            ));
        }
        Some(move |cx: &mut Cx| {
            let wanted = role
                .as_ref()
                .map_or(Some(None), |role| cx.get(role).map(Some));
            let lock = cx.get(&lock) == Some(true);
            Status::from(wanted.is_some_and(|role| cx.host.force_role(role, lock)))
        })
    }
}

/// Lets role evaluation move the agent again, and succeeds.
#[derive(Deserialize, JsonSchema)]
pub struct UnlockRoleDef {}

impl TaskDef<Game> for UnlockRoleDef {
    fn compile(self, _: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        Some(|cx: &mut Cx| {
            cx.host.unlock_role();
            Status::Success
        })
    }
}

/// Runs the agent's target selector again, and succeeds. The result shows on the next tick. Fails
/// if its archetype has no targeting.
#[derive(Deserialize, JsonSchema)]
pub struct ReselectDef {}

impl TaskDef<Game> for ReselectDef {
    fn compile(self, _: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        Some(|cx: &mut Cx| {
            cx.host.reselect_target();
            Status::from(cx.host.has_targeting())
        })
    }
}
