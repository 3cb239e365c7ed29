//! The flags that name a level, shared by every command that takes one.

use crate::failure::Failure;
use clap::{Args, ValueEnum};
use foeman::space::{BoundsDef, Level, LevelDef, LevelError, NodeFilter, UpAxis};
use indicatif::{ProgressBar, ProgressFinish};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Level", allow_negative_numbers = true)]
pub struct LevelArgs {
    /// OBJ, glTF or GLB geometry, a baked level, or a level's YAML file
    #[arg(long, value_name = "FILE")]
    pub level: Option<PathBuf>,
    /// OBJ, glTF or GLB polygons to walk on, used as they are; enough alone when no ray is cast
    #[arg(long, value_name = "FILE")]
    navmesh: Option<PathBuf>,
    /// Read only this node of the geometry, or of a navmesh that is given alone, with its children; `*` stands for anything. Repeat it for more
    #[arg(long, value_name = "NAME")]
    include_node: Vec<String>,
    /// Leave out this node and its children, even if they are included. Repeat it for more
    #[arg(long, value_name = "NAME")]
    exclude_node: Vec<String>,
    /// Read only this node of the navmesh, so that one file can hold it and the geometry. Repeat it for more
    #[arg(long, value_name = "NAME")]
    navmesh_node: Vec<String>,
    /// Metres in one unit of the geometry, or of a navmesh that is given alone [default: 1]
    #[arg(long, value_name = "F")]
    scale: Option<f32>,
    /// The axis that points up in that file [default: y]
    #[arg(long, value_name = "AXIS", ignore_case = true)]
    up: Option<Up>,
    /// Apply --scale and --up to a navmesh that comes with geometry too
    #[arg(long)]
    convert_navmesh: bool,
    /// Bake for an agent of this radius [default: 0.6]
    #[arg(long, value_name = "METRES")]
    agent_radius: Option<f32>,
    /// Bake for an agent of this height [default: 2]
    #[arg(long, value_name = "METRES")]
    agent_height: Option<f32>,
    /// The highest step that it climbs [default: 0.9]
    #[arg(long, value_name = "METRES")]
    agent_climb: Option<f32>,
    /// The steepest slope that it walks [default: 45]
    #[arg(long, value_name = "DEGREES")]
    agent_slope: Option<f32>,
    /// The width of a baking cell [default: a quarter of the radius, from 0.05 to 0.1]
    #[arg(long, value_name = "METRES")]
    cell_size: Option<f32>,
    /// How far baked ground may lie off a level floor [default: 0.05]
    #[arg(long, value_name = "METRES")]
    cell_height: Option<f32>,
    /// Bake only the ground in a box, given as its least and then its greatest X,Y,Z
    #[arg(long, value_name = "X,Y,Z,X,Y,Z", value_parser = bounds, allow_hyphen_values = true)]
    bounds: Option<BoundsDef>,
    /// The width of a baking tile in cells [default: 160]
    #[arg(long, value_name = "N")]
    tile_cells: Option<u32>,
    /// Generate one-way `drop` links down ledges of up to this height
    #[arg(long, value_name = "METRES")]
    drop_links: Option<f32>,
    /// Generate `jump` links across gaps of up to this width
    #[arg(long, value_name = "METRES")]
    jump_links: Option<f32>,
    #[arg(skip)]
    pub threads: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Up {
    Y,
    Z,
}

fn bounds(text: &str) -> Result<BoundsDef, String> {
    let numbers: Result<Vec<f32>, _> = text
        .split(',')
        .map(|number| number.trim().parse())
        .collect();
    match numbers.as_deref() {
        Ok(&[a, b, c, x, y, z]) => Ok(BoundsDef::new([a, b, c].into(), [x, y, z].into())),
        _ => Err("it takes six numbers with commas between them".into()),
    }
}

impl LevelArgs {
    /// Whether the flags replace or change a scene's level.
    pub fn names_a_level(&self) -> bool {
        self.level.is_some() || self.navmesh.is_some()
    }

    /// The files that the flags name.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.level.iter().chain(&self.navmesh)
    }

    /// The level that the flags name, if they name one.
    pub fn load(&self) -> Result<Option<Level>, Failure> {
        self.load_or(None)
    }

    /// The level that the flags name, or else `fallback`, such as a scene's own.
    pub fn load_or(&self, fallback: Option<LevelDef>) -> Result<Option<Level>, Failure> {
        let Some(def) = self.def_or(fallback)? else {
            return Ok(None);
        };
        // It draws nothing unless stderr is a terminal.
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        if !spinner.is_hidden() {
            spinner.enable_steady_tick(Duration::from_millis(100));
        }
        let mut show = |stage: &str| spinner.set_message(format!("level: {stage}"));
        let level = def.load_with_progress(&mut show);
        Ok(Some(level.map_err(|error| self.to_failure(error))?))
    }

    /// Names the level's own file in an error that names none, such as one about its tiles.
    pub fn to_failure(&self, error: LevelError) -> Failure {
        match self.level.as_ref().filter(|_| error.file().is_none()) {
            Some(file) => Failure::new(format!("{}: {error}", file.display())),
            None => error.into(),
        }
    }

    /// A list that the flags give replaces the level's own.
    fn choose_nodes(&self, def: &mut LevelDef) {
        let replace = |list: &mut Vec<String>, flags: &Vec<String>| {
            if !flags.is_empty() {
                list.clone_from(flags);
            }
        };
        if self.navmesh.is_some() {
            // The level's filter was written for another file.
            def.navmesh_nodes = NodeFilter::default();
        }
        let filter = match (&def.geometry, &def.navmesh) {
            (None, Some(_)) => &mut def.navmesh_nodes,
            _ => &mut def.nodes,
        };
        replace(&mut filter.include, &self.include_node);
        replace(&mut filter.exclude, &self.exclude_node);
        replace(&mut def.navmesh_nodes.include, &self.navmesh_node);
    }

    /// What [`Self::load_or`] would load. The flags for nodes, units and size apply to `fallback` too.
    pub fn def_or(&self, fallback: Option<LevelDef>) -> Result<Option<LevelDef>, Failure> {
        let mut def = match (&self.level, &self.navmesh, fallback) {
            (Some(file), ..) => LevelDef::from_file(file)?,
            (None, Some(_), _) => LevelDef::default(),
            (None, None, Some(fallback)) => fallback,
            (None, None, None) => return Ok(None),
        };
        def.navmesh = self.navmesh.clone().or(def.navmesh);
        self.choose_nodes(&mut def);
        def.convert_navmesh |= self.convert_navmesh;
        def.scale = self.scale.unwrap_or(def.scale);
        def.up = match self.up {
            Some(Up::Y) => UpAxis::Y,
            Some(Up::Z) => UpAxis::Z,
            None => def.up,
        };
        (def.bounds, def.tile_cells) = (
            self.bounds.or(def.bounds),
            self.tile_cells.or(def.tile_cells),
        );
        def.threads = self.threads.unwrap_or(def.threads);
        if self.drop_links.or(self.jump_links).is_some() {
            let rules = def.generate_links.get_or_insert_default();
            (rules.drop, rules.jump) = (
                self.drop_links.unwrap_or(rules.drop),
                self.jump_links.unwrap_or(rules.jump),
            );
        }
        let mut agent = def.agents.first().copied().unwrap_or_default();
        let sizes = [
            (self.agent_radius, &mut agent.radius),
            (self.agent_height, &mut agent.height),
            (self.agent_climb, &mut agent.climb),
            (self.agent_slope, &mut agent.slope),
            (self.cell_size, &mut agent.cell_size),
            (self.cell_height, &mut agent.cell_height),
        ];
        let is_resized = sizes.iter().any(|(flag, _)| flag.is_some());
        for (flag, size) in sizes {
            *size = flag.unwrap_or(*size);
        }
        if is_resized {
            def.agents = vec![agent];
        }
        Ok(Some(def))
    }
}
