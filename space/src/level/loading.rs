//! Taking the meshes from one set of chunks to another, a few tiles at a time, on copies that
//! nobody sees until they are complete.

use super::Fixed;
use super::loaded::{Knives, Loaded, reaches};
use super::obstacles::Obstacles;
use crate::navmesh::{Edit, Origin, Slots};
use crate::{LevelError, NavMesh};
use foeman_core::Name;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

const SHEETS_IN_A_STEP: usize = 8;

#[derive(Clone)]
pub struct Loading {
    pub from: Arc<Loaded>,
    pub to: Arc<Loaded>,
    pub meshes: Vec<NavMesh>,
    /// Each with the number of its mesh.
    steps: Arc<[(usize, Step)]>,
    pub steps_done: usize,
}

enum Step {
    Remove(Name, Range<usize>),
    Rebake([i32; 2]),
    Add(Name, Range<usize>),
}

impl Loading {
    /// `meshes` must have the chunks of `from`.
    pub fn new(
        fixed: &Fixed,
        from: Arc<Loaded>,
        to: Arc<Loaded>,
        mut meshes: Vec<NavMesh>,
    ) -> Result<Self, LevelError> {
        let mut steps = Vec::new();
        for (index, mesh) in meshes.iter_mut().enumerate() {
            to.set_areas(mesh, fixed.navmeshes[index].def());
            let mut tiles = BTreeSet::new();
            for (_, chunk) in from.without(&to).chain(to.without(&from)) {
                tiles.extend(fixed.tiles_to_rebake(index, chunk)?);
            }
            let sheets = |one: &Loaded, other: &Loaded, step: fn(Name, Range<usize>) -> Step| {
                let mut steps = Vec::new();
                for (name, chunk) in one.without(other) {
                    let count = chunk
                        .ground_for(mesh.agent(), fixed.navmeshes.len())
                        .map_or(0, |own| own.ground.sheet_count());
                    let firsts = (0..count).step_by(SHEETS_IN_A_STEP);
                    steps.extend(firsts.map(|first| {
                        step(name.clone(), first..count.min(first + SHEETS_IN_A_STEP))
                    }));
                }
                steps
            };
            let all = sheets(&from, &to, Step::Remove)
                .into_iter()
                .chain(tiles.into_iter().map(Step::Rebake));
            steps.extend(
                all.chain(sheets(&to, &from, Step::Add))
                    .map(|step| (index, step)),
            );
        }
        Ok(Self {
            from,
            to,
            meshes,
            steps: steps.into(),
            steps_done: 0,
        })
    }

    pub fn is_done(&self) -> bool {
        self.steps_done == self.steps.len()
    }

    /// Takes the next step, and says how much work it was. A tile that cannot be baked stays as it was.
    pub fn step(
        &mut self,
        fixed: &Fixed,
        obstacles: &Obstacles,
        saved_slots: &[Arc<Slots>],
    ) -> Result<u32, LevelError> {
        let (index, step) = &self.steps[self.steps_done];
        self.steps_done += 1;
        let (mesh, knives) = (&mut self.meshes[*index], Knives(&self.from, obstacles));
        let agent = *mesh.agent();
        let (mut edit, mut work) = (
            Edit::new(mesh, &knives, saved_slots.get(*index).map(|slots| &**slots)),
            1,
        );
        match step {
            Step::Remove(name, sheets) => {
                edit.remove_ground(&Origin::Chunk(name.clone()), sheets.clone())
            }
            Step::Rebake(tile) => {
                let (ground, baking) = fixed.rebaked(*index, *tile, &self.to)?;
                edit.set_rebaked(*tile, ground.as_deref());
                work += baking;
            }
            Step::Add(name, sheets) => {
                if let Some(own) = self.to.chunks[name]
                    .0
                    .ground_for(&agent, fixed.navmeshes.len())
                {
                    edit.add_ground(&Origin::Chunk(name.clone()), &own.ground, sheets.clone());
                }
            }
        }
        Ok(work + edit.finish())
    }

    /// Cuts the volumes and attaches the links, and says how much work that was.
    pub fn finish(&mut self, obstacles: &Obstacles, saved_slots: &[Arc<Slots>]) -> u32 {
        let (
            Self {
                from, to, meshes, ..
            },
            mut work,
        ) = (self, 1);
        let (changed, count) = (from.without(to).chain(to.without(from)), meshes.len());
        let volumes = changed
            .flat_map(|(_, chunk)| &chunk.volumes)
            .map(|volume| volume.1);
        for (index, mesh) in meshes.iter_mut().enumerate() {
            let (changes, knives) = (
                reaches(volumes.clone(), mesh.agent()),
                Knives(to, obstacles),
            );
            let mut edit = Edit::new(mesh, &knives, saved_slots.get(index).map(|slots| &**slots));
            edit.cut_again(&changes);
            work += edit.finish();
            to.set_links(mesh, count);
        }
        work
    }
}
