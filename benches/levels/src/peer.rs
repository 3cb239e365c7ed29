//! The C++ side, as a child process. peer/main.cpp has the protocol.

use crate::Result;
use crate::detours::Detour;
use foeman_core::Vec3;
use foeman_space::{AgentDef, Geometry};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

/// Recast's ways to cut ground into regions, in the order that the peer numbers them.
pub const PARTITIONS: [&str; 3] = ["watershed", "monotone", "layers"];

pub struct Peer {
    process: Child,
    requests: BufWriter<ChildStdin>,
    answers: BufReader<ChildStdout>,
}

fn written(points: &[Vec3]) -> String {
    let point = |at: &Vec3| format!(" {} {} {}", at.x, at.y, at.z);
    points.iter().map(point).collect()
}

fn points(numbers: &[f64]) -> Vec<Vec3> {
    let point = |at: &[f64; 3]| at.map(|number| number as f32).into();
    numbers.as_chunks().0.iter().map(point).collect()
}

impl Peer {
    /// Starts it with the default agent.
    pub fn start(program: &Path, geometry: &Geometry) -> Result<Self> {
        let mut command = Command::new(program);
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let pipes = process.stdin.take().zip(process.stdout.take());
        let (requests, answers) = pipes.ok_or("the peer has no pipes")?;
        let mut peer = Self {
            process,
            requests: BufWriter::new(requests),
            answers: BufReader::new(answers),
        };
        let AgentDef {
            radius,
            height,
            climb,
            slope,
            ..
        } = AgentDef::default();
        let corners = 3 * geometry.triangles().len();
        writeln!(peer.requests, "{radius} {height} {climb} {slope} {corners}")?;
        for (corners, _) in geometry.triangles() {
            writeln!(peer.requests, "{}", written(&corners))?;
        }
        Ok(peer)
    }

    fn ask(&mut self, request: &str) -> Result<Vec<f64>> {
        writeln!(self.requests, "{request}")?;
        self.requests.flush()?;
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        let line = line.strip_suffix('\n').ok_or("the peer stopped")?;
        line.split_whitespace()
            .map(|word| Ok(word.parse()?))
            .collect()
    }

    /// The processor seconds of a bake, and the square metres of ground that it finds.
    pub fn bake(
        &mut self,
        [size, height]: [f32; 2],
        tile: u32,
        partition: usize,
    ) -> Result<[f64; 2]> {
        let answer = self.ask(&format!("bake {size} {height} {tile} {partition}"))?;
        Ok(answer[..].try_into()?)
    }

    /// Fills the tile cache, for [`Self::carve`].
    pub fn cache(&mut self, [size, height]: [f32; 2], tile: u32) -> Result<()> {
        self.ask(&format!("cache {size} {height} {tile}")).map(drop)
    }

    /// The corners of a complete path, or none.
    pub fn path(&mut self, ends: [Vec3; 2]) -> Result<Vec<Vec3>> {
        Ok(points(&self.ask(&format!("path{}", written(&ends)))?))
    }

    /// The seconds from adding a box to having a path, and that path. The box is then removed.
    pub fn carve(&mut self, detour: &Detour) -> Result<(f64, Vec<Vec3>)> {
        let request = written(&[
            detour.centre,
            detour.half_size,
            detour.ends[0],
            detour.ends[1],
        ]);
        let answer = self.ask(&format!("carve{request}"))?;
        let (seconds, corners) = answer.split_first().ok_or("the peer gave no time")?;
        Ok((*seconds, points(corners)))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
