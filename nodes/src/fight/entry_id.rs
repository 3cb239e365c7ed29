use crate::prelude::*;
use foeman_combat::SetKind;

/// Compiles the id of an entry. A constant must be in some set.
pub(super) fn entry_id(
    kind: SetKind,
    written: &Option<InputDef<Name>>,
    compiler: &mut Compiler<'_, Game>,
) -> Option<Input<Name>> {
    let (written, sets) = (written.as_ref()?, compiler.assets().sets());
    let input = compiler.input(written);
    let ids = || {
        sets.names(kind)
            .into_iter()
            .flat_map(|set| sets.ids(kind, set.as_str()))
    };
    if let Some(id) = input
        .as_constant()
        .filter(|id| !ids().any(|known| known == *id))
    {
        let what = if kind == SetKind::Actions {
            "action"
        } else {
            "reaction"
        };
        compiler.diagnostics().push(Diagnostic::unknown(
            written.span(),
            what,
            id.as_str(),
            ids(),
        ));
    }
    Some(input)
}
