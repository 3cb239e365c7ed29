//! Gathering cells into regions: connected, of one area, and never over themselves.

use super::field::{Cell, Field};
use crate::navmesh::NONE;
use std::ops::Range;

/// Floors over one another are at least the agent's height apart, so a band of this share of it
/// holds only one. It is no round number, which floors would lie on.
const BAND: f32 = 0.8731;
/// The region of a cell that is to have one.
const WAITING: u32 = NONE - 1;

#[derive(Default)]
pub struct Regions {
    /// Each region's cells lie together.
    cells: Vec<u32>,
    ranges: Vec<Range<usize>>,
    /// For each column, the flood that was last there.
    visits: Vec<u32>,
    floods: u32,
}

impl Regions {
    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    pub fn cells(&self, region: usize) -> &[u32] {
        &self.cells[self.ranges[region].clone()]
    }

    /// Gives a region to each walkable cell that `is_wanted`.
    pub fn grow(
        &mut self,
        field: &mut Field,
        agent_height: f32,
        is_wanted: impl Fn(&Cell) -> bool,
    ) {
        self.cells.clear();
        self.ranges.clear();
        self.visits.clear();
        self.visits.resize(field.size.element_product() as usize, 0);
        self.floods = 0;
        for cell in field
            .cells
            .iter_mut()
            .filter(|cell| cell.is_walkable() && is_wanted(cell))
        {
            cell.region = WAITING;
        }
        for seed in 0..field.cells.len() as u32 {
            if field.cells[seed as usize].region == WAITING && self.flood(field, seed, |_| true) {
                self.split_last_into_bands(field, BAND * agent_height);
            }
        }
    }

    fn split_last_into_bands(&mut self, field: &mut Field, band_height: f32) {
        let first = self.ranges.pop().map_or(0, |range| range.start);
        let cells = self.cells.split_off(first);
        let mut lowest = f32::INFINITY;
        for &index in &cells {
            let cell = &mut field.cells[index as usize];
            (cell.region, lowest) = (WAITING, lowest.min(cell.high));
        }
        let band = |cell: &Cell| ((cell.high - lowest) / band_height) as u32;
        for seed in cells {
            let cell = field.cells[seed as usize];
            if cell.region == WAITING {
                self.flood(field, seed, |other| band(other) == band(&cell));
            }
        }
    }

    /// Makes a region, and says whether it lies over itself.
    fn flood(&mut self, field: &mut Field, seed: u32, belongs: impl Fn(&Cell) -> bool) -> bool {
        let (first, region, area) = (
            self.cells.len(),
            self.ranges.len() as u32,
            field.cells[seed as usize].area,
        );
        self.floods += 1;
        self.cells.push(seed);
        field.cells[seed as usize].region = region;
        let (mut done, mut overlaps) = (first, false);
        while let Some(&index) = self.cells.get(done) {
            done += 1;
            let Cell { at, links, .. } = field.cells[index as usize];
            let visit = &mut self.visits[field.column_number(at.as_ivec2())];
            overlaps |= std::mem::replace(visit, self.floods) == self.floods;
            for link in links {
                if let Some(other) = field.cells.get_mut(link as usize)
                    && other.region == WAITING
                    && other.area == area
                    && belongs(other)
                {
                    other.region = region;
                    self.cells.push(link);
                }
            }
        }
        self.ranges.push(first..self.cells.len());
        overlaps
    }
}
