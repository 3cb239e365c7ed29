//! Placing the cast.

use super::performer::Performer;
use super::{Arena, PlayError};
use crate::scene::{Part, Scatter};
use foeman::base::load::{Diagnostic, Diagnostics, MapOr, Node, Span};
use foeman::base::math::{flat, turned};
use foeman::space::{NavFilter, NavPoint, Projection};
use foeman::{ActorId, GameTime, Name, Spawn, Team, Value, Vec3};

/// How far from the navmesh a written position may be.
const NEAR_THE_MESH: Projection = Projection::new(2.0, 2.0, 3.0);
/// How many seeded places are tried for one that nobody stands on.
const TRIES: usize = 24;

impl Arena {
    /// Players come first, so that agents' keys can name them.
    pub(super) fn bring_on_cast(&mut self) -> Result<(), PlayError> {
        let scene = self.scene.clone();
        let (players, agents): (Vec<&Part>, Vec<&Part>) =
            scene.cast().iter().partition(|part| part.is_player());
        players
            .into_iter()
            .chain(agents)
            .try_for_each(|part| self.bring_on(part))?;
        for performer in &self.performers {
            if performer
                .part
                .def
                .target
                .unwrap_or(performer.part.is_player())
            {
                self.world.register_target(performer.id, false)?;
            }
        }
        self.take_events();
        Ok(())
    }

    fn bring_on(&mut self, part: &Part) -> Result<(), PlayError> {
        let (def, body) = (&part.def, &part.body);
        let filter = NavFilter::DEFAULT.with_size(body.radius.get(), body.height.get());
        let ground = self.place(part, &filter)?;
        let facing = def
            .facing
            .and_then(|facing| flat(facing).try_normalize())
            .unwrap_or(Vec3::X);
        let team = def.team.unwrap_or(Team::new(u8::from(!part.is_player())));
        let actor = def
            .tags
            .iter()
            .fold(body.actor(&part.name), foeman::Actor::with_tag)
            .at(ground.position)
            .with_facing(facing)
            .with_team(team);
        let actor = self.actor_to_host(actor);
        let abilities: std::sync::Arc<[_]> = body.listed_abilities().collect();
        let id = match &def.archetype {
            None => self.world.add_actor(actor)?,
            Some(archetype) => {
                let id = self.spawn(part, Spawn::new(archetype.get(), actor))?;
                self.world.set_abilities(id, Some(abilities.clone()))?;
                id
            }
        };
        self.world.set_threat_factor(id, body.threat_factor.get())?;
        self.indices.insert(id, self.performers.len());
        self.performers.push(Performer {
            id,
            part: part.clone(),
            abilities,
            filter,
            ground,
            facing,
            active: true,
            plays: Vec::new(),
            staggered_until: GameTime::ZERO,
            refusing: Vec::new(),
            player: part.is_player().then(Default::default),
            halted: None,
        });
        Ok(())
    }

    fn spawn(&mut self, part: &Part, mut spawn: Spawn) -> Result<ActorId, PlayError> {
        if let Some(tree) = &part.def.tree {
            spawn = spawn.with_tree(tree.get());
        }
        if let Some(group) = &part.def.group {
            spawn = spawn.in_group(group);
        }
        if let Some((keys, tree)) = part
            .def
            .keys
            .as_ref()
            .zip(part.def.first_tree(self.scene.assets()))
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

    fn place(&mut self, part: &Part, filter: &NavFilter) -> Result<NavPoint, Diagnostics> {
        let scatter = match part.def.at.as_deref() {
            Some(MapOr::Other(point)) => return self.ground_near(*point, filter, part.span()),
            Some(MapOr::Map(scatter)) => Some(scatter),
            None => None,
        };
        let mut last = None;
        for _ in 0..TRIES {
            let drawn = match scatter {
                Some(scatter) => self.scattered(scatter, filter, part.span())?,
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
