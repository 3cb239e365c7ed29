//! Moving a running world to new assets.

use super::agents::first_tree;
use super::resets::Inventory;
use super::{Call, Reset, World};
use crate::assets::Sources;
use crate::{Assets, Game, Mind, Result};
use foeman_bt::Tree;
use foeman_core::ActorId;
use foeman_nodes::engine::Traits;
use foeman_perception::Earshot;
use std::sync::Arc;

pub(super) fn earshot_of(assets: &Assets) -> Earshot {
    let mut earshot = Earshot::default();
    assets
        .all_traits()
        .filter_map(|traits| traits.senses.as_ref())
        .for_each(|senses| earshot.include(senses));
    earshot
}

/// What an agent will be under new assets.
pub(super) struct Successor {
    traits: Arc<Traits>,
    tree: Option<Arc<Tree<Game>>>,
}

impl Successor {
    pub fn of(mind: &Mind, assets: &Assets) -> Result<Self> {
        let traits = assets.traits(mind.archetype())?.clone();
        let first = first_tree(assets, &traits, mind.own.placed_tree.as_ref())?;
        let running = mind.tree().map(|state| state.tree());
        let [own, usual] = [running, mind.traits.tree.as_ref()]
            .map(|tree| tree.map(|tree| (tree.name(), tree.filled_slots())));
        let tree = match own {
            _ if own == usual && mind.own.placed_tree.is_none() => first,
            Some((name, slots)) => {
                Some(assets.trees().with_slots(name, slots, assets.library())?)
            }
            None => None,
        };
        Ok(Self { traits, tree })
    }
}

impl World {
    /// Moves every agent to new assets while the game runs, and lists what that cost them.
    ///
    /// Keys, memory, threat, cooldowns, targets and tokens are kept. A tree goes on where it was,
    /// unless that branch was edited, and then the branch restarts. If an archetype or a tree that is
    /// in use has gone, or a query needs more than the level offers, nothing changes.
    pub fn reload(&mut self, assets: &Assets) -> Result<Vec<Reset>> {
        self.stage.space.check(assets)?;
        let successors: Vec<_> = self
            .agents()
            .map(|(id, mind)| Ok((id, Successor::of(mind, assets)?)))
            .collect::<Result<_>>()?;
        self.note(|| Call::Reload(Sources::of(assets)));

        let old = std::mem::replace(&mut self.stage.assets, assets.clone());
        let (was, settings) = (old.settings(), assets.settings());
        // What the game has set at run time stands, unless the files now say something else.
        if was.tokens != settings.tokens {
            self.stage.tokens.set_rows(&settings.tokens);
        }
        if was.budgets != settings.budgets {
            self.books.budgets = settings.budgets;
        }
        if was.cycle != settings.cycle {
            self.stage.targeting.configure(&settings.targeting);
        }
        self.stage.targeting.rules_changed();
        self.books.earshot = earshot_of(assets);
        let mut resets = Vec::new();
        for (id, successor) in successors {
            let had_targeting = self
                .minds
                .get(id)
                .is_some_and(|mind| mind.traits.targeting.is_some());
            match (had_targeting, successor.traits.targeting.is_some()) {
                (false, true) => self.stage.targeting.add_agent(id),
                (true, false) => self.stage.targeting.remove_agent(id),
                _ => {}
            }
            resets.extend(self.succeed(id, successor));
        }
        self.settle();
        Ok(resets)
    }

    pub(super) fn reload_sources(&mut self, sources: Sources) -> Result<Vec<Reset>> {
        self.reload(&sources.compile(self.stage.assets.registry())?)
    }

    pub(super) fn succeed(
        &mut self,
        id: ActorId,
        Successor { traits, tree }: Successor,
    ) -> Vec<Reset> {
        let world = self.stage.frozen(&());
        let reload = |mind: &mut Mind| {
            let before = Inventory::of(mind);
            mind.reload(traits, tree.as_ref(), &world, &mut self.desk);
            self.books.groups.join(mind);
            before.losses(mind)
        };
        self.minds.change(id, reload).unwrap_or_default()
    }
}
