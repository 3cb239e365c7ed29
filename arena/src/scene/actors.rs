use super::{BodyDef, DoorDef, StepDef};
use foeman::base::load::{
    Diagnostic, Diagnostics, Documents, Entries, MapOr, Node, NonNegative, OneOrMany, Span, Spanned,
};
use foeman::bt::Tree;
use foeman::combat::TokenBudgets;
use foeman::{ActorId, Assets, Game, Name, Tag, Team, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The most actors that a scene may hold.
const MAX_ACTORS: usize = 200_000;
/// `count` copies a name, so a long one could fill the memory.
const MAX_NAME_BYTES: usize = 256;

/// One actor, or several alike.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct ActorDef {
    /// Its name in events. With `count`, they are `name_1`, `name_2` and so on.
    pub(crate) name: Spanned<Name>,
    /// How many.
    pub(crate) count: Option<u32>,
    /// Its brain. An actor without one is a player.
    pub(crate) archetype: Option<Spanned<Name>>,
    /// Its body. The default is the one named like its archetype, if there is one, else a plain body without abilities.
    pub(crate) body: Option<Spanned<Name>>,
    /// Where it starts: a point, or somewhere near one. The default is a seeded place in the largest connected piece of ground.
    #[schemars(with = "Option<MapOr<Scatter, [f32; 3]>>")]
    pub(crate) at: Option<Spanned<MapOr<Scatter, Vec3>>>,
    /// The direction that it starts facing. The default is +X.
    #[schemars(with = "Option<[f32; 3]>")]
    pub(crate) facing: Option<Vec3>,
    /// Its team, or `null` for none. The default is 0 for players and 1 for agents.
    #[serde(default, deserialize_with = "given")]
    #[schemars(with = "Team")]
    pub(crate) team: Option<Team>,
    /// Tags besides its body's.
    #[serde(default)]
    pub(crate) tags: OneOrMany<Tag>,
    /// Attributes besides its body's, or in their place.
    #[serde(default)]
    pub(crate) attributes: Entries<f32>,
    /// Whether targeting may assign agents to it. The default is yes for players and no for agents.
    pub(crate) target: Option<bool>,
    /// How many tokens of each tag it hands out as a target, in place of the world's budgets.
    #[serde(default)]
    pub(crate) token_budgets: TokenBudgets,
    /// With `false`, it takes part only once a cue has spawned it.
    pub(crate) spawned: Option<bool>,
    /// For an agent: a tree in place of its archetype's.
    pub(crate) tree: Option<Spanned<Name>>,
    /// For an agent: starting values of its keys. An actor is given by name.
    pub(crate) keys: Option<Node>,
    /// For an agent: the group whose shared keys it uses.
    pub(crate) group: Option<Name>,
    /// For a player: what it does, step by step.
    #[serde(default)]
    pub(crate) plan: Vec<StepDef>,
    #[serde(skip)]
    pub(crate) is_thing: bool,
    #[serde(skip)]
    pub(crate) door: Option<DoorDef>,
}

/// Tells `team: null` from no `team` at all.
fn given<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Team>, D::Error> {
    Team::deserialize(deserializer).map(Some)
}

/// A seeded place near a point.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Scatter {
    /// The point.
    #[schemars(with = "[f32; 3]")]
    pub(crate) around: Vec3,
    /// In metres.
    pub(crate) radius: NonNegative,
}

/// One actor of a scene, with its body looked up.
#[derive(Clone, Debug)]
pub(crate) struct SceneActor {
    pub(crate) name: Name,
    pub(crate) def: Arc<ActorDef>,
    pub(crate) body: Arc<BodyDef>,
}

impl SceneActor {
    pub(crate) fn span(&self) -> &Span {
        self.def
            .at
            .as_ref()
            .map_or(self.def.name.span(), Spanned::span)
    }

    pub(crate) fn is_player(&self) -> bool {
        self.def.archetype.is_none()
    }
}

impl ActorDef {
    pub(crate) fn first_tree<'a>(&self, assets: &'a Assets) -> Option<&'a Arc<Tree<Game>>> {
        match &self.tree {
            Some(tree) => assets.trees().get(tree.as_str()),
            None => assets.tree_of(self.archetype.as_ref()?.as_str()),
        }
    }

    fn check_names(
        &self,
        body: &BodyDef,
        actor_names: &[Name],
        documents: &Documents,
        diagnostics: &mut Diagnostics,
    ) {
        for (kind, name) in [("archetype", &self.archetype), ("tree", &self.tree)] {
            name.as_ref()
                .and_then(|name| documents.resolve(kind, name, diagnostics));
        }
        self.plan
            .iter()
            .for_each(|step| step.check(body, actor_names, documents, diagnostics));
    }

    fn check_keys(&self, actor_names: &[Name], assets: &Assets, diagnostics: &mut Diagnostics) {
        let Some(keys) = &self.keys else { return };
        // Any id will do, since the values are read again when the actors exist.
        let actor_named = |name: &str| {
            actor_names
                .iter()
                .any(|known| known == name)
                .then(|| ActorId::from_bits(u64::MAX))
                .flatten()
        };
        match self.first_tree(assets) {
            Some(tree) => drop(
                tree.blackboard()
                    .read_values(keys, &actor_named, diagnostics),
            ),
            None if !diagnostics.has_errors() => {
                diagnostics.error(keys.span(), "`keys` needs a tree, which declares them")
            }
            None => {}
        }
    }
}

pub(super) fn compile_actors(
    defs: Vec<ActorDef>,
    documents: &Documents,
    assets: Option<&Assets>,
    diagnostics: &mut Diagnostics,
) -> Vec<SceneActor> {
    let (mut actors, mut taken) = (Vec::<SceneActor>::new(), BTreeSet::new());
    for def in defs {
        if actors.len() + def.count.unwrap_or(1) as usize > MAX_ACTORS {
            diagnostics.error(
                def.name.span(),
                format!("a scene may hold at most {MAX_ACTORS} actors"),
            );
            break;
        }
        if def.name.as_str().len() > MAX_NAME_BYTES {
            diagnostics.error(
                def.name.span(),
                format!("an actor's name may have at most {MAX_NAME_BYTES} bytes"),
            );
            continue;
        }
        check_kind(&def, diagnostics);
        let body = Arc::new(body_of(&def, documents, diagnostics).unwrap_or_default());
        let names: Vec<Name> = match def.count {
            None => vec![def.name.get().clone()],
            Some(count) => (1..=count)
                .map(|number| format!("{}_{number}", def.name).into())
                .collect(),
        };
        let def = Arc::new(def);
        for name in names {
            if !taken.insert(name.clone()) {
                diagnostics.error(def.name.span(), format!("a second actor is named `{name}`"));
                break;
            }
            actors.push(SceneActor {
                name,
                def: def.clone(),
                body: body.clone(),
            });
        }
    }
    let names: Vec<Name> = actors.iter().map(|spec| spec.name.clone()).collect();
    for spec in actors
        .chunk_by(|one, other| Arc::ptr_eq(&one.def, &other.def))
        .map(|alike| &alike[0])
    {
        spec.def
            .check_names(&spec.body, &names, documents, diagnostics);
        if let Some(assets) = assets {
            spec.def.check_keys(&names, assets, diagnostics);
            let layers = &assets.library().tactics().layers;
            let stamped = spec
                .body
                .abilities
                .iter()
                .filter_map(|(_, def)| def.blast()?.stamps.as_ref());
            for layer in stamped.filter(|layer| layers.get(layer.as_str()).is_none()) {
                diagnostics.push(Diagnostic::unknown(
                    layer.span(),
                    "influence layer",
                    layer.as_str(),
                    layers.names(),
                ));
            }
        }
    }
    actors
}

fn check_kind(def: &ActorDef, diagnostics: &mut Diagnostics) {
    let has_brain_fields = def.tree.is_some() || def.keys.is_some() || def.group.is_some();
    let fault = match def.archetype {
        Some(_) if !def.plan.is_empty() => "has both an `archetype` and a `plan`",
        None if has_brain_fields => "has a `tree`, `keys` or `group`, but no `archetype`",
        _ => return,
    };
    let error = Diagnostic::error(def.name.span(), format!("`{}` {fault}", def.name));
    diagnostics.push(error.with_help("an agent follows its archetype, and a player its plan"));
}

fn body_of(
    def: &ActorDef,
    documents: &Documents,
    diagnostics: &mut Diagnostics,
) -> Option<BodyDef> {
    let document = match &def.body {
        Some(name) => documents.resolve("body", name, diagnostics),
        None => documents.get("body", def.archetype.as_ref()?.as_str()),
    };
    document?.body().read_partly(diagnostics)
}
