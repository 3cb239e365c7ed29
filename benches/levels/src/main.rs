//! Times baking against Recast, carving against DetourTileCache, and rays and overlaps against parry.

mod baking;
mod carving;
mod detours;
mod figures;
mod kernels;
mod maps;
mod ours;
mod peer;
mod report;
#[path = "../../queries/src/timing.rs"]
mod timing;

use carving::Carving;
use clap::Parser;
use detours::Detour;
use foeman_space::{Geometry, Level};
use maps::Map;
use peer::Peer;
use report::Row;
use std::num::NonZeroUsize;
use std::path::PathBuf;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The cells and the tile cache's tiles in Recast's demo.
const RECAST_CELLS: [f32; 2] = [0.3, 0.2];
const CACHE_TILE_CELLS: u32 = 48;

/// Times baking and carving against Recast and DetourTileCache, on the levels in FOEMAN_TEST_DATA.
#[derive(Parser)]
struct Options {
    /// The peer's program, which `benches/compare levels` builds
    #[arg(long)]
    peer: PathBuf,
    /// The levels to run
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "dungeon,nav_test,undulating,pandora"
    )]
    levels: Vec<String>,
    /// Seeded boxes on each level
    #[arg(long, default_value = "300")]
    boxes: NonZeroUsize,
    /// How often each bake and each box is timed
    #[arg(long, default_value = "5")]
    rounds: NonZeroUsize,
    /// 100 boxes and 2 rounds, for rough figures
    #[arg(long, conflicts_with_all = ["boxes", "rounds"])]
    quick: bool,
}

fn main() {
    if let Err(error) = run(Options::parse()) {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}

fn run(mut options: Options) -> Result<()> {
    if options.quick {
        (options.boxes, options.rounds) = (100.try_into()?, 2.try_into()?);
    }
    let data = std::env::var_os("FOEMAN_TEST_DATA");
    let data = PathBuf::from(data.ok_or("set FOEMAN_TEST_DATA to the folder that holds levels/")?);
    let mut rows = Vec::new();
    for name in &options.levels {
        eprintln!("timing {name}");
        let map = Map::load(&data, name)?;
        // First, since threads that start on one core would stay there.
        let efficiency =
            baking::thread_efficiency(&map.geometry, ours::DEFAULT_CELLS, options.rounds.get())?;
        rows.push(timing::on_one_core(|| {
            options.duel(name, &map, efficiency)
        })?);
    }
    let yard = maps::yard()?;
    let yards = timing::on_one_core(|| options.carve_small_and_large(&yard))?;
    report::print(&rows, &yards)
}

impl Options {
    fn duel(&self, name: &str, map: &Map, thread_efficiency: f64) -> Result<Row> {
        let (mut peer, rounds) = (Peer::start(&self.peer, &map.geometry)?, self.rounds.get());
        let (coarse, _) = baking::compare(map, RECAST_CELLS, &mut peer, rounds)?;
        let (fine, mut level) = baking::compare(map, ours::DEFAULT_CELLS, &mut peer, rounds)?;
        let detours = Detour::scattered(&level, self.boxes.get());
        let [small, tenfold] = self.carve_small_and_large(&map.geometry)?;
        Ok(Row {
            name: name.into(),
            baking: [coarse, fine],
            carving: [small, self.carve(&mut level, &map.geometry, &detours)?],
            kernels: kernels::compare(&level, &map.geometry, 4 * rounds)?,
            tenfold,
            thread_efficiency,
        })
    }

    /// The same boxes on a level, and on ten copies of it.
    fn carve_small_and_large(&self, small: &Geometry) -> Result<[Carving; 2]> {
        let bake = |geometry| baking::level_of(geometry, ours::bake(geometry, RECAST_CELLS, 1)?);
        let (large, mut level) = (maps::tenfold(small)?, bake(small)?);
        let detours = Detour::scattered(&level, self.boxes.get());
        let mut larger = bake(&large)?;
        Ok([
            self.carve(&mut level, small, &detours)?,
            self.carve(&mut larger, &large, &detours)?,
        ])
    }

    fn carve(&self, level: &mut Level, geometry: &Geometry, detours: &[Detour]) -> Result<Carving> {
        let mut peer = Peer::start(&self.peer, geometry)?;
        peer.cache(RECAST_CELLS, CACHE_TILE_CELLS)?;
        // A round takes milliseconds, so there is time for more of them than of bakes.
        carving::compare(level, detours, &mut peer, 4 * self.rounds.get())
    }
}
