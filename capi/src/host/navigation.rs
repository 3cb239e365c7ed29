use crate::prelude::*;
use foeman::space::{
    Capability, Measure, NavFilter, NavHit, NavPoint, Navigation, Path, PathFan, PathRequest,
    PathStatus, PolygonId, Projection, Scratch, Search, Travel, raycast_by_paths,
};

/// The room that a path is first offered.
const USUAL_CORNERS: usize = 64;
const MAX_CORNERS: usize = 65_536;

/// Where the polygon is not known. Look the point up by its position.
pub const FOEMAN_NO_POLYGON: u64 = 0xFFFF_FFFF_FFFF_FFFF;

/// A point on walkable ground.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FoemanNavPoint {
    pub position: FoemanVec3,
    /// The game's own handle, which Foeman only hands back, or FOEMAN_NO_POLYGON.
    pub polygon: u64,
}

impl FoemanNavPoint {
    fn of(point: NavPoint) -> Self {
        let is_known = point.polygon != PolygonId::UNKNOWN;
        Self {
            position: point.position.into(),
            polygon: if is_known {
                point.polygon.to_bits()
            } else {
                FOEMAN_NO_POLYGON
            },
        }
    }

    fn read(self) -> Option<NavPoint> {
        Some(NavPoint::new(
            self.position.into(),
            PolygonId::from_bits(self.polygon),
        ))
        .filter(|point| point.position.is_finite())
    }
}

/// Who is walking.
#[repr(C)]
pub struct FoemanNavFilter {
    pub radius: f32,
    pub height: f32,
    /// Its archetype's cost for each named area or kind of link. Infinity forbids it.
    pub costs: *const FoemanNumber,
    pub cost_count: usize,
}

/// How far from a point ground may be found.
#[repr(C)]
pub struct FoemanProjection {
    pub sideways: f32,
    pub up: f32,
    pub down: f32,
}

/// A path to find.
#[repr(C)]
pub struct FoemanPathRequest {
    pub from: FoemanNavPoint,
    pub to: FoemanNavPoint,
    /// Whether a path that only gets near is of use.
    pub allows_partial: bool,
    /// Whether a quick search will do, in place of the shortest path.
    pub is_quick: bool,
}

/// Paths that share one end.
#[repr(C)]
pub struct FoemanPathFan {
    pub place: FoemanNavPoint,
    /// Whether they end at `place`, rather than start there.
    pub is_towards_place: bool,
    /// Whether area costs count, rather than plain length.
    pub is_cost: bool,
    /// Paths longer than this are of no interest. It may be infinite.
    pub limit: f32,
}

/// For each of `points` that has ground within `limits`, writes the nearest to `grounds[i]` and sets `found[i]`.
pub type FoemanProjectFn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        filter: *const FoemanNavFilter,
        limits: *const FoemanProjection,
        points: *const FoemanVec3,
        count: usize,
        grounds: *mut FoemanNavPoint,
        found: *mut bool,
    ),
>;

/// Writes a path's corners, the start first, as far as `room` allows, and sets `count` to how many it
/// has. If that is more than `room` it is called again with enough, up to 65,536. A corner's `link`
/// must outlast the callback.
pub type FoemanFindPathFn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        filter: *const FoemanNavFilter,
        request: *const FoemanPathRequest,
        corners: *mut FoemanWaypoint,
        room: usize,
        count: *mut usize,
    ) -> MaybeUninit<FoemanPathStatus>,
>;

/// Writes the length of each path that exists. The lengths start as infinity.
pub type FoemanPathLengthsFn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        filter: *const FoemanNavFilter,
        fan: *const FoemanPathFan,
        points: *const FoemanNavPoint,
        count: usize,
        lengths: *mut f32,
    ),
>;

/// Walks straight from `from` towards `to`, and writes where that ends. If a wall stopped it, it
/// writes the wall's level unit normal and returns true.
pub type FoemanRaycastFn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        filter: *const FoemanNavFilter,
        from: *const FoemanNavPoint,
        to: *const FoemanVec3,
        end: *mut FoemanNavPoint,
        wall_normal: *mut FoemanVec3,
    ) -> bool,
>;

/// The game's own navmesh. The callbacks run on workers. An answer must not depend on the rest of its batch.
#[repr(C)]
pub struct FoemanNavigation {
    pub size: usize,
    pub user: *mut c_void,
    pub project: FoemanProjectFn,
    pub find_path: FoemanFindPathFn,
    /// Optional. Without it, a query finds a path to each of its items.
    pub path_lengths: FoemanPathLengthsFn,
    /// Optional. Without it, steering finds a path each time that it tries a straight walk.
    pub raycast: FoemanRaycastFn,
}

pub(crate) struct HostNavigation(FoemanNavigation);

// SAFETY: as for `User`, the one field that is not plain.
unsafe impl Send for HostNavigation {}
unsafe impl Sync for HostNavigation {}

fn with_walker<T>(filter: &NavFilter, call: impl FnOnce(&FoemanNavFilter) -> T) -> T {
    // An empty store allocates nothing.
    let store = Store::default();
    let costs = filter.costs().map(|(area, value)| FoemanNumber {
        name: store.name(Some(area)),
        value,
    });
    call(&FoemanNavFilter {
        radius: filter.radius(),
        height: filter.height(),
        cost_count: costs.len(),
        costs: store.array(costs),
    })
}

impl HostNavigation {
    pub fn new(given: FoemanNavigation) -> Result<Self> {
        given
            .project
            .ok_or_else(|| Fault::null("navigation.project"))?;
        given
            .find_path
            .ok_or_else(|| Fault::null("navigation.find_path"))?;
        Ok(Self(given))
    }

    fn project_all(
        &self,
        points: &[FoemanVec3],
        limits: &Projection,
        filter: &NavFilter,
        grounds: &mut [FoemanNavPoint],
        found: &mut [bool],
    ) {
        let reach = FoemanProjection {
            sideways: limits.sideways,
            up: limits.up,
            down: limits.down,
        };
        if let Some(project) = self.0.project.filter(|_| !points.is_empty()) {
            with_walker(filter, |walker| unsafe {
                project(
                    self.0.user,
                    walker,
                    &reach,
                    points.as_ptr(),
                    points.len(),
                    grounds.as_mut_ptr(),
                    found.as_mut_ptr(),
                )
            });
        }
    }

    /// `None` if the answer makes no sense.
    unsafe fn ask_for_path(
        &self,
        request: &FoemanPathRequest,
        walker: &FoemanNavFilter,
        path: &mut Path,
    ) -> Option<()> {
        let (find, blank) = (
            self.0.find_path?,
            FoemanWaypoint {
                position: request.from.position,
                link: null(),
            },
        );
        let (mut corners, mut count) = (vec![blank; USUAL_CORNERS], 0);
        let mut status = find(
            self.0.user,
            walker,
            request,
            corners.as_mut_ptr(),
            corners.len(),
            &mut count,
        );
        if (USUAL_CORNERS + 1..=MAX_CORNERS).contains(&count) {
            corners.resize(count, blank);
            status = find(
                self.0.user,
                walker,
                request,
                corners.as_mut_ptr(),
                corners.len(),
                &mut count,
            );
        }
        let statuses = [
            (FoemanPathStatus::Complete, PathStatus::Complete),
            (FoemanPathStatus::Partial, PathStatus::Partial),
        ];
        path.set_status(choice(status, "", statuses).ok().filter(|_| count > 0)?);
        for corner in corners.get(..count)? {
            let position =
                Some(Vec3::from(corner.position)).filter(|position| position.is_finite())?;
            match optional_name(corner.link, "").ok()? {
                Some(kind) => path.push_link(kind, position),
                None => path.push(position),
            }
        }
        (request.allows_partial || path.is_complete()).then_some(())
    }
}

impl Navigation for HostNavigation {
    fn offers(&self, capability: Capability) -> bool {
        matches!(capability, Capability::Projection | Capability::Paths)
            || (capability == Capability::OwnRaycast && self.0.raycast.is_some())
    }

    fn project(&self, point: Vec3, limits: &Projection, filter: &NavFilter) -> Option<NavPoint> {
        let (mut ground, mut found) = ([FoemanNavPoint::of(NavPoint::at(point))], [false]);
        self.project_all(&[point.into()], limits, filter, &mut ground, &mut found);
        ground[0].read().filter(|_| found[0])
    }

    fn project_batch(
        &self,
        points: &[Vec3],
        limits: &Projection,
        filter: &NavFilter,
        _: &mut Scratch,
        out: &mut [Option<NavPoint>],
    ) {
        let mut grounds: Vec<_> = points
            .iter()
            .take(out.len())
            .map(|point| FoemanNavPoint::of(NavPoint::at(*point)))
            .collect();
        let (points, mut found): (Vec<_>, Vec<_>) = grounds
            .iter()
            .map(|ground| (ground.position, false))
            .unzip();
        self.project_all(&points, limits, filter, &mut grounds, &mut found);
        for ((out, ground), found) in out.iter_mut().zip(grounds).zip(found) {
            *out = ground.read().filter(|_| found);
        }
    }

    fn find_path(
        &self,
        request: &PathRequest,
        filter: &NavFilter,
        _: &mut Scratch,
        path: &mut Path,
    ) {
        let request = FoemanPathRequest {
            from: FoemanNavPoint::of(request.from),
            to: FoemanNavPoint::of(request.to),
            allows_partial: request.partial,
            is_quick: request.search == Search::Quick,
        };
        path.clear();
        if with_walker(filter, |walker| unsafe {
            self.ask_for_path(&request, walker, path)
        })
        .is_none()
        {
            path.clear();
        }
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
        let mut lengths = vec![0.0; points.len().min(out.len())];
        self.path_lengths(
            &PathFan::new(place, travel),
            points,
            filter,
            scratch,
            &mut lengths,
        );
        out.iter_mut()
            .zip(lengths)
            .for_each(|(out, length)| *out = length.is_finite());
    }

    fn path_lengths(
        &self,
        fan: &PathFan,
        points: &[NavPoint],
        filter: &NavFilter,
        scratch: &mut Scratch,
        out: &mut [f32],
    ) {
        let count = points.len().min(out.len());
        let (points, out) = (&points[..count], &mut out[..count]);
        out.fill(f32::INFINITY);
        if let Some(measure) = self.0.path_lengths.filter(|_| count > 0) {
            let asked = FoemanPathFan {
                place: FoemanNavPoint::of(fan.place),
                is_towards_place: fan.travel == Travel::ToPlace,
                is_cost: fan.measure == Measure::Cost,
                limit: fan.limit,
            };
            let points: Vec<_> = points.iter().copied().map(FoemanNavPoint::of).collect();
            with_walker(filter, |walker| unsafe {
                measure(
                    self.0.user,
                    walker,
                    &asked,
                    points.as_ptr(),
                    count,
                    out.as_mut_ptr(),
                )
            });
        } else {
            let mut path = Path::default();
            for (point, length) in points.iter().zip(&mut *out) {
                self.find_path(&fan.request(*point), filter, scratch, &mut path);
                if path.is_complete() {
                    *length = path.measure(fan.measure);
                }
            }
        }
        out.iter_mut()
            .filter(|length| !(0.0..=fan.limit).contains(*length))
            .for_each(|length| *length = f32::INFINITY);
    }

    fn raycast(
        &self,
        from: NavPoint,
        to: Vec3,
        filter: &NavFilter,
        scratch: &mut Scratch,
    ) -> NavHit {
        let Some(walk) = self.0.raycast else {
            return raycast_by_paths(self, from, to, filter, scratch);
        };
        let (start, mut normal) = (FoemanNavPoint::of(from), FoemanVec3::default());
        let mut end = start;
        let is_stopped = with_walker(filter, |walker| unsafe {
            walk(
                self.0.user,
                walker,
                &start,
                &to.into(),
                &mut end,
                &mut normal,
            )
        });
        NavHit {
            end: end.read().unwrap_or(from),
            wall_normal: is_stopped.then(|| Vec3::from(normal).normalize_or_zero()),
        }
    }
}
