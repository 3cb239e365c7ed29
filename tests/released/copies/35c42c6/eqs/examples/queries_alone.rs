//! Queries with no world and no trees: where to hide from a sniper.
//! `cargo run -p foeman-eqs --example queries_alone`

use foeman_core::{Vec3, load::Source};
use foeman_eqs::{Environment, Query, QueryRegistry, QueryScratch, Request};
use foeman_space::{Collision, Level, Ray, RayFilter};

const QUERY: &str = "
version: 1
query: hide
generate:
  pathing_grid: { max_path: 8, spacing: 1 }
tests:
  - line_of_sight: { to: sniper }
    keep: false
  - path_length: { from: self }
    score: { curve: inverse, range: [0, 8] }
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let query = Query::from_source(&Source::new("hide.yaml", QUERY), &QueryRegistry::default())?;
    let (open, wall) = ("............", ".....#......");
    // A game with its own navmesh and physics implements `Navigation` and `Collision` instead.
    let level = Level::from_tiles([open, open, open, open, wall, wall, wall, open])?;
    let environment = Environment::new()
        .with_navigation(&level)
        .with_collision(&level);

    let (soldier, sniper) = (Vec3::new(3.5, 0.0, 0.5), Vec3::new(11.5, 0.0, 4.5));
    let mut request = Request::new(&query);
    request.set_querier(soldier);
    request.set_context(query.context("sniper").ok_or("no such context")?, [sniper]);

    let mut scratch = QueryScratch::default();
    let answer = query.run(&request, &environment, &mut scratch)?;
    let spot = answer.picked().first().ok_or("nowhere to hide")?.position;
    println!("hide at {spot}");

    let is_hidden =
        |at: Vec3| level.blocked(&Ray::new(sniper + Vec3::Y, at + Vec3::Y), &RayFilter::ALL);
    assert!(is_hidden(spot) && !is_hidden(soldier));
    Ok(())
}
