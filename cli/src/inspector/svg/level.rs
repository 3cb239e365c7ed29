//! The floors and walls behind a query.

use super::canvas::Canvas;
use foeman::record::format::Plan;

pub fn draw(canvas: &mut Canvas, plan: &Plan) {
    let mut floors: Vec<_> = plan
        .floors
        .iter()
        .map(|floor| &floor.corners)
        .filter(|corners| canvas.shows(corners))
        .collect();
    floors.sort_by_key(|corners| corners.iter().map(|corner| corner[1]).max());
    for corners in floors {
        let altitude = corners
            .iter()
            .map(|&corner| canvas.altitude(corner))
            .sum::<f32>()
            / corners.len() as f32;
        let (lightness, data) = (15.0 + 14.0 * altitude, canvas.line(corners));
        canvas.put(&format!("<path d=\"{data}z\" fill=\"hsl(212,30%,{lightness:.0}%)\" stroke=\"#ffffff\" stroke-opacity=\"0.06\"/>"));
    }
    let walls: String = plan
        .walls
        .iter()
        .filter(|wall| canvas.shows(*wall))
        .map(|wall| canvas.line(wall))
        .collect();
    if !walls.is_empty() {
        canvas.put(&format!("<path d=\"{walls}\" fill=\"none\" stroke=\"#8d9bb0\" stroke-width=\"1.3\" stroke-linecap=\"round\"/>"));
    }
}
