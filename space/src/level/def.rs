//! A level as data: where its parts come from, and what a designer has marked in it.

use super::Level;
use super::baked::{self, Parts};
use crate::error::refuse;
use crate::import::read_file;
use crate::{
    AgentDef, AreaDef, Geometry, LevelError, LinkDef, NavMeshDef, NodeFilter, Spot, Spots,
    TilesDef, Units, UpAxis,
};
use foeman_core::load::{Diagnostics, Document, Node, Source, has_extension, resolve_path};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const MAX_AGENTS: usize = 16;

/// A level: geometry to bake, a ready navmesh, or tiles, with its areas, links and spots.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LevelDef {
    /// An OBJ, glTF or GLB file, or a baked level.
    pub geometry: Option<PathBuf>,
    /// Which nodes of the `geometry` file to read, by name. In OBJ they are its objects and groups.
    pub nodes: NodeFilter,
    /// An OBJ, glTF or GLB file of convex polygons, to use as it is and bake nothing.
    pub navmesh: Option<PathBuf>,
    /// Which nodes of the `navmesh` file to read, so that one file can hold both.
    pub navmesh_nodes: NodeFilter,
    /// A grid of tiles, in place of `geometry`.
    pub tiles: Option<TilesDef>,
    /// Metres in one unit of the `geometry` file, or of `navmesh` if that is alone. Default 1.
    /// Everything else here is in metres with Y up.
    pub scale: f32,
    /// The up axis of that file. Default `y`.
    pub up: UpAxis,
    /// Applies `scale` and `up` to a `navmesh` that comes with `geometry` too. Default false.
    pub convert_navmesh: bool,
    /// The sizes of agent to bake for, at most 16. Default: the default agent.
    pub agents: Vec<AgentDef>,
    /// Ground that costs more or less, or that can be closed.
    pub areas: Vec<AreaDef>,
    /// Jumps, ladders and the like.
    pub links: Vec<LinkDef>,
    /// Places for the `spots` generator of queries. They are added to those of a baked level.
    pub spots: Vec<Spot>,
}

impl Default for LevelDef {
    fn default() -> Self {
        Self {
            geometry: None,
            nodes: NodeFilter::default(),
            navmesh: None,
            navmesh_nodes: NodeFilter::default(),
            tiles: None,
            scale: 1.0,
            up: UpAxis::Y,
            convert_navmesh: false,
            agents: Vec::new(),
            areas: Vec::new(),
            links: Vec::new(),
            spots: Vec::new(),
        }
    }
}

impl Level {
    /// Loads an OBJ, glTF or GLB file and bakes it for the default agent, or loads a baked level or
    /// a level's YAML or JSON file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        let level = LevelDef::from_file(&path)?.load();
        level.map_err(|error| error.in_file(path.as_ref()))
    }

    /// A level from rows of tiles, as [`TilesDef`] reads them.
    pub fn from_tiles(
        rows: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Self, LevelError> {
        let tiles = Some(TilesDef::new(rows));
        LevelDef {
            tiles,
            ..LevelDef::default()
        }
        .load()
    }
}

impl LevelDef {
    /// Reads a level's YAML or JSON file. Any other file is taken as the geometry, and not yet read.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        let path = path.as_ref();
        if !has_extension(path, &["yaml", "yml", "json"]) {
            let geometry = Some(path.into());
            return Ok(Self {
                geometry,
                ..Self::default()
            });
        }
        let mut diagnostics = Diagnostics::default();
        let source = Source::read(path).map_err(LevelError::new)?;
        let nodes = Node::parse(&source, &mut diagnostics);
        let mut documents: Vec<_> = nodes
            .iter()
            .filter_map(|node| Document::new(node, &mut diagnostics))
            .collect();
        documents.retain(|document| document.kind() == "level");
        if documents.len() != 1 && !diagnostics.has_errors() {
            let cause = format!(
                "the file must hold one `level`, and has {}",
                documents.len()
            );
            return Err(LevelError::new(cause).in_file(path));
        }
        let def = documents
            .first()
            .and_then(|document| document.body().read::<Self>(&mut diagnostics));
        let def = diagnostics.into_result(def).map_err(LevelError::new)?;
        Ok(def.relative_to(path.parent().unwrap_or(path)))
    }

    /// Takes the paths in it as starting from `folder`.
    pub fn relative_to(mut self, folder: &Path) -> Self {
        for path in self.geometry.iter_mut().chain(&mut self.navmesh) {
            *path = resolve_path(folder, &*path);
        }
        self
    }

    /// Reads the files, and bakes if need be.
    pub fn load(&self) -> Result<Level, LevelError> {
        self.load_with_progress(&mut |_| {})
    }

    /// [`Self::load`], telling `progress` the name of each stage as it starts.
    pub fn load_with_progress(&self, progress: &mut dyn FnMut(&str)) -> Result<Level, LevelError> {
        if self.agents.len() > MAX_AGENTS {
            refuse!(
                "there are {} sizes of agent, and the limit is {MAX_AGENTS}",
                self.agents.len()
            );
        }
        progress("reading");
        let marked = Spots::checked(self.spots.clone())?;
        let mut parts = self.read_ground()?;
        parts.spots.extend(Vec::from(marked));
        parts.navmeshes = match (&self.navmesh, &parts.geometry) {
            (Some(path), _) => {
                let converts = self.convert_navmesh || self.geometry.is_none();
                let units = if converts {
                    self.units()
                } else {
                    Units::default()
                };
                let (bytes, filter) = (read_file(path)?, &self.navmesh_nodes);
                vec![self.mark(NavMeshDef::from_file_bytes(path, &bytes, units, filter)?)?]
            }
            _ if !parts.navmeshes.is_empty() => parts.navmeshes,
            (None, Some(geometry)) => self
                .bake(geometry, progress)
                .map_err(|error| self.name_file(error))?,
            (None, None) => refuse!("a level needs `geometry`, `navmesh` or `tiles`"),
        };
        progress("indexing");
        parts.into_level().map_err(|error| self.name_file(error))
    }

    /// Loads only what rays need, which takes no baking.
    pub fn load_geometry(&self) -> Result<Level, LevelError> {
        Level::new(self.read_ground()?.geometry, Vec::new())
    }

    fn units(&self) -> Units {
        Units::new(self.scale, self.up)
    }

    /// Names the file that the navmesh comes from.
    fn name_file(&self, error: LevelError) -> LevelError {
        match self.navmesh.as_ref().or(self.geometry.as_ref()) {
            Some(path) => error.in_file(path),
            None => error,
        }
    }

    /// The geometry, and any navmeshes and spots that come with it.
    fn read_ground(&self) -> Result<Parts, LevelError> {
        self.units().check()?;
        self.nodes.check_file("nodes", "geometry", &self.geometry)?;
        self.navmesh_nodes
            .check_file("navmesh_nodes", "navmesh", &self.navmesh)?;
        match (&self.geometry, &self.tiles) {
            (Some(_), Some(_)) => refuse!("a level has `geometry` or `tiles`, not both"),
            (None, None) => Ok(Parts::default()),
            (None, Some(tiles)) => {
                let (geometry, navmesh) = tiles.build(&self.areas)?;
                let mut navmesh = self.mark(navmesh)?;
                for name in tiles.legend.values() {
                    if navmesh.areas.iter().all(|area| area.name != *name) {
                        navmesh.areas.push(AreaDef::new(name, 1.0));
                    }
                }
                Ok(Parts {
                    geometry: Some(geometry),
                    navmeshes: vec![navmesh],
                    spots: Vec::new(),
                })
            }
            (Some(path), None) => {
                let bytes = read_file(path)?;
                if baked::is_baked(&bytes) {
                    return self.read_baked(&bytes).map_err(|error| error.in_file(path));
                }
                let geometry = Geometry::from_file_bytes(path, &bytes, self.units(), &self.nodes)?;
                Ok(Parts {
                    geometry: Some(geometry),
                    ..Parts::default()
                })
            }
        }
    }

    fn read_baked(&self, bytes: &[u8]) -> Result<Parts, LevelError> {
        let is_unmarked = self.agents.is_empty() && self.areas.is_empty() && self.links.is_empty();
        if self.navmesh.is_none() && !(is_unmarked && self.units() == Units::default()) {
            refuse!(
                "a baked level already has its scale, up axis, agents, areas and links; give them when baking"
            );
        }
        if !self.nodes.is_empty() {
            refuse!("a baked level has no nodes to choose from; give them when baking");
        }
        baked::decode(bytes)
    }

    /// Gives a ready navmesh this level's agent, areas and links.
    fn mark(&self, navmesh: NavMeshDef) -> Result<NavMeshDef, LevelError> {
        if self.agents.len() > 1 {
            refuse!(
                "a ready navmesh is for one size of agent, and {} are listed",
                self.agents.len()
            );
        }
        Ok(NavMeshDef {
            agent: self.agents.first().copied().unwrap_or_default(),
            areas: self.areas.clone(),
            links: self.links.clone(),
            ..navmesh
        })
    }

    #[cfg(feature = "bake")]
    fn bake(
        &self,
        geometry: &Geometry,
        progress: &mut dyn FnMut(&str),
    ) -> Result<Vec<NavMeshDef>, LevelError> {
        let default = self.agents.is_empty().then(AgentDef::default);
        let bake = |agent| {
            let def = NavMeshDef::bake(geometry, agent, &self.areas, progress)?;
            Ok(NavMeshDef {
                links: self.links.clone(),
                ..def
            })
        };
        self.agents.iter().chain(&default).map(bake).collect()
    }

    #[cfg(not(feature = "bake"))]
    fn bake(&self, _: &Geometry, _: &mut dyn FnMut(&str)) -> Result<Vec<NavMeshDef>, LevelError> {
        refuse!("baking needs the cargo feature `bake`; or load a baked level or a ready navmesh")
    }
}
