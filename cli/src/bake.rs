//! `foeman bake`

use crate::failure::Failure;
use crate::level_args::LevelArgs;
use clap::{ArgGroup, Args};
use foeman::base::load::write_atomically;
use foeman::space::{Finding, FindingKind, NavMeshDef};
use std::io::{self, Write};
use std::path::PathBuf;

const LISTED: usize = 10;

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
    /// List every island and near miss, and not only the first ten of each
    #[arg(long)]
    all: bool,
    /// How many threads bake [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    #[command(flatten)]
    level: LevelArgs,
}

impl BakeArgs {
    pub fn run(mut self) -> Result<(), Failure> {
        self.level.level = self.file.take().or(self.level.level);
        self.level.threads = self.threads;
        let def = self.level.def_or(None)?.unwrap_or_default();
        let inputs = self.level.level.iter().chain(def.files());
        crate::outputs::check(self.out.iter().chain(&self.navmesh_out), inputs)?;
        let level = self
            .level
            .load()?
            .ok_or_else(|| Failure::new("name a level to bake"))?;
        let mut report = Vec::new();
        if let Some(geometry) = level.geometry() {
            writeln!(report, "{} triangles", geometry.triangles().len())?;
        }
        for warning in level.cell_warnings() {
            writeln!(io::stderr(), "warning: {warning}")?;
        }
        let findings = level.survey();
        for (index, mesh) in level.navmeshes().iter().enumerate() {
            let (agent, polygons) = (mesh.agent(), mesh.polygon_count());
            writeln!(
                report,
                "{polygons} polygons for an agent {} m tall and {} m in radius",
                agent.height, agent.radius
            )?;
            if def.generate_links.is_some() {
                writeln!(report, "  {} links", mesh.links().len())?;
            }
            let own = findings.iter().filter(|finding| finding.navmesh == index);
            let (islands, misses): (Vec<_>, Vec<_>) =
                own.partition(|finding| matches!(finding.kind, FindingKind::Island { .. }));
            let most = if self.all { usize::MAX } else { LISTED };
            list(&islands, most, "  ", "islands", &mut report)?;
            list(&misses, most, "warning: ", "near misses", &mut io::stderr())?;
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

fn list(
    findings: &[&Finding],
    most: usize,
    prefix: &str,
    plural: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    findings
        .iter()
        .take(most)
        .try_for_each(|finding| writeln!(out, "{prefix}{finding}"))?;
    match findings.len().saturating_sub(most) {
        0 => Ok(()),
        more => writeln!(out, "{prefix}and {more} more {plural}, which --all lists"),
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
