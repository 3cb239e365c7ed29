//! `foeman trace`

use crate::failure::Failure;
use crate::level_args::LevelArgs;
use crate::pairs;
use clap::{ArgGroup, Args};
use foeman::space::{Collision, Ray, RayFilter};
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(Args)]
#[command(group(ArgGroup::new("ground").args(["level", "navmesh"]).required(true).multiple(true)))]
pub struct TraceArgs {
    /// A CSV file with the columns sx,sy,sz,ex,ey,ez, in metres
    #[arg(long, value_name = "CSV")]
    pairs: PathBuf,
    #[command(flatten)]
    level: LevelArgs,
}

impl TraceArgs {
    pub fn run(self) -> Result<(), Failure> {
        let pairs = pairs::read(&self.pairs)?;
        let level = self
            .level
            .def_or(None)?
            .unwrap_or_default()
            .load_geometry()
            .map_err(|error| self.level.to_failure(error))?;
        if level.geometry().is_none() {
            return Err(Failure::new(
                "rays need geometry, which a navmesh does not have: give it with --level",
            ));
        }
        let mut table = String::from("blocked\n");
        for (start, end) in pairs {
            let blocked = level.blocked(&Ray::new(start, end), &RayFilter::ALL);
            table.push_str(if blocked { "1\n" } else { "0\n" });
        }
        Ok(io::stdout().write_all(table.as_bytes())?)
    }
}
