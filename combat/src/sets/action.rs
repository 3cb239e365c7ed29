use super::entry::entry_def;
use super::{Entry, Side};
use crate::{CombatRegistry, TokenCost};
use foeman_core::load::{Diagnostic, Diagnostics, Entries, MapOr, OneOrMany, Share, Spanned};
use foeman_core::{Name, Seconds, Tag};
use schemars::JsonSchema;
use serde::Deserialize;

/// What an agent can choose to do next.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct ActionSetDef {
    /// How one is picked from those that pass their gates.
    choose: Choice,
    /// The recovery of each offensive action that names none.
    recovery: Seconds,
    /// The actions, by id. Sets that use the same id share its cooldown.
    actions: Entries<ActionDef>,
}

/// How one action is picked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Choice {
    /// The highest score, and the earliest in the file on a tie.
    #[default]
    Best,
    /// A draw in proportion to the scores.
    Weighted,
}

entry_def! {
    /// One thing that an agent can choose to do.
    struct ActionDef {
        /// When off, it starts only by id or as a follow-up.
        #[serde(default = "crate::defaults::on")]
        automatic: bool,
        /// An offensive action waits for recovery, and starts one when it ends.
        #[serde(default = "crate::defaults::on")]
        offensive: bool,
        /// How long every offensive action of the agent waits after this one ends.
        recovery: Option<Spanned<Seconds>>,
        /// Conditions on the target's tags.
        #[serde(default)]
        target: TagsDef,
        /// Conditions on the world's tags.
        #[serde(default)]
        world: TagsDef,
        /// What happens at the windows that the host reports, by name.
        #[serde(default)]
        windows: Entries<WindowDef>,
        /// Makes it a feint, which breaks off before it lands.
        feint: Option<FeintDef>,
    }
}

/// Conditions on tags.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct TagsDef {
    /// Tags that must all be there.
    requires: OneOrMany<Tag>,
    /// Tags that must not be there.
    blocked_by: OneOrMany<Tag>,
}

/// A named stretch of a running ability.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct WindowDef {
    /// Actions of this set that may take over while it is open. They keep the target and the tokens.
    follow_ups: OneOrMany<Spanned<Name>>,
    /// Give the action's tokens back as it opens.
    release_tokens: bool,
    /// The odds, drawn once as it opens, that any follow-up is tried. The default is 1.
    chance: Option<Share>,
    /// Seconds from its opening until follow-ups are tried. If it has closed by then, none is.
    delay: Seconds,
    /// Up to this many seconds more.
    deviation: Seconds,
}

/// An action that is cancelled during its wind-up. Its ability has the context tag `attack.feint`.
#[derive(Deserialize, JsonSchema)]
struct FeintDef {
    /// Seconds from its start until it breaks off.
    after: Seconds,
    /// The odds that a run of it is a feint. The default is 1.
    chance: Option<Share>,
    /// Actions of this set, of which one then takes over with the target and the tokens.
    #[serde(default)]
    into: OneOrMany<Spanned<Name>>,
}

#[derive(Debug)]
pub(crate) struct Feint {
    pub after: Seconds,
    pub chance: f32,
    /// Places in the set.
    pub into: Vec<usize>,
    pub tag: Tag,
}

#[derive(Debug)]
pub(crate) struct ActionSet {
    pub choice: Choice,
    pub actions: Vec<Action>,
}

#[derive(Debug)]
pub(crate) struct Action {
    pub entry: Entry,
    pub automatic: bool,
    pub offensive: bool,
    pub recovery: Seconds,
    pub costs: Vec<TokenCost>,
    pub windows: Vec<Window>,
    pub feint: Option<Feint>,
}

#[derive(Debug)]
pub(crate) struct Window {
    pub name: Name,
    /// Places in the set.
    pub follow_ups: Vec<usize>,
    pub release_tokens: bool,
    pub chance: f32,
    pub delay: Seconds,
    pub deviation: Seconds,
}

impl ActionSet {
    pub fn find(&self, id: &str) -> Option<(usize, &Action)> {
        let mut actions = self.actions.iter().enumerate();
        actions.find(|(_, action)| action.entry.id == id)
    }
}

impl ActionSetDef {
    pub fn compile(
        &self,
        registry: &CombatRegistry,
        token_rows: &[Tag],
        diagnostics: &mut Diagnostics,
    ) -> ActionSet {
        let compile = |(id, def): &(Spanned<Name>, ActionDef)| {
            let action = self.action(id, def, registry, diagnostics);
            warn_of_uncapped_gates(&action.entry, token_rows, diagnostics);
            action
        };
        ActionSet {
            choice: self.choose,
            actions: self.actions.iter().map(compile).collect(),
        }
    }

    fn action(
        &self,
        id: &Name,
        def: &ActionDef,
        registry: &CombatRegistry,
        diagnostics: &mut Diagnostics,
    ) -> Action {
        let mut entry = def.entry(id, registry, diagnostics);
        entry.add_tag_conditions(Side::Target, &def.target.requires, &def.target.blocked_by);
        entry.add_tag_conditions(Side::World, &def.world.requires, &def.world.blocked_by);
        if let Some(recovery) = def.recovery.as_ref().filter(|_| !def.offensive) {
            let message = "`recovery` does nothing on an action that is not offensive";
            diagnostics.warning(recovery.span(), message);
        }
        let feint = def.feint.as_ref().map(|feint| Feint {
            after: feint.after,
            chance: feint.chance.map_or(1.0, Share::get),
            into: (feint.into.iter())
                .filter_map(|id| place_of(&self.actions, "action", id, diagnostics))
                .collect(),
            tag: Tag::new("attack.feint"),
        });
        let window = |(name, window): &(Spanned<Name>, WindowDef)| {
            let place = |id| place_of(&self.actions, "action", id, diagnostics);
            Window {
                name: name.get().clone(),
                follow_ups: window.follow_ups.iter().filter_map(place).collect(),
                release_tokens: window.release_tokens,
                chance: window.chance.map_or(1.0, Share::get),
                delay: window.delay,
                deviation: window.deviation,
            }
        };
        let recovery = def.recovery.as_deref().copied().unwrap_or(self.recovery);
        Action {
            automatic: def.automatic,
            offensive: def.offensive,
            recovery: if def.offensive {
                recovery
            } else {
                Seconds::ZERO
            },
            costs: entry.gates.claims(),
            windows: def.windows.iter().map(window).collect(),
            feint,
            entry,
        }
    }
}

/// Where the entry of this id stands, or an error with the nearest id.
fn place_of<T>(
    entries: &Entries<T>,
    what: &str,
    id: &Spanned<Name>,
    diagnostics: &mut Diagnostics,
) -> Option<usize> {
    let place = entries.names().position(|name| name == id.get());
    if place.is_none() {
        diagnostics.push(Diagnostic::unknown(
            id.span(),
            what,
            id.as_str(),
            entries.names(),
        ));
    }
    place
}

fn warn_of_uncapped_gates(entry: &Entry, rows: &[Tag], diagnostics: &mut Diagnostics) {
    for gate in &entry.gates.0 {
        let Some(TokenCost { tag, .. }) = gate.token.as_ref().filter(|t| !rows.contains(&t.tag))
        else {
            continue;
        };
        let message = format!("`{tag}` has no row under `tokens`, so this gate caps nothing");
        let help = match foeman_core::load::nearest(tag.as_str(), rows.iter().map(Tag::as_str)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("add `{tag}: 1` under `tokens` in the world's settings"),
        };
        diagnostics.push(Diagnostic::warning(&gate.span, message).with_help(help));
    }
}
