use super::{Layer, Sketch};
use crate::{Frame, Vec3};
use foeman_eqs::{Explanation, Fate};

/// Viridis from a fifth of the way along, since its start is lost on a dark ground.
const SCORE_COLOURS: [Vec3; 5] = [
    Vec3::new(72., 88., 170.),
    Vec3::new(42., 130., 152.),
    Vec3::new(36., 170., 131.),
    Vec3::new(124., 210., 80.),
    Vec3::new(253., 231., 37.),
];
const DROPPED_COLOUR: [u8; 3] = [240, 120, 60];

/// In metres.
const ITEM_RADIUS: f32 = 0.25;

/// Blue for a score of 0, through green, to yellow for 1.
pub fn score_colour(score: f32) -> [u8; 3] {
    let along = score.clamp(0.0, 1.0) * 4.0;
    let step = (along as usize).min(3);
    SCORE_COLOURS[step]
        .lerp(SCORE_COLOURS[step + 1], along - step as f32)
        .to_array()
        .map(|part| part as u8)
}

impl Sketch {
    /// Adds a query's items: a circle coloured by score for each that passed, a cross for each that
    /// did not, and a label on each pick. [`World::explain_query`](crate::World::explain_query) gives
    /// an explanation, and so do the [finished queries](crate::World::finished_queries) of traced agents.
    pub fn add_query(&mut self, frame: Frame, explanation: &Explanation) {
        let mut pen = self.pen(frame, Layer::Query);
        for item in explanation
            .options
            .last()
            .into_iter()
            .flat_map(|option| &option.items)
        {
            let (at, score) = (item.position, item.score.unwrap_or(0.0));
            if matches!(item.fate, Fate::Dropped(_) | Fate::OffNavmesh) {
                pen.colour = DROPPED_COLOUR;
                for arm in [Vec3::new(0.5, 0.0, 0.5), Vec3::new(0.5, 0.0, -0.5)] {
                    pen.line(at - arm * ITEM_RADIUS, at + arm * ITEM_RADIUS);
                }
                continue;
            }
            pen.colour = score_colour(score);
            pen.circle(at, ITEM_RADIUS);
            if let Fate::Picked(place) = item.fate {
                pen.label(at, format!("pick {}: {score:.3}", place + 1));
            }
        }
    }
}
