//! `foeman bake`

use crate::failure::Failure;
use crate::level_args::LevelArgs;
use clap::{ArgGroup, Args};
use foeman::base::load::write_atomically;
use foeman::space::NavMeshDef;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(Args)]
#[command(group(ArgGroup::new("ground").args(["file", "level", "navmesh"]).required(true).multiple(true)))]
pub struct BakeArgs {
    /// The same as --level
    #[arg(conflicts_with = "level")]
    file: Option<PathBuf>,
    /// Where to write the baked level
    #[arg(
        long,
        short,
        value_name = "FILE",
        required_unless_present = "navmesh_out"
    )]
    out: Option<PathBuf>,
    /// Where to write the smallest agent's polygons as OBJ, to look at or to use elsewhere
    #[arg(long, value_name = "FILE")]
    navmesh_out: Option<PathBuf>,
    #[command(flatten)]
    level: LevelArgs,
}

impl BakeArgs {
    pub fn run(mut self) -> Result<(), Failure> {
        self.level.level = self.file.take().or(self.level.level);
        let def = self.level.def_or(None)?.unwrap_or_default();
        let inputs = [&self.level.level, &def.geometry, &def.navmesh];
        crate::outputs::check(
            self.out.iter().chain(&self.navmesh_out),
            inputs.into_iter().flatten(),
        )?;
        let level = self
            .level
            .load()?
            .ok_or_else(|| Failure::new("name a level to bake"))?;
        let mut report = Vec::new();
        if let Some(geometry) = level.geometry() {
            writeln!(report, "{} triangles", geometry.triangles().len())?;
        }
        for mesh in level.navmeshes() {
            let (agent, polygons) = (mesh.agent(), mesh.polygon_count());
            writeln!(
                report,
                "{polygons} polygons for an agent {} m tall and {} m in radius",
                agent.height, agent.radius
            )?;
        }
        let baked = self.out.map(|out| (out, level.to_baked()));
        let obj = self
            .navmesh_out
            .zip(level.navmeshes().first())
            .map(|(out, mesh)| (out, to_obj(mesh.def())));
        for (out, bytes) in baked.into_iter().chain(obj) {
            write_atomically(&out, &bytes)?;
            writeln!(report, "wrote {} ({} bytes)", out.display(), bytes.len())?;
        }
        Ok(io::stdout().write_all(&report)?)
    }
}

fn to_obj(mesh: &NavMeshDef) -> Vec<u8> {
    let vertices = mesh
        .vertices
        .iter()
        .map(|at| format!("v {} {} {}\n", at.x, at.y, at.z));
    let faces = mesh.polygons.iter().map(|polygon| {
        let corners: Vec<String> = polygon
            .corners
            .iter()
            .map(|corner| (corner + 1).to_string())
            .collect();
        format!("f {}\n", corners.join(" "))
    });
    vertices.chain(faces).collect::<String>().into_bytes()
}
