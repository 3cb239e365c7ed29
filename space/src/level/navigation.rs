use super::Level;
use crate::bounds::{Bounds, in_range};
use crate::flat::flat;
use crate::navmesh::{Access, Chosen, Place, Reach};
use crate::{
    Capability, Grid, Measure, NavFilter, NavHit, NavPoint, Navigation, Path, PathFan, PathRequest,
    Projection, Scratch, Travel, Wall, search,
};
use fearless_simd::dispatch;
use foeman_core::{Name, Rng};
use glam::Vec3;
use std::mem;

impl Level {
    #[inline]
    fn choose<'a>(&'a self, filter: &'a NavFilter) -> Option<Chosen<'a>> {
        let meshes = self.navmeshes();
        let fits = |at: &usize| {
            let agent = meshes[*at].agent();
            agent.radius >= filter.radius() && agent.height >= filter.height()
        };
        let largest = meshes.len().checked_sub(1)?;
        let index = (0..largest).find(fits).unwrap_or(largest);
        Some(Chosen {
            access: Access::new(&meshes[index], filter, &self.changes.closed),
            tag: (index as u64) << 32,
        })
    }

    fn choose_within<'a>(
        &'a self,
        filter: &'a NavFilter,
        limits: &Projection,
    ) -> Option<(Chosen<'a>, Reach)> {
        let chosen = self.choose(filter)?;
        Some((chosen, Reach::new(limits, chosen.access.mesh)?))
    }

    fn choose_at<'a>(
        &'a self,
        filter: &'a NavFilter,
        point: &NavPoint,
    ) -> Option<(Chosen<'a>, Place)> {
        let chosen = self.choose(filter)?;
        Some((chosen, chosen.locate(point)?))
    }
}

/// The part of `out` that has items, filled with the answer for when nothing is found.
fn blank<T: Clone>(out: &mut [T], items: usize, nothing: T) -> &mut [T] {
    let len = out.len().min(items);
    out[..len].fill(nothing);
    &mut out[..len]
}

/// Whether the grid's kernels can take it: points in range, in rising order and numbered exactly.
fn is_regular(grid: &Grid) -> bool {
    let last = grid.point(grid.columns, grid.rows);
    grid.spacing > 0.0
        && in_range(grid.first)
        && in_range(last)
        && grid.columns.max(grid.rows) < 1 << 23
}

impl Navigation for Level {
    fn as_level(&self) -> Option<&Level> {
        Some(self)
    }

    fn offers(&self, capability: Capability) -> bool {
        !capability.is_collision() && !self.navmeshes().is_empty()
    }

    fn project(&self, point: Vec3, limits: &Projection, filter: &NavFilter) -> Option<NavPoint> {
        let (Chosen { access, tag }, reach) = self.choose_within(filter, limits)?;
        Some(access.project(point, &reach)?.tagged(tag))
    }

    fn project_batch(
        &self,
        points: &[Vec3],
        limits: &Projection,
        filter: &NavFilter,
        _: &mut Scratch,
        out: &mut [Option<NavPoint>],
    ) {
        let Some((Chosen { access, tag }, reach)) = self.choose_within(filter, limits) else {
            blank(out, points.len(), None);
            return;
        };
        dispatch!(self.simd, simd => access.project_batch(simd, points, &reach, tag, out));
    }

    fn project_grid(
        &self,
        grid: &Grid,
        limits: &Projection,
        filter: &NavFilter,
        scratch: &mut Scratch,
        out: &mut [Option<NavPoint>],
    ) {
        let chosen = self
            .choose_within(filter, limits)
            .filter(|_| is_regular(grid) && out.len() >= grid.len());
        let Some((Chosen { access, tag }, reach)) = chosen else {
            return grid
                .points()
                .zip(out)
                .for_each(|(point, out)| *out = self.project(point, limits, filter));
        };
        let scratch = &mut scratch.project;
        dispatch!(self.simd, simd => access.project_grid(simd, grid, &reach, tag, scratch, out));
    }

    fn find_path(
        &self,
        request: &PathRequest,
        filter: &NavFilter,
        scratch: &mut Scratch,
        path: &mut Path,
    ) {
        path.clear();
        if let Some((chosen, from)) = self.choose_at(filter, &request.from) {
            let near = Some(request.to.position).filter(|&goal| request.partial && in_range(goal));
            let (ends, scratch) = (
                (from, chosen.locate(&request.to)),
                (&mut scratch.search, &mut scratch.flood),
            );
            search::find_path(chosen.access, ends, near, request.search, scratch, path);
        }
    }

    fn reachable(
        &self,
        from: NavPoint,
        to: NavPoint,
        filter: &NavFilter,
        scratch: &mut Scratch,
    ) -> bool {
        self.choose_at(filter, &from).is_some_and(|(chosen, from)| {
            let to = chosen.locate(&to);
            to.is_some_and(|to| {
                chosen
                    .access
                    .reachable(from.polygon, to.polygon, &mut scratch.flood)
            })
        })
    }

    fn reachable_batch(
        &self,
        place: NavPoint,
        travel: Travel,
        points: &[NavPoint],
        filter: &NavFilter,
        scratch: &mut Scratch,
        out: &mut [bool],
    ) {
        let out = blank(out, points.len(), false);
        if let Some((chosen, place)) = self.choose_at(filter, &place) {
            let connected = chosen
                .access
                .connected(place.polygon, travel, &mut scratch.flood);
            for (point, out) in points.iter().zip(out) {
                *out = chosen
                    .locate(point)
                    .is_some_and(|point| connected.contains(point.polygon));
            }
        }
    }

    fn path_lengths(
        &self,
        fan: &PathFan,
        points: &[NavPoint],
        filter: &NavFilter,
        scratch: &mut Scratch,
        out: &mut [f32],
    ) {
        let out = blank(out, points.len(), f32::INFINITY);
        if let Some((chosen, place)) = self
            .choose_at(filter, &fan.place)
            .filter(|_| fan.limit >= 0.0)
        {
            let scratch = (&mut scratch.search, &mut scratch.flood);
            search::path_lengths(chosen, self.simd, (fan, place), points, scratch, out);
        }
    }

    fn reachable_grid(
        &self,
        grid: &Grid,
        fan: &PathFan,
        filter: &NavFilter,
        scratch: &mut Scratch,
        out: &mut Vec<NavPoint>,
    ) {
        let chosen = self
            .choose_at(filter, &fan.place)
            .filter(|_| fan.limit >= 0.0 && is_regular(grid));
        let Some((Chosen { access, tag }, place)) = chosen else {
            return;
        };
        let least_cost = if fan.measure == Measure::Cost {
            access.cost_range().0
        } else {
            1.0
        };
        let reach = Bounds::around(place.position, Vec3::splat(fan.limit / least_cost + 0.1));
        let window = Bounds {
            min: reach.min.max(grid.first - 0.1).with_y(f32::MIN),
            max: reach
                .max
                .min(grid.point(grid.columns, grid.rows))
                .with_y(f32::MAX),
        };
        access.floors(grid, window, &mut scratch.floors);
        let first = out.len();
        out.extend(scratch.floors.iter().map(|(_, place)| place.tagged(tag)));
        let mut lengths = mem::take(&mut scratch.lengths);
        lengths.resize(out.len() - first, 0.0);
        self.path_lengths(fan, &out[first..], filter, scratch, &mut lengths);
        let mut reached = lengths.iter().map(|length| length.is_finite());
        out.extract_if(first.., |_| reached.next() != Some(true))
            .for_each(drop);
        scratch.lengths = lengths;
    }

    fn raycast(&self, from: NavPoint, to: Vec3, filter: &NavFilter, _: &mut Scratch) -> NavHit {
        let walk = self
            .choose(filter)
            .filter(|_| in_range(to))
            .and_then(|chosen| {
                let (end, wall_normal) = chosen.access.raycast(chosen.stand(&from)?, flat(to));
                Some(NavHit {
                    end: end.tagged(chosen.tag),
                    wall_normal,
                })
            });
        walk.unwrap_or(NavHit {
            end: from,
            wall_normal: Some(Vec3::ZERO),
        })
    }

    fn slide(
        &self,
        from: NavPoint,
        to: Vec3,
        filter: &NavFilter,
        scratch: &mut Scratch,
    ) -> NavPoint {
        let end = self
            .choose(filter)
            .filter(|_| in_range(to))
            .and_then(|chosen| {
                Some(
                    chosen
                        .access
                        .slide(chosen.stand(&from)?, flat(to), &mut scratch.flood)
                        .tagged(chosen.tag),
                )
            });
        end.unwrap_or(from)
    }

    fn random_points(
        &self,
        centre: Vec3,
        radius: f32,
        count: usize,
        seed: u64,
        filter: &NavFilter,
        scratch: &mut Scratch,
        out: &mut Vec<NavPoint>,
    ) {
        if let Some(Chosen { access, tag }) = self
            .choose(filter)
            .filter(|_| in_range(centre) && radius >= 0.0)
        {
            let sample = access.sampler(centre, radius.min(1.0e7), &mut scratch.random);
            let places = (0..count as u64).filter_map(|item| sample(Rng::for_item(seed, item)));
            out.extend(places.map(|place| place.tagged(tag)));
        }
    }

    fn random_place(&self, seed: u64, filter: &NavFilter) -> Option<NavPoint> {
        let Chosen { access, tag } = self.choose(filter)?;
        Some(access.random_place(seed)?.tagged(tag))
    }

    fn walls(
        &self,
        centre: Vec3,
        radius: f32,
        filter: &NavFilter,
        _: &mut Scratch,
        out: &mut Vec<Wall>,
    ) {
        if let Some(Chosen { access, tag }) = self.choose(filter) {
            access.walls(centre, radius, tag, out);
        }
    }

    fn wall_distances(
        &self,
        points: &[NavPoint],
        limit: f32,
        filter: &NavFilter,
        scratch: &mut Scratch,
        out: &mut [f32],
    ) {
        for (point, out) in points.iter().zip(out) {
            let distance = |(chosen, place): (Chosen, Place)| {
                chosen
                    .access
                    .wall_distance(place, limit, &mut scratch.flood)
            };
            *out = self
                .choose_at(filter, point)
                .map_or(f32::INFINITY, distance);
        }
    }

    fn area(&self, point: NavPoint, filter: &NavFilter) -> Option<Name> {
        let chosen = self.choose(filter)?;
        let mesh = chosen.access.mesh;
        let area = mesh
            .polygon(chosen.stand(&point)?.polygon)
            .area
            .checked_sub(1)?;
        Some(mesh.def().areas[usize::from(area)].name.clone())
    }

    fn area_names(&self) -> &[Name] {
        &self.fixed.area_names
    }
}
