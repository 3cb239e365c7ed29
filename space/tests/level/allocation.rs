use crate::support::*;
use foeman_core::Vec3;
use foeman_space::*;

#[test]
fn nothing_allocates_once_the_scratch_is_warm() {
    let mut def = wet_tiles(&["..#.....", ".w#.##..", ".w...#..", "...#...."], 3.0);
    def.links
        .push(LinkDef::new("vault", at(1.5, 0.0, 0.5), at(3.5, 0.0, 0.5)));
    let mut level = def.load().unwrap();
    level
        .add_obstacle(Obstacle::new(
            Shape::Sphere { radius: 0.3 },
            at(6.0, 1.0, 2.0),
        ))
        .unwrap();
    let grid = Grid {
        first: at(0.25, 0.0, 0.25),
        spacing: 0.5,
        columns: 16,
        rows: 8,
    };
    let points: Vec<NavPoint> = grid.points().map(NavPoint::at).collect();
    let heads: Vec<Vec3> = grid.points().map(|point| point + Vec3::Y).collect();
    let (start, goal) = (points[0], points[127]);
    let (mut scratch, mut path, mut found, mut walls) =
        (Scratch::new(), Path::default(), Vec::new(), Vec::new());
    let (mut projected, mut numbers, mut flags) = ([None; 128], [0.0; 128], [false; 128]);
    let mut everything = || {
        let (level, scratch) = (level.clone(), &mut scratch);
        let spread = PathFan::new(start, Travel::FromPlace);
        found.clear();
        walls.clear();
        level.project_grid(&grid, &Projection::DEFAULT, ANYONE, scratch, &mut projected);
        level.project_batch(
            &heads,
            &Projection::DEFAULT,
            ANYONE,
            scratch,
            &mut projected,
        );
        level.find_path(&PathRequest::new(start, goal), ANYONE, scratch, &mut path);
        level.path_lengths(&spread, &points, ANYONE, scratch, &mut numbers);
        level.path_lengths(
            &spread.with_measure(Measure::Cost),
            &points,
            ANYONE,
            scratch,
            &mut numbers,
        );
        level.reachable_grid(&grid, &spread, ANYONE, scratch, &mut found);
        level.random_points(start.position, 5.0, 20, 1, ANYONE, scratch, &mut found);
        level.walls(start.position, 5.0, ANYONE, scratch, &mut walls);
        level.wall_distances(&points, 5.0, ANYONE, scratch, &mut numbers);
        level.straight_walks(start, &points, ANYONE, scratch, &mut flags);
        level.slide(start, goal.position, ANYONE, scratch);
        level.blocked_fan(heads[0], &heads, &RayFilter::ALL, scratch, &mut flags);
        level.overlaps_batch(
            &Shape::Sphere { radius: 0.4 },
            &heads,
            &RayFilter::ALL,
            scratch,
            &mut flags,
        );
    };
    assert!(allocation_counter::measure(&mut everything).count_total > 0);
    everything();
    assert_eq!(allocation_counter::measure(&mut everything).count_total, 0);
}
