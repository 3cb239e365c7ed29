//! Everyone's body in compact rows, sorted afresh on each tick into cells a few bodies wide.

use foeman_core::{Actor, ActorId, Actors};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::ops::Range;

/// The width of a cell in radii of the mean body, and the least in metres.
const CELL_WIDTH: (f32, f32) = (5.0, 0.25);
/// A body this many times the mean size would widen every search, so it is kept out of the cells.
const GIANT: f32 = 3.0;
/// The height of a layer of cells, in heights of the mean body. Level 0 is in the middle of one.
const LAYER_HEIGHT: f32 = 4.5;
/// A cell with more bodies than this holds a pile, and a search looks at this many of them.
const MOST_IN_CELL: usize = 48;
const HITS: usize = 128;

/// The bodies of one tick, laid out for avoidance. With hundreds of agents it is several times as quick
/// as the search through [`Actors`] that a [`SteeringScene`](super::SteeringScene) makes without it.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    /// By cell, and within one by actor. The giants come last.
    rows: Vec<Row>,
    /// Of each row, seen from above.
    places: Vec<Vec2>,
    /// Where each cell's rows begin. Cells wrap round, so the grid needs no bounds.
    starts: Vec<u32>,
    layout: Layout,
    /// The radius and the height that no body in a cell exceeds.
    largest: (f32, f32),
    unsorted: Vec<(Row, u32)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub feet: Vec3,
    pub radius: f32,
    pub height: f32,
    pub velocity: Vec2,
    pub id: ActorId,
    pub yields: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Layout {
    /// The grid is `1 << bits` cells wide.
    bits: u32,
    cells_per_metre: f32,
    layers_per_metre: f32,
}

impl Row {
    /// The dead, and markers without a radius, are no bodies.
    #[inline]
    pub fn of(id: ActorId, actor: &Actor, yields: bool) -> Option<Self> {
        (actor.is_alive() && actor.radius() > 0.0).then(|| Self {
            feet: actor.position(),
            radius: actor.radius(),
            height: actor.height(),
            velocity: actor.velocity().xz(),
            id,
            yields,
        })
    }
}

/// Rounds down, without a call to `floor`.
#[inline(always)]
fn whole(number: f32) -> u32 {
    (f64::from(number) + f64::from(1 << 30)) as i64 as u32
}

impl Layout {
    #[inline(always)]
    fn side(self) -> u32 {
        1 << self.bits
    }

    #[inline(always)]
    fn cell(self, coordinate: f32) -> u32 {
        whole(coordinate * self.cells_per_metre)
    }

    #[inline(always)]
    fn layer(self, height: f32) -> u32 {
        whole(height * self.layers_per_metre + 0.5)
    }

    /// Each layer lies this many rows and columns on from the last, so that storeys do not share cells.
    #[inline(always)]
    fn layer_shift(self) -> (u32, u32) {
        (self.side() / 8 * 3 + 1, self.side() / 4 + 1)
    }

    #[inline(always)]
    fn index(self, layer: u32, row: u32, column: u32) -> u32 {
        let wrap = |at: u32, shift: u32| at.wrapping_add(layer.wrapping_mul(shift)) & (self.side() - 1);
        let (rows, columns) = self.layer_shift();
        wrap(row, rows) << self.bits | wrap(column, columns)
    }
}

impl Crowd {
    /// Takes the bodies as they stand now. `yields` is as for [`SteeringScene::new`](super::SteeringScene::new).
    pub fn gather(&mut self, actors: &Actors, yields: impl Fn(ActorId) -> bool) {
        let bodies = actors.iter().filter_map(|(id, actor)| Row::of(id, actor, yields(id)));
        let mut sizes = Vec2::ZERO;
        self.unsorted.clear();
        self.unsorted.extend(bodies.map(|row| {
            sizes += Vec2::new(row.radius, row.height);
            (row, 0)
        }));
        self.sort(sizes / self.unsorted.len().max(1) as f32);
    }

    fn sort(&mut self, mean_size: Vec2) {
        let count = self.unsorted.len();
        let layout = Layout {
            bits: count.max(1).ilog2().div_ceil(2).clamp(5, 11),
            cells_per_metre: 1.0 / (CELL_WIDTH.0 * mean_size.x).max(CELL_WIDTH.1),
            layers_per_metre: 1.0 / (LAYER_HEIGHT * mean_size.y).max(CELL_WIDTH.1),
        };
        let giants = layout.side() * layout.side();
        self.starts.clear();
        self.starts.resize(giants as usize + 3, 0);
        let mut largest = Vec2::ZERO;
        for (row, cell) in &mut self.unsorted {
            let (size, Vec3 { x, y, z }) = (Vec2::new(row.radius, row.height), row.feet);
            *cell = giants;
            if size.cmple(GIANT * mean_size).all() {
                *cell = layout.index(layout.layer(y), layout.cell(z), layout.cell(x));
                largest = largest.max(size);
            }
            self.starts[*cell as usize + 2] += 1;
        }
        let mut sum = 0;
        for start in &mut self.starts {
            sum += *start;
            *start = sum;
        }
        (self.layout, self.largest) = (layout, largest.into());
        self.rows.truncate(count);
        self.rows.extend(self.unsorted[self.rows.len()..].iter().map(|it| it.0));
        self.places.resize(count, Vec2::ZERO);
        for (row, cell) in &self.unsorted {
            let next = &mut self.starts[*cell as usize + 1];
            (self.rows[*next as usize], self.places[*next as usize]) = (*row, row.feet.xz());
            *next += 1;
        }
    }

    #[inline]
    pub(super) fn row(&self, number: u32) -> &Row {
        &self.rows[number as usize]
    }

    /// Visits, once each, the rows whose edges come within `range` of the body's, and a few more.
    #[inline(always)]
    pub(super) fn near(&self, agent: ActorId, me: &Actor, range: f32, mut visit: impl FnMut(u32)) {
        let Some(&[giants, _, end]) = self.starts.last_chunk() else {
            return;
        };
        let (feet, reach) = (me.position(), range + me.radius() + self.largest.0);
        let (mut hits, mut count) = ([0; HITS], 0);
        self.for_each_stretch(agent, me, reach, |stretch| {
            if count + stretch.len() > HITS {
                hits[..std::mem::take(&mut count)].iter().copied().for_each(&mut visit);
            }
            for (place, number) in self.places[stretch.clone()].iter().zip(stretch.start as u32..) {
                hits[count % HITS] = number;
                count += usize::from(place.distance_squared(feet.xz()) <= reach * reach);
            }
        });
        hits[..count].iter().copied().chain(giants..end).for_each(visit);
    }

    /// Stretches of at most [`MOST_IN_CELL`] rows that hold every cell within `reach`.
    #[inline(always)]
    fn for_each_stretch(
        &self,
        agent: ActorId,
        me: &Actor,
        reach: f32,
        mut scan: impl FnMut(Range<usize>),
    ) {
        let (layout, feet) = (self.layout, me.position());
        let span = |first: u32, last: u32| (first, last.wrapping_sub(first).saturating_add(1));
        let cells = |middle: f32| span(layout.cell(middle - reach), layout.cell(middle + reach));
        let ((column, columns), (row, mut rows)) = (cells(feet.x), cells(feet.z));
        let heights = (feet.y - self.largest.1, feet.y + me.height());
        let (layer, mut layers) = span(layout.layer(heights.0), layout.layer(heights.1));
        let mut columns = columns.min(layout.side());
        if layers > 2 || rows > layout.layer_shift().0 {
            (layers, rows, columns) = (1, layout.side(), layout.side());
        }
        for layer in (0..layers).map(|more| layer.wrapping_add(more)) {
            for row in (0..rows).map(|more| row.wrapping_add(more)) {
                let (mut first, mut left) = (layout.index(layer, row, column), columns);
                while left > 0 {
                    let to_edge = layout.side() - (first & (layout.side() - 1));
                    let mut cells = left.min(to_edge);
                    let start = self.starts[first as usize] as usize;
                    let mut stretch = start..self.starts[(first + cells) as usize] as usize;
                    if stretch.len() > MOST_IN_CELL {
                        (cells, stretch) = (1, self.sample_of(first, agent));
                    }
                    scan(stretch);
                    left -= cells;
                    first = first + cells - if cells == to_edge { layout.side() } else { 0 };
                }
            }
        }
    }

    /// All of a cell's rows, or in a pile some that differ from agent to agent.
    #[cold]
    fn sample_of(&self, cell: u32, agent: ActorId) -> Range<usize> {
        let [start, end] = [cell, cell + 1].map(|cell| self.starts[cell as usize] as usize);
        let spare = (end - start).saturating_sub(MOST_IN_CELL);
        let start = start + agent.index() % (spare + 1);
        start..end.min(start + MOST_IN_CELL)
    }
}
