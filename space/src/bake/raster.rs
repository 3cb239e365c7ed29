//! Cutting triangles into the cells of one row at a time. Each fragment keeps its true heights.

use super::soup::Triangle;
use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use std::ops::Range;

/// In cells. Levels are drawn on round numbers, and this keeps those off the cells' edges.
const NUDGE: DVec3 = DVec3::new(0.0137, 0.0, 0.0191);

#[derive(Clone, Copy, PartialEq)]
pub enum Facing {
    Floor,
    /// It faces up, but is too steep.
    Bank,
    /// A wall or a ceiling.
    Other,
}

#[derive(Clone, Copy)]
pub struct Fragment {
    pub low: f32,
    pub high: f32,
    pub facing: Facing,
}

/// All that lies in one cell, seen from above.
#[derive(Default)]
pub struct Column {
    pub fragments: Vec<Fragment>,
    /// Where closed surfaces pass through its middle, and whether each faces up.
    crossings: Vec<(f32, bool)>,
}

impl Column {
    /// Adds a fragment for each closed solid, and sorts all by their lower ends.
    #[inline]
    pub fn settle(&mut self) {
        if !self.crossings.is_empty() {
            self.fill_solids();
        }
        if self.fragments.len() > 1 {
            self.fragments
                .sort_unstable_by(|a, b| a.low.total_cmp(&b.low));
        }
    }

    /// Going down, a top opens a solid and a bottom closes it. One that never closes is no solid.
    fn fill_solids(&mut self) {
        self.crossings
            .sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        let mut open = 0;
        for at in 0..self.crossings.len() {
            let (height, is_top) = self.crossings[at];
            if is_top {
                self.crossings[open].0 = height;
                open += 1;
            } else if open > 0 {
                open -= 1;
                let high = self.crossings[open].0;
                self.fragments.push(Fragment {
                    low: height,
                    high,
                    facing: Facing::Other,
                });
            }
        }
        self.crossings.clear();
    }
}

/// A triangle with X and Z in cells.
struct Scaled {
    corners: [DVec3; 3],
    rows: Range<i32>,
    facing: Facing,
    /// Its rise across a cell, unless it stands on edge.
    slope: Option<DVec2>,
    is_gentle: bool,
    /// For a closed one, whether it faces up.
    crossing: Option<bool>,
}

#[derive(Default)]
pub struct Raster {
    /// By falling first row, so that the next to start is last.
    waiting: Vec<Scaled>,
    active: Vec<Scaled>,
    pub columns: Vec<Column>,
    heights: Vec<(f64, f64)>,
    first_column: i32,
}

/// The upward part of a triangle's unit normal.
pub fn upness(triangle: &Triangle) -> f64 {
    let [a, b, c] = triangle.corners.map(|corner| corner.as_dvec3());
    (b - a).cross(c - a).normalize_or_zero().y
}

impl Raster {
    /// Makes ready for the rows of `size` cells from `first`. A floor's upness is above `level_enough`.
    pub fn start(
        &mut self,
        triangles: &[Triangle],
        cell: f64,
        (first, size): (IVec2, IVec2),
        level_enough: f64,
    ) {
        self.active.clear();
        self.waiting.clear();
        self.columns.resize_with(size.x as usize, Column::default);
        self.heights.resize(size.x as usize, (0.0, 0.0));
        self.first_column = first.x;
        let scale = DVec3::new(cell.recip(), 1.0, cell.recip());
        for triangle in triangles {
            let corners @ [a, b, c] = triangle
                .corners
                .map(|corner| corner.as_dvec3() * scale + NUDGE);
            let (up, normal) = (upness(triangle), (b - a).cross(c - a));
            let (least, most) = (a.z.min(b.z).min(c.z), a.z.max(b.z).max(c.z));
            self.waiting.push(Scaled {
                corners,
                rows: floor(least).max(first.y)..floor(most) + 1,
                facing: match up {
                    _ if up > level_enough => Facing::Floor,
                    0.05.. => Facing::Bank,
                    _ => Facing::Other,
                },
                slope: (normal.y != 0.0).then(|| -normal.xz() / normal.y),
                is_gentle: up.abs() > 0.6,
                crossing: triangle.is_closed().then_some(normal.y > 0.0),
            });
        }
        self.waiting.sort_by_key(|triangle| -triangle.rows.start);
    }

    /// Adds a row's fragments to the columns. Rows must come in rising order.
    pub fn fill_row(&mut self, row: i32) {
        while let Some(triangle) = self.waiting.pop_if(|triangle| triangle.rows.start <= row) {
            self.active.push(triangle);
        }
        let mut active = std::mem::take(&mut self.active);
        active.retain(|triangle| row < triangle.rows.end);
        for triangle in &active {
            self.fill(triangle, row.into());
        }
        self.active = active;
    }

    /// The places in `columns` of the cells from one X to another.
    fn span(&self, least: f64, most: f64) -> Range<usize> {
        let place = |x: i32| {
            x.saturating_sub(self.first_column)
                .clamp(0, self.columns.len() as i32) as usize
        };
        place(floor(least))..place(floor(most).saturating_add(1))
    }

    fn fill(&mut self, triangle: &Scaled, z: f64) {
        let (corners, count) = clip_to_row(&triangle.corners, z);
        let outline = &corners[..count];
        let (min, max) = outline
            .iter()
            .fold((DVec3::MAX, DVec3::MIN), |(min, max), &at| {
                (min.min(at), max.max(at))
            });
        let span = self.span(min.x, max.x);
        if span.is_empty() {
            return;
        }
        let (origin, first) = (triangle.corners[0], f64::from(self.first_column));
        let plane = |slope: DVec2| {
            let at_first = origin.y + slope.y * (z + 0.5 - origin.z) - slope.x * origin.x;
            move |place: usize| at_first + slope.x * (first + place as f64 + 0.5)
        };
        let facing = triangle.facing;
        let fragment = |low: f64, high: f64| Fragment {
            low: low as f32,
            high: high as f32,
            facing,
        };
        if span.len() == 1 && floor(min.x) == floor(max.x) || min.y == max.y {
            self.columns[span]
                .iter_mut()
                .for_each(|column| column.fragments.push(fragment(min.y, max.y)));
        } else if let Some(slope) = triangle.slope.filter(|_| triangle.is_gentle) {
            let (height, half) = (plane(slope), 0.5 * slope.abs().element_sum());
            for place in span {
                let middle = height(place);
                self.columns[place].fragments.push(fragment(
                    (middle - half).max(min.y),
                    (middle + half).min(max.y),
                ));
            }
        } else {
            self.heights[span.clone()].fill((f64::MAX, f64::MIN));
            crate::flat::sides(outline).for_each(|(start, end)| self.add_heights(start, end));
            for place in span {
                let (low, high) = self.heights[place];
                self.columns[place].fragments.push(fragment(low, high));
            }
        }
        if let Some((is_top, slope)) = triangle.crossing.zip(triangle.slope)
            && let Some((least, most)) = width_at(&triangle.corners, z + 0.5)
        {
            let height = plane(slope);
            for place in self.span(least + 0.5, most - 0.5) {
                self.columns[place]
                    .crossings
                    .push((height(place).clamp(min.y, max.y) as f32, is_top));
            }
        }
    }

    /// A flat figure is highest and lowest in a cell somewhere along its edges.
    fn add_heights(&mut self, start: DVec3, end: DVec3) {
        let (start, end) = if start.x <= end.x {
            (start, end)
        } else {
            (end, start)
        };
        let rate = (end.y - start.y) / (end.x - start.x);
        for place in self.span(start.x, end.x) {
            let left = f64::from(self.first_column) + place as f64;
            let enters = if left > start.x {
                start.y + rate * (left - start.x)
            } else {
                start.y
            };
            let leaves = if left + 1.0 < end.x {
                start.y + rate * (left + 1.0 - start.x)
            } else {
                end.y
            };
            let (low, high) = &mut self.heights[place];
            (*low, *high) = (low.min(enters).min(leaves), high.max(enters).max(leaves));
        }
    }
}

/// Quicker than `f64::floor`, which is a call on a processor without SSE4.
#[inline]
fn floor(value: f64) -> i32 {
    let whole = value as i32;
    whole.saturating_sub(i32::from(f64::from(whole) > value))
}

/// The outline of the part of a triangle from `z` to `z + 1`.
#[inline]
fn clip_to_row(corners: &[DVec3; 3], z: f64) -> ([DVec3; 6], usize) {
    let (mut outline, mut count) = ([DVec3::ZERO; 6], 0);
    for index in 0..3 {
        let (start, end) = (corners[index], corners[(index + 1) % 3]);
        if start.z.max(end.z) < z || start.z.min(end.z) > z + 1.0 {
            continue;
        }
        let within = |corner: DVec3| {
            let line = corner.z.clamp(z, z + 1.0);
            if line == corner.z {
                corner
            } else {
                start + (end - start) * ((line - start.z) / (end.z - start.z))
            }
        };
        outline[count] = within(start);
        count += 1;
        if !(z..=z + 1.0).contains(&end.z) {
            outline[count] = within(end);
            count += 1;
        }
    }
    (outline, count)
}

/// Where a triangle's edges cross a line. Two triangles agree exactly on an edge that they share.
fn width_at(corners: &[DVec3; 3], z: f64) -> Option<(f64, f64)> {
    let mut crossings = crate::flat::sides(corners)
        .filter(|(a, b)| (a.z <= z) != (b.z <= z))
        .map(|(a, b)| {
            let (low, high) = if a.z < b.z { (a, b) } else { (b, a) };
            low.x + (high.x - low.x) * ((z - low.z) / (high.z - low.z))
        });
    let (one, other) = (crossings.next()?, crossings.next()?);
    Some((one.min(other), one.max(other)))
}
