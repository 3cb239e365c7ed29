//! Draws one run of a query as an SVG picture, in the colours of the inspector's page.

mod canvas;
mod level;

use canvas::{Canvas, MAP_SIZE};
use foeman::record::format::{OptionPicture, Outcome, Plan, QueryPicture};

const LEGEND_WIDTH: f32 = 300.0;
const INK: &str = "#e6ebf2";
const MUTED: &str = "#9aa7b8";

/// Viridis from a fifth of the way along, since its start is lost on a dark ground.
const SCORE_COLOURS: [[f32; 3]; 5] = [
    [72., 88., 170.],
    [42., 130., 152.],
    [36., 170., 131.],
    [124., 210., 80.],
    [253., 231., 37.],
];

/// Each filter has a colour and a shape, so that neither is needed alone.
const FILTER_COLOURS: [&str; 5] = ["#f0783c", "#e08fc0", "#8ecdf5", "#d9c9a3", "#b0a2f5"];
const FILTER_SHAPES: [&str; 6] = [
    "m-3-3l6 6m0-6l-6 6",
    "m0-4l3.5 7h-7z",
    "m-3-3h6v6h-6z",
    "m-4 0h8m-4-4v8",
    "m0-4l4 4l-4 4l-4-4z",
    "m0 4l3.5-7h-7z",
];
const OFF_NAVMESH_SHAPE: &str = "m-2 0h4";

pub fn svg(picture: &QueryPicture, plan: &Plan) -> String {
    let option = picture.options.last();
    let items = option
        .into_iter()
        .flat_map(|option| option.positions.iter());
    let members = picture
        .contexts
        .iter()
        .flat_map(|context| context.members.iter().map(|(position, _)| position));
    let mut canvas = Canvas::around(items.chain(members).copied());
    canvas.put(&format!("<svg width=\"{MAP_SIZE}\" height=\"{MAP_SIZE}\">"));
    level::draw(&mut canvas, plan);
    if let Some(option) = option {
        draw_items(&mut canvas, option);
    }
    for context in &picture.contexts {
        for (position, _) in &context.members {
            let at = canvas.project(*position);
            canvas.path(
                at,
                "m0-9l9 9l-9 9l-9-9z",
                "fill=\"#fff\" stroke=\"#0e1218\" stroke-width=\"2\"",
            );
            canvas.text([at[0] + 13.0, at[1] + 5.0], INK, context.name.as_str());
        }
    }
    canvas.scale_bar(INK);
    canvas.put("</svg>");
    let height = draw_legend(&mut canvas, picture).max(MAP_SIZE);
    canvas.finish(MAP_SIZE + LEGEND_WIDTH, height)
}

fn score_colour(score: f32) -> String {
    let along = score.clamp(0.0, 1.0) * 4.0;
    let step = (along as usize).min(3);
    let [low, high] = [SCORE_COLOURS[step], SCORE_COLOURS[step + 1]];
    let [red, green, blue] =
        [0, 1, 2].map(|part| (low[part] + (high[part] - low[part]) * (along - step as f32)) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn draw_dropped(canvas: &mut Canvas, at: [f32; 2], test: Option<usize>) {
    let (shape, colour) = test.map_or((OFF_NAVMESH_SHAPE, MUTED), |test| {
        (
            FILTER_SHAPES[test % FILTER_SHAPES.len()],
            FILTER_COLOURS[test % FILTER_COLOURS.len()],
        )
    });
    canvas.path(
        at,
        shape,
        &format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"1.3\""),
    );
}

fn draw_items(canvas: &mut Canvas, option: &OptionPicture) {
    let radius = (0.3 * MAP_SIZE / (option.positions.len() as f32).sqrt()).clamp(1.5, 8.0);
    for ((position, outcome), score) in option
        .positions
        .iter()
        .zip(&option.outcomes)
        .zip(&option.scores)
    {
        let at = canvas.project(*position);
        match outcome {
            Outcome::OffNavmesh => draw_dropped(canvas, at, None),
            Outcome::Dropped(test) => draw_dropped(canvas, at, Some(*test as usize)),
            Outcome::Survived | Outcome::Taken | Outcome::Picked(_) => {
                let colour = score_colour(score.unwrap_or(0) as f32 / 1000.0);
                canvas.circle(at, radius, &format!("class=\"passed\" fill=\"{colour}\""));
            }
        }
    }
    let best = option
        .outcomes
        .iter()
        .position(|outcome| *outcome == Outcome::Picked(0));
    if let Some(&position) = best.and_then(|best| option.positions.get(best)) {
        canvas.circle(canvas.project(position), radius + 5.0, PICK_STYLE);
    }
}

const PICK_STYLE: &str = "fill=\"none\" stroke=\"#fff\" stroke-width=\"2.5\"";

/// Returns the height that it needs.
fn draw_legend(canvas: &mut Canvas, picture: &QueryPicture) -> f32 {
    let left = MAP_SIZE + 24.0;
    let mut y = 14.0;
    let mut row = |canvas: &mut Canvas, indent: f32, colour, text: &str| {
        y += 26.0;
        canvas.text([left + indent, y], colour, text);
        [left + 7.0, y - 5.0]
    };
    row(canvas, 0.0, INK, picture.name.as_str());
    let summary = picture.summary();
    for part in summary[picture.name.as_str().len() + 2..].split(", ") {
        row(canvas, 0.0, MUTED, part);
    }
    let Some(option) = picture.options.last() else {
        return MAP_SIZE;
    };
    for score in [1.0, 0.75, 0.5, 0.25, 0.0] {
        let at = row(canvas, 24.0, INK, &format!("score {score:.2}"));
        canvas.circle(at, 7.0, &format!("fill=\"{}\"", score_colour(score)));
    }
    let mut at = row(canvas, 24.0, INK, "first pick");
    canvas.circle(at, 7.0, PICK_STYLE);
    for (index, test) in option
        .tests
        .iter()
        .enumerate()
        .filter(|(_, test)| test.dropped > 0)
    {
        at = row(
            canvas,
            24.0,
            INK,
            &format!("{}:{} dropped {}", test.name, test.line, test.dropped),
        );
        draw_dropped(canvas, at, Some(index));
    }
    let off_navmesh = option
        .outcomes
        .iter()
        .filter(|outcome| **outcome == Outcome::OffNavmesh)
        .count();
    if off_navmesh > 0 {
        at = row(canvas, 24.0, INK, &format!("{off_navmesh} off the navmesh"));
        draw_dropped(canvas, at, None);
    }
    at[1] + 24.0
}
