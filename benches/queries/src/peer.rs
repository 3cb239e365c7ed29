//! The C++ side, as a child process. peer/main.cpp has the protocol.

use crate::Result;
use crate::case::{Case, Kind};
use crate::pieces::{Pieces, write_points};
use foeman_core::Vec3;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::ops::Range;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

/// One way for the peer to run the query.
#[derive(Clone, Copy)]
pub struct Plan {
    kind: Kind,
    pick_best: bool,
    path_per_point: bool,
    rays_first: bool,
    gather_once: bool,
    packet: u32,
}

impl Plan {
    /// Both orders of the two filters, with each width of ray packet, and both ways to project.
    pub fn all(case: &Case, pick_best: bool, path_per_point: bool) -> Vec<Self> {
        let (kind, mut plans) = (case.kind, Vec::new());
        let has_rays = case.level.geometry().is_some() && kind != Kind::Ring;
        let rays = [1, 8, 16]
            .into_iter()
            .flat_map(|packet| [(false, packet), (true, packet)]);
        for (rays_first, packet) in rays.take(if has_rays { usize::MAX } else { 1 }) {
            for gather_once in
                [false, true]
                    .into_iter()
                    .take(if kind == Kind::Cover { 1 } else { 2 })
            {
                plans.push(Self {
                    kind,
                    pick_best,
                    path_per_point,
                    rays_first,
                    gather_once,
                    packet,
                });
            }
        }
        plans
    }
}

pub struct Peer {
    child: Child,
    input: BufWriter<ChildStdin>,
    output: BufReader<ChildStdout>,
}

impl Peer {
    /// Starts it with our own polygons, detail heights and triangles.
    pub fn start(program: &Path, case: &Case) -> Result<Self> {
        let mut child = Command::new(program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let mut input = BufWriter::new(child.stdin.take().ok_or("the peer has no input")?);
        let output = BufReader::new(child.stdout.take().ok_or("the peer has no output")?);
        Pieces::of(case.level.navmeshes()[0].def()).write(&mut input)?;
        let triangles = case
            .level
            .geometry()
            .into_iter()
            .flat_map(|geometry| geometry.triangles());
        write_points(
            &mut input,
            &triangles
                .flat_map(|(corners, _)| corners)
                .collect::<Vec<_>>(),
        )?;
        write_points(&mut input, case.places.as_flattened())?;
        Ok(Self {
            child,
            input,
            output,
        })
    }

    fn ask(
        &mut self,
        request: &str,
        plan: Plan,
        Range { start, end }: Range<usize>,
    ) -> Result<Vec<f64>> {
        let [best, per_point, rays_first, gather_once] = [
            plan.pick_best,
            plan.path_per_point,
            plan.rays_first,
            plan.gather_once,
        ]
        .map(u8::from);
        writeln!(
            self.input,
            "{request} {} {best} {per_point} {rays_first} {gather_once} {} {start} {end}",
            plan.kind.name(),
            plan.packet
        )?;
        self.input.flush()?;
        let mut line = String::new();
        if self.output.read_line(&mut line)? == 0 {
            return Err("the peer stopped".into());
        }
        Ok(line
            .split_whitespace()
            .map(str::parse)
            .collect::<std::result::Result<_, _>>()?)
    }

    /// Its thread's processor seconds for some of the queries.
    pub fn time(&mut self, plan: Plan, queries: Range<usize>) -> Result<f64> {
        Ok(self.ask("time", plan, queries)?.iter().sum::<f64>() * 1e-9)
    }

    /// The position and score of what one query picks.
    pub fn picked(&mut self, plan: Plan, index: usize) -> Result<Vec<(Vec3, f32)>> {
        let numbers: Vec<f32> = self
            .ask("show", plan, index..index + 1)?
            .iter()
            .map(|&number| number as f32)
            .collect();
        Ok(numbers
            .chunks_exact(4)
            .map(|item| (Vec3::from_slice(item), item[3]))
            .collect())
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
