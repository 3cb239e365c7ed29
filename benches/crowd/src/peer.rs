//! DetourCrowd's side, as a child process. peer.cpp has the protocol.

use crate::Side;
use crate::field::Field;
use crate::pieces::{Pieces, write_points};
use foeman::Vec3;
use foeman::space::{NavMesh, NavMeshDef, PolygonDef};
use foeman_bench_trees::Result;
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

pub struct Peer {
    child: Child,
    answers: BufReader<ChildStdout>,
}

/// The polygons as Foeman has joined them, since Detour joins only edges that share both their ends.
fn joined(mesh: &NavMesh) -> NavMeshDef {
    let (mut def, mut numbers) = (NavMeshDef::default(), BTreeMap::new());
    for outline in mesh.outlines() {
        let number = |corner: Vec3| {
            *numbers
                .entry(corner.to_array().map(f32::to_bits))
                .or_insert_with(|| {
                    def.vertices.push(corner);
                    def.vertices.len() as u32 - 1
                })
        };
        def.polygons.push(PolygonDef::new(outline.map(number)));
    }
    def
}

impl Peer {
    pub fn start(program: &str, field: &Field) -> Result<Self> {
        let mut child = Command::new(program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let answers = BufReader::new(child.stdout.take().ok_or("the peer has no output")?);
        let mut input = BufWriter::new(child.stdin.as_ref().ok_or("the peer has no input")?);
        Pieces::of(&joined(&field.level.navmeshes()[0])).write(&mut input)?;
        write_points(&mut input, field.ends.as_flattened())?;
        input.flush()?;
        drop(input);
        Ok(Self { child, answers })
    }
}

impl Side for Peer {
    fn play(&mut self, ticks: usize) -> Result<(f64, Vec<Vec3>)> {
        writeln!(
            self.child.stdin.as_ref().ok_or("the peer has no input")?,
            "{ticks}"
        )?;
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        let numbers = line.split_whitespace().map(|word| Ok(word.parse()?));
        let numbers = numbers.collect::<Result<Vec<f32>>>()?;
        let (&seconds, places) = numbers.split_first().ok_or("the peer stopped")?;
        let places = places
            .as_chunks()
            .0
            .iter()
            .map(|&[x, z]| Vec3::new(x, 0.0, z));
        Ok((seconds.into(), places.collect()))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
