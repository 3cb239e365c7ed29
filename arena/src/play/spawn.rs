//! Spawning the actors.

use super::body::SimulatedBody;
use super::{Arena, PlayError};
use crate::expect::NameMatch;
use crate::scene::{Scatter, SceneActor};
use foeman::base::load::{Diagnostic, Diagnostics, MapOr, Node, Span};
use foeman::base::math::{flat, turned};
use foeman::space::{NavFilter, NavPoint, Projection};
use foeman::{ActorId, GameTime, Name, Spawn, Team, Value, Vec3};
use std::sync::Arc;

/// How far from the navmesh a written position may be.
const NEAR_THE_MESH: Projection = Projection::new(2.0, 2.0, 3.0);
/// How many seeded places are tried for one that nobody stands on.
const TRIES: usize = 24;

impl Arena {
    pub(super) fn spawn_actors(&mut self) -> Result<(), PlayError> {
        let actors = self.scene.actors();
        self.bodies.reserve_exact(actors.len());
        let (first, later) =
            (0..actors.len()).partition(|&place| actors[place].def.spawned.unwrap_or(true));
        self.waiting = later;
        self.spawn_all(first)
    }

    pub(super) fn spawn_waiting(
        &mut self,
        names: &NameMatch,
        count: usize,
    ) -> Result<(), PlayError> {
        let is_meant = |place: &mut usize| names.matches(&self.scene.actors()[*place].name);
        let chosen = self.waiting.extract_if(.., is_meant).take(count).collect();
        self.spawn_all(chosen)
    }

    /// Players and things come first, so that agents' keys can name them.
    fn spawn_all(&mut self, mut places: Vec<usize>) -> Result<(), PlayError> {
        let (scene, first) = (self.scene.clone(), self.bodies.len());
        places.sort_by_key(|&place| !scene.actors()[place].is_player());
        places
            .into_iter()
            .try_for_each(|place| self.spawn_actor(&scene.actors()[place]))?;
        for SimulatedBody { id, spec, .. } in &self.bodies[first..] {
            if spec.def.target.unwrap_or(spec.is_player()) {
                self.world.register_target(*id, first > 0)?;
            }
            let budgets = Vec::from(spec.def.token_budgets.clone());
            if !budgets.is_empty() {
                self.world.set_token_overrides(*id, budgets)?;
            }
        }
        self.take_events();
        Ok(())
    }

    fn spawn_actor(&mut self, spec: &SceneActor) -> Result<(), PlayError> {
        let (def, body) = (&spec.def, &spec.body);
        let filter = NavFilter::DEFAULT.with_size(body.radius.get(), body.height.get());
        let ground = self.place(spec, &filter)?;
        let facing = def
            .facing
            .and_then(|facing| flat(facing).try_normalize())
            .unwrap_or(Vec3::X);
        let team = def.team.unwrap_or(Team::new(u8::from(!spec.is_player())));
        let actor = def
            .tags
            .iter()
            .fold(
                body.actor(&spec.name, &self.names.health),
                foeman::Actor::with_tag,
            )
            .at(ground.position)
            .with_facing(facing)
            .with_team(team);
        let actor = def.attributes.iter().fold(actor, |actor, (name, value)| {
            actor.with_attribute(name.get(), *value)
        });
        let actor = self.actor_to_host(actor);
        let twin = self
            .bodies
            .last()
            .filter(|last| Arc::ptr_eq(&last.spec.body, body));
        let abilities = twin.map_or_else(
            || body.listed_abilities().collect(),
            |twin| twin.abilities.clone(),
        );
        let id = match &def.archetype {
            None if def.is_thing => self.world.add_thing(actor)?,
            None => self.world.add_actor(actor)?,
            Some(archetype) => {
                let id = self.spawn(spec, Spawn::new(archetype.get(), actor))?;
                self.world.set_abilities(id, Some(abilities.clone()))?;
                id
            }
        };
        if body.threat_factor.get() != 1.0 {
            self.world.set_threat_factor(id, body.threat_factor.get())?;
        }
        self.indices.insert(id, self.bodies.len());
        self.bodies.push(SimulatedBody {
            id,
            spec: spec.clone(),
            abilities,
            filter,
            ground,
            facing,
            active: !def.is_thing,
            running: Vec::new(),
            staggered_until: GameTime::ZERO,
            refusing: Vec::new(),
            player: spec.is_player().then(Default::default),
            halted: None,
            height: body.height.get(),
            standing_height: body.height.get(),
            held_tags: Vec::new(),
            last_busy: (ground.position, self.world.now()),
        });
        def.door
            .iter()
            .try_for_each(|door| self.hang_door(self.bodies.len() - 1, door))
    }

    fn spawn(&mut self, spec: &SceneActor, mut spawn: Spawn) -> Result<ActorId, PlayError> {
        if let Some(tree) = &spec.def.tree {
            spawn = spawn.with_tree(tree.get());
        }
        if let Some(group) = &spec.def.group {
            spawn = spawn.in_group(group);
        }
        if let Some((keys, tree)) = spec
            .def
            .keys
            .as_ref()
            .zip(spec.def.first_tree(self.scene.assets()))
        {
            spawn = self
                .read_keys(keys, &tree.blackboard())?
                .into_iter()
                .fold(spawn, |spawn, (key, value)| spawn.with_key(key, value));
        }
        Ok(self.world.spawn_with(spawn)?)
    }

    pub(super) fn read_keys(
        &self,
        written: &Node,
        board: &foeman::bt::Blackboard,
    ) -> Result<Vec<(Name, Value)>, Diagnostics> {
        let mut diagnostics = Diagnostics::default();
        let values = board.read_values(written, &|name| self.id_of(name), &mut diagnostics);
        let name_of = |wanted| {
            board
                .keys()
                .find(|(key, _)| *key == wanted)
                .map(|(_, info)| info.name().clone())
        };
        Ok(diagnostics
            .into_result(values)?
            .into_iter()
            .filter_map(|(key, value)| Some((name_of(key)?, self.value_to_host(&value))))
            .collect())
    }

    fn place(&mut self, spec: &SceneActor, filter: &NavFilter) -> Result<NavPoint, Diagnostics> {
        let scatter = match spec.def.at.as_deref() {
            Some(MapOr::Other(point)) if spec.def.is_thing => return Ok(NavPoint::at(*point)),
            Some(MapOr::Other(point)) => return self.ground_near(*point, filter, spec.span()),
            Some(MapOr::Map(scatter)) => Some(scatter),
            None => None,
        };
        let mut last = None;
        for _ in 0..TRIES {
            let drawn = match scatter {
                Some(scatter) => self.scattered(scatter, filter, spec.span())?,
                None => self.random_place(filter),
            };
            last = Some(drawn);
            let mut is_taken = false;
            self.world
                .actors()
                .within(drawn.position, 2.5 * filter.radius(), |_, _| {
                    is_taken = true
                });
            if !is_taken {
                break;
            }
        }
        Ok(last.unwrap_or(NavPoint::at(Vec3::ZERO)))
    }

    /// It walks out from the centre, so it never lands behind a wall.
    fn scattered(
        &mut self,
        scatter: &Scatter,
        filter: &NavFilter,
        span: &Span,
    ) -> Result<NavPoint, Diagnostics> {
        let centre = self.ground_near(scatter.around, filter, span)?;
        let offset = turned(Vec3::X, self.rng.range(-180.0, 180.0))
            * scatter.radius.get()
            * self.rng.unit().sqrt();
        let goal = centre.position + offset;
        Ok(self
            .world
            .navigation()
            .map_or(NavPoint::at(goal), |navigation| {
                navigation
                    .raycast(centre, goal, filter, &mut self.scratch)
                    .end
            }))
    }

    pub(super) fn ground_near(
        &self,
        point: Vec3,
        filter: &NavFilter,
        span: &Span,
    ) -> Result<NavPoint, Diagnostics> {
        let found = self
            .world
            .navigation()
            .map_or(Some(NavPoint::at(point)), |navigation| {
                navigation.project(point, &NEAR_THE_MESH, filter)
            });
        let error = || {
            Diagnostic::error(
                span,
                format!("the level has no ground within 2 m of {point}"),
            )
        };
        found.ok_or_else(|| {
            error()
                .with_help("an actor without `at` gets a seeded place on any level")
                .into()
        })
    }
}
