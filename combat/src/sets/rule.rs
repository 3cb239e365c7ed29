use super::Reaction;
use crate::gates::Gates;
use crate::{CombatRegistry, GateDef, ReactionChoice};
use foeman_core::load::{
    Diagnostic, Diagnostics, Entries, MapOr, Node, NonNegative, OneOrMany, Share, Spanned,
};
use foeman_core::{Name, Seconds, Tag};
use schemars::JsonSchema;
use serde::Deserialize;

type LinksDef = MapOr<Entries<NonNegative>, OneOrMany<Spanned<Name>>>;

/// Answers a kind of stimulus with one of some reactions.
#[derive(Deserialize, JsonSchema)]
pub(super) struct RuleDef {
    /// When off, it is skipped.
    #[serde(default = "crate::defaults::on")]
    enabled: bool,
    /// The tag that the stimulus must have or lie below, such as `stimulus.attack_telegraphed`.
    stimulus: Tag,
    /// Higher rules are tried first, and equal ones in the file's order.
    #[serde(default)]
    priority: i32,
    /// Context tags that the stimulus must all have.
    #[serde(default)]
    requires: OneOrMany<Tag>,
    /// Context tags that the stimulus must not have.
    #[serde(default)]
    blocked_by: OneOrMany<Tag>,
    /// Gates that must all pass.
    #[serde(default)]
    conditions: OneOrMany<GateDef>,
    /// The least time between two of its answers.
    #[serde(default)]
    min_interval: Seconds,
    /// The odds that it answers.
    #[serde(default = "crate::defaults::certain")]
    chance: Share,
    /// The reactions to choose from: a list of ids, or a map from id to a factor on the weight.
    links: Option<LinksDef>,
    /// The category to choose from. With `links`, a reaction must be in both.
    category: Option<Spanned<Tag>>,
}

#[derive(Debug)]
pub(crate) struct Rule {
    pub id: Name,
    pub enabled: bool,
    pub stimulus: Tag,
    pub priority: i32,
    pub requires: Vec<Tag>,
    pub blocked_by: Vec<Tag>,
    pub conditions: Gates,
    pub min_interval: Seconds,
    pub chance: f32,
    pub selection: ReactionChoice,
}

impl RuleDef {
    pub fn compile(
        &self,
        id: &Spanned<Name>,
        reactions: &[Reaction],
        written: &Node,
        registry: &CombatRegistry,
        diagnostics: &mut Diagnostics,
    ) -> Rule {
        Rule {
            id: id.get().clone(),
            enabled: self.enabled,
            stimulus: self.stimulus.clone(),
            priority: self.priority,
            requires: self.requires.to_vec(),
            blocked_by: self.blocked_by.to_vec(),
            conditions: registry.gates.compile(&self.conditions, diagnostics),
            min_interval: self.min_interval,
            chance: self.chance.get(),
            selection: self.selection(id, reactions, written, diagnostics),
        }
    }

    fn selection(
        &self,
        id: &Spanned<Name>,
        reactions: &[Reaction],
        written: &Node,
        diagnostics: &mut Diagnostics,
    ) -> ReactionChoice {
        let links: Vec<(&Spanned<Name>, f32)> = match &self.links {
            Some(MapOr::Map(links)) => links.iter().map(|(id, by)| (id, by.get())).collect(),
            Some(MapOr::Other(ids)) => ids.iter().map(|id| (id, 1.0)).collect(),
            None => Vec::new(),
        };
        // What was written but could not be read has had its error already.
        let own = written
            .get("rules")
            .and_then(|rules| rules.get(id.as_str()));
        let says_something = |key| {
            let value = own.and_then(|rule| rule.get(key));
            value.is_some_and(|value| {
                !value.is_null() && value.as_list() != Some(&[]) && value.as_map() != Some(&[])
            })
        };
        let is_written = |id: &str| {
            written
                .get("reactions")
                .is_some_and(|all| all.get(id).is_some())
        };
        let mut selection = ReactionChoice::all();
        match &self.category {
            Some(category) => {
                if !reactions
                    .iter()
                    .any(|reaction| reaction.is_in(Some(category)))
                {
                    let message =
                        format!("no reaction of this set is in the category `{category}`");
                    diagnostics.warning(category.span(), message);
                }
                selection = selection.in_category(category.get());
            }
            None if !says_something("links") && !says_something("category") => {
                let message = format!("the rule `{id}` needs `links`, a `category`, or both");
                diagnostics.error(id.span(), message);
            }
            None => {}
        }
        for (link, factor) in links {
            match reactions
                .iter()
                .find(|reaction| reaction.entry.id == **link)
            {
                None if is_written(link.as_str()) => {}
                None => {
                    let ids = reactions.iter().map(|reaction| &reaction.entry.id);
                    diagnostics.push(Diagnostic::unknown(
                        link.span(),
                        "reaction",
                        link.as_str(),
                        ids,
                    ));
                }
                Some(reaction) if !reaction.is_in(self.category.as_deref()) => {
                    let message =
                        format!("`{link}` is outside the rule's category, so it is never chosen");
                    diagnostics.warning(link.span(), message);
                }
                Some(_) => {}
            }
            selection = selection.with_link(link.get(), factor);
        }
        selection
    }
}
