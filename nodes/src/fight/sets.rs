use crate::prelude::*;
use foeman_combat::{SetKind, SwapMode};

/// Puts other sets in force until they are cleared, as for a boss's next phase, and succeeds.
#[derive(Deserialize, JsonSchema)]
pub struct OverrideSetsDef {
    /// The action set.
    actions: Option<InputDef<Name>>,
    /// The reaction set.
    reactions: Option<InputDef<Name>>,
    /// When the swap takes effect. The default is `immediate`.
    mode: Option<InputDef<Choice<SwapMode>>>,
}

impl TaskDef<Game> for OverrideSetsDef {
    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let mut sets = Vec::new();
        for (kind, written) in [
            (SetKind::Actions, &self.actions),
            (SetKind::Reactions, &self.reactions),
        ] {
            let Some(written) = written else { continue };
            let input = compiler.input(written);
            if let Some(name) = input.as_constant() {
                compiler.documents().resolve(
                    kind.document_kind(),
                    &Spanned::new(name.clone(), written.span()),
                    compiler.diagnostics(),
                );
            }
            sets.push((kind, input));
        }
        if sets.is_empty() {
            return compiler.fail(Diagnostic::error(
                &compiler.span(),
                "`override_sets` needs `actions`, `reactions` or both",
            ));
        }
        let mode = compiler.input_or(&self.mode, Choice(SwapMode::Immediate));
        Some(move |cx: &mut Cx| {
            let mode = cx
                .get(&mode)
                .map_or(SwapMode::Immediate, |Choice(mode)| mode);
            let swap = |(kind, name): &(SetKind, Input<Name>)| {
                cx.get(name).is_some_and(|name| {
                    cx.host
                        .with_fighter(|fighter| {
                            fighter.override_set(*kind, Some(name.as_str()), mode)
                        })
                        .is_ok()
                })
            };
            Status::from(sets.iter().all(swap))
        })
    }
}

/// Takes both overrides away, so that the usual sets are in force again, and succeeds.
#[derive(Deserialize, JsonSchema)]
pub struct ClearOverrideDef {
    /// When the swap takes effect. The default is `immediate`.
    mode: Option<InputDef<Choice<SwapMode>>>,
}

impl TaskDef<Game> for ClearOverrideDef {
    const SHORTHAND: Option<&'static str> = Some("mode");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        let mode = compiler.input_or(&self.mode, Choice(SwapMode::Immediate));
        Some(move |cx: &mut Cx| {
            let mode = cx
                .get(&mode)
                .map_or(SwapMode::Immediate, |Choice(mode)| mode);
            let clear = |kind| {
                cx.host
                    .with_fighter(|fighter| fighter.override_set(kind, None, mode))
                    .is_ok()
            };
            Status::from(
                [SetKind::Actions, SetKind::Reactions]
                    .into_iter()
                    .all(clear),
            )
        })
    }
}
