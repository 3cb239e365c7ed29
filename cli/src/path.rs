//! `foeman path`

use crate::failure::Failure;
use crate::level_args::LevelArgs;
use crate::pairs;
use clap::{ArgGroup, Args};
use foeman::base::Vec3;
use foeman::space::{
    Level, NavFilter, NavMesh, NavPoint, Navigation, Path, PathRequest, PolygonDef, Projection,
    Scratch, Search,
};
use indicatif::{ProgressFinish, ProgressIterator};
use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(Args)]
#[command(group(ArgGroup::new("ground").args(["level", "navmesh"]).required(true).multiple(true)))]
pub struct PathArgs {
    /// A CSV file with the columns sx,sy,sz,ex,ey,ez, in metres
    #[arg(long, value_name = "CSV")]
    pairs: PathBuf,
    /// Use the quicker search, whose paths may be longer
    #[arg(long)]
    quick: bool,
    /// Keep out of an area, or off a kind of link (may be repeated)
    #[arg(long, value_name = "NAME")]
    close: Vec<String>,
    #[command(flatten)]
    level: LevelArgs,
}

impl PathArgs {
    pub fn run(self) -> Result<(), Failure> {
        let pairs = pairs::read(&self.pairs)?;
        let level = self
            .level
            .load()?
            .filter(|level| !level.navmeshes().is_empty());
        let mut level = level.ok_or_else(|| Failure::new("the level has no navmesh"))?;
        for name in self.close {
            level.set_closed(name, true)?;
        }
        let leeway = height_leeway(&level.navmeshes()[0]);
        let search = if self.quick {
            Search::Quick
        } else {
            Search::Exact
        };
        let (mut scratch, mut path) = (Scratch::new(), Path::default());
        let (mut table, mut off_mesh) = (String::from("reachable,length,flat_length\n"), 0);
        for &(start, end) in pairs
            .iter()
            .progress()
            .with_finish(ProgressFinish::AndClear)
        {
            path.clear();
            if let (Some(start), Some(end)) =
                (ground(&level, start, leeway), ground(&level, end, leeway))
            {
                let request = PathRequest::new(start, end).with_search(search);
                level.find_path(&request, &NavFilter::DEFAULT, &mut scratch, &mut path);
            } else {
                off_mesh += 1;
            }
            if path.is_complete() {
                writeln!(table, "1,{:.4},{:.4}", path.length(), path.flat_length())?;
            } else {
                table.push_str("0,,\n");
            }
        }
        io::stdout().write_all(table.as_bytes())?;
        if off_mesh > 0 {
            let count = pairs.len();
            writeln!(
                io::stderr(),
                "note: {off_mesh} of {count} pairs have an end that is not near walkable ground"
            )?;
        }
        Ok(())
    }
}

/// How far the heights of a navmesh without detail may be from the ground that the points were
/// taken on. Its steepest polygon is the measure, so flat floors get no leeway.
fn height_leeway(mesh: &NavMesh) -> f32 {
    let def = mesh.def();
    let rise = |polygon: &PolygonDef| {
        let heights = polygon
            .corners
            .iter()
            .map(|&corner| def.vertices[corner as usize].y);
        heights.clone().fold(f32::MIN, f32::max) - heights.fold(f32::MAX, f32::min)
    };
    let coarse = def
        .polygons
        .iter()
        .filter(|polygon| polygon.detail.is_empty());
    coarse.map(rise).fold(0.0, f32::max)
}

fn ground(level: &Level, point: Vec3, leeway: f32) -> Option<NavPoint> {
    let Projection { sideways, up, down } = Projection::DEFAULT;
    let limits = [
        Projection::DEFAULT,
        Projection::new(sideways, up + leeway, down + leeway),
    ];
    limits
        .iter()
        .find_map(|limits| level.project(point, limits, &NavFilter::DEFAULT))
}
