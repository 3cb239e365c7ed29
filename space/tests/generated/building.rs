//! A building that fits its agent. Seen from above, with +X to the right and +Z down the page:
//!
//! ```text
//!            yard
//! +--------- door +------+------+
//! | landing       | room | room |
//! | even odd  way +------+------+
//! | landing       | room | room |
//! +---------------+------+------+
//! ```
//!
//! Storeys take turns between two lanes for their flights, so a solid one never roofs another.

use crate::route::legs;
use crate::shapes::{Flight, Shapes};
use crate::trial::Trial;
use glam::{Vec3, vec3};

pub struct Building {
    pub shapes: Shapes,
    /// A place outside the front door.
    pub yard: Vec3,
    pub rooms: Vec<Room>,
    /// Straight walks that together lead from the yard to each room that is not sealed.
    pub legs: Vec<[Vec3; 2]>,
}

pub struct Room {
    /// The middle of its floor.
    pub centre: Vec3,
    pub is_sealed: bool,
}

/// Sizes in metres. Those of the hall and the rooms are between the middles of walls.
struct Plan {
    /// The width of a flight, a landing and the way past the flights.
    lane: f32,
    wall: f32,
    slab: f32,
    storey: f32,
    door_width: f32,
    door_height: f32,
    flight: Flight,
    hall_width: f32,
    room_width: f32,
    columns: usize,
    depth: f32,
}

impl Plan {
    fn random(t: &mut Trial) -> Self {
        let (body, height) = (2.0 * t.agent.radius, t.agent.height);
        let lane = body + t.draw("spare lane", 0.6, 1.2);
        let (wall, storey) = (t.draw("wall", 0.1, 0.3), t.draw("storey", 2.8, 3.5));
        let steps = (storey / t.draw("greatest rise", 0.16, 0.2)).ceil();
        let flight = Flight {
            foot: Vec3::ZERO,
            width: lane,
            steps: steps as usize,
            rise: storey / steps,
            run: t.draw("run", 0.25, 0.32),
            thickness: t.choose("treads", &[0.05, 0.25, f32::INFINITY, f32::INFINITY]),
        };
        Self {
            lane,
            wall,
            slab: t.draw("slab", 0.1, 0.25),
            storey,
            door_width: body + t.draw("spare door width", 0.4, 0.6),
            door_height: height + t.draw("spare door height", 0.1, 0.3),
            flight,
            hall_width: 3.0 * lane + wall,
            room_width: lane + t.draw("spare room width", 1.0, 3.0),
            columns: t.choose("columns", &[1, 2, 3]),
            depth: 2.0 * lane + steps * flight.run + wall,
        }
    }

    fn width(&self) -> f32 {
        self.hall_width + self.columns as f32 * self.room_width
    }

    /// The middle of a lane of the hall, on its near landing and on its far one.
    fn landings(&self, lane: usize, y: f32) -> [Vec3; 2] {
        let inset = (self.wall + self.lane) / 2.0;
        [inset, self.depth - inset].map(|z| vec3(inset + lane as f32 * self.lane, y, z))
    }
}

impl Building {
    pub fn random(t: &mut Trial) -> Self {
        let (plan, storeys) = (Plan::random(t), t.choose("storeys", &[2, 3, 4]));
        let mut building = Self {
            shapes: Shapes::default(),
            yard: vec3(plan.hall_width / 2.0, 0.0, -plan.lane),
            rooms: Vec::new(),
            legs: Vec::new(),
        };
        let far = vec3(plan.width() + 1.0, 0.0, plan.depth + 1.0);
        let near = vec3(-1.0, -plan.slab, -2.0 * plan.lane);
        building.shapes.cuboid(near, far);
        for storey in 0..storeys {
            building.add_hall(t, &plan, storey);
            building.add_rooms(t, &plan, storey as f32 * plan.storey);
            building.add_ceiling(&plan, storey, storey + 1 < storeys);
        }
        building
    }

    fn add_hall(&mut self, t: &mut Trial, plan: &Plan, storey: usize) {
        let y = storey as f32 * plan.storey;
        let at = |x, z| vec3(x, y, z);
        let (hall, width, depth) = (plan.hall_width, plan.width(), plan.depth);
        let way = plan.landings(2, y);
        let entrance = (storey == 0).then_some([self.yard, way[0]]);
        self.add_wall(t, plan, [at(0.0, 0.0), at(hall, 0.0)], entrance);
        for ends in [
            [at(hall, 0.0), at(width, 0.0)],
            [at(width, 0.0), at(width, depth)],
            [at(0.0, depth), at(width, depth)],
            [at(0.0, 0.0), at(0.0, depth)],
        ] {
            self.add_wall(t, plan, ends, None);
        }
        self.legs.push(way);
    }

    /// A room has one door, to a neighbour that is already open, or none.
    fn add_rooms(&mut self, t: &mut Trial, plan: &Plan, y: f32) {
        let (width, depth) = (Vec3::X * plan.room_width, Vec3::Z * plan.depth / 2.0);
        let mut to_the_west = plan.landings(2, y).map(Some);
        for column in 0..plan.columns {
            let corner = vec3(plan.hall_width, y, 0.0) + width * column as f32;
            let (mut open, mut between) = ([None; 2], None);
            let first = t.rng.below(2);
            for row in [first, 1 - first] {
                let corner = corner + depth * row as f32;
                let centre = corner + (width + depth) / 2.0;
                let mut west = None;
                match (to_the_west[row], open[1 - row]) {
                    _ if t.rng.chance(0.12) => {}
                    (Some(from), beside) if beside.is_none() || t.rng.chance(0.5) => {
                        west = Some([from, centre]);
                    }
                    (_, beside) => between = beside.map(|from| [from, centre]),
                }
                self.add_wall(t, plan, [corner, corner + depth], west);
                let is_sealed = west.is_none() && between.is_none();
                open[row] = (!is_sealed).then_some(centre);
                self.rooms.push(Room { centre, is_sealed });
            }
            self.add_wall(t, plan, [corner + depth, corner + depth + width], between);
            to_the_west = open;
        }
    }

    fn add_ceiling(&mut self, plan: &Plan, storey: usize, has_stairs: bool) {
        let (y, above) = (
            storey as f32 * plan.storey,
            (storey + 1) as f32 * plan.storey,
        );
        let mut slab = |[west, east]: [f32; 2], [north, south]: [f32; 2]| {
            let low = vec3(west, above - plan.slab, north);
            self.shapes.cuboid(low, vec3(east, above, south));
        };
        let edge = plan.wall / 2.0;
        let (across, along) = ([-edge, plan.width() + edge], [-edge, plan.depth + edge]);
        if !has_stairs {
            return slab(across, along);
        }
        let (start, end) = (
            plan.landings(storey % 2, y)[0],
            plan.landings(storey % 2, above)[1],
        );
        let half = plan.lane / 2.0;
        let well = [start.x - half, start.x + half];
        slab([across[0], well[0]], along);
        slab([well[1], across[1]], along);
        slab(well, [along[0], start.z + half]);
        slab(well, [end.z - half, along[1]]);
        let foot = start + Vec3::Z * half;
        self.shapes.blocks(
            Flight {
                foot,
                ..plan.flight
            }
            .treads(),
        );
        let route = [
            plan.landings(2, y)[0],
            start,
            end,
            plan.landings(2, above)[1],
        ];
        self.legs.extend(legs(&route));
    }

    /// A wall that runs towards +X or +Z, with a door if it has two places to join.
    fn add_wall(&mut self, t: &mut Trial, plan: &Plan, ends: [Vec3; 2], joins: Option<[Vec3; 2]>) {
        let (along, length) = (ends[1] - ends[0]).normalize_and_length();
        let (across, edge) = (vec3(along.z, 0.0, along.x), plan.wall / 2.0);
        let mut piece = |start: f32, end: f32, bottom: f32| {
            self.shapes.cuboid(
                ends[0] + along * start - across * edge + Vec3::Y * bottom,
                ends[0] + along * end + across * edge + Vec3::Y * (plan.storey - plan.slab),
            );
        };
        let Some([from, to]) = joins else {
            return piece(-edge, length + edge, 0.0);
        };
        let (inset, half) = (edge + plan.lane / 2.0, plan.door_width / 2.0);
        let middle = t.rng.range(inset, length - inset);
        piece(-edge, middle - half, 0.0);
        piece(middle - half, middle + half, plan.door_height);
        piece(middle + half, length + edge, 0.0);
        let door = ends[0] + along * middle;
        let through = across * inset * (to - from).dot(across).signum();
        self.legs
            .extend(legs(&[from, door - through, door + through, to]));
    }
}
