use super::{Access, NavMesh, Place, Reach};
use crate::error::refuse;
use crate::{LevelError, LinkDef, Projection, Travel};
use foeman_core::Name;
use glam::DVec2;

/// One direction of a link. Both are always there, because a search may run against the travel.
#[derive(Clone, Copy)]
pub struct Link {
    pub start: Place,
    pub end: Place,
    /// The two ends as searches see them.
    pub inner_start: DVec2,
    pub inner_end: DVec2,
    pub length: f64,
    pub(super) def: u32,
    /// Whether an agent can go from start to end, and from end to start.
    forward: bool,
    backward: bool,
}

/// What the links can cost, so that no search need go through them all.
#[derive(Default)]
pub struct LinkCosts {
    /// Each distinct kind and cost.
    pub kinds: Vec<(Name, f32)>,
    /// Sorted.
    pub names: Vec<Name>,
}

impl LinkCosts {
    fn of<'a>(defs: impl Iterator<Item = &'a LinkDef> + Clone) -> Self {
        let mut kinds: Vec<_> = defs
            .clone()
            .map(|def| (def.kind.clone(), def.cost))
            .collect();
        kinds.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        kinds.dedup();
        let mut names: Vec<_> = defs.filter_map(|def| def.name.clone()).collect();
        names.sort();
        Self { kinds, names }
    }
}

impl Link {
    /// Whether a search that spreads from the place of `travel` may follow this link.
    pub fn serves(&self, travel: Travel) -> bool {
        match travel {
            Travel::FromPlace => self.forward,
            Travel::ToPlace => self.backward,
        }
    }
}

impl NavMesh {
    pub(super) fn attach_links(&mut self) -> Result<(), LevelError> {
        let radius = self.def.agent.radius;
        // Designers put a link's end at the brink, and the mesh stops a radius or more short of it.
        let limits = Projection::new(1.0 + 2.0 * radius, 1.0, 1.5);
        let mut links = Vec::new();
        for (index, def) in self.def.links.iter().enumerate() {
            def.check()?;
            if def.max_radius.is_some_and(|most| radius > most) {
                continue;
            }
            let attach = |point| {
                let reach = Reach::new(&limits, self);
                let found = reach.and_then(|reach| Access::open(self).project(point, &reach));
                let Some(place) = found else {
                    refuse!(
                        "link {index} (`{}`) has an end at {point}, where an agent of radius \
                         {radius} has no ground within {} m; move it, or give it a `max_radius`",
                        def.kind,
                        limits.sideways
                    );
                };
                Ok(place)
            };
            let (from, to) = (attach(def.from)?, attach(def.to)?);
            let both = [
                (from, to, true, !def.one_way),
                (to, from, !def.one_way, true),
            ];
            links.extend(both.map(|(start, end, forward, backward)| Link {
                start,
                end,
                inner_start: self.interior(start),
                inner_end: self.interior(end),
                length: start.position.distance(end.position).into(),
                def: index as u32,
                forward,
                backward,
            }));
        }
        for (link, index) in links.iter().zip(0..) {
            self.polygons[link.start.polygon as usize].has_links = true;
            self.link_starts.push((link.start.polygon, index));
        }
        self.link_starts.sort_unstable();
        self.link_costs =
            LinkCosts::of(links.iter().map(|link| &self.def.links[link.def as usize]));
        self.links = links;
        Ok(())
    }

    /// The links that start on a polygon, with their numbers.
    pub(crate) fn links_from(&self, polygon: u32) -> impl Iterator<Item = (u32, &Link)> {
        let first = self.link_starts.partition_point(|start| start.0 < polygon);
        let here = self.link_starts[first..]
            .iter()
            .take_while(move |start| start.0 == polygon);
        here.map(|&(_, link)| (link, &self.links[link as usize]))
    }

    pub(crate) fn link_kind(&self, link: &Link) -> Name {
        self.def.links[link.def as usize].kind.clone()
    }
}
