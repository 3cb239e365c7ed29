use super::{Layer, Pen, Sketch};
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
            let score = item.score.unwrap_or(0.0);
            match item.fate {
                Fate::Dropped(_) | Fate::OffNavmesh => pen.dropped_item(item.position),
                Fate::Picked(place) => pen.item(item.position, score, Some(place)),
                _ => pen.item(item.position, score, None),
            }
        }
    }

    /// As [`Sketch::add_query`], for the last query that the [debug agent](crate::World::set_debug_agent)
    /// ran. Points are to the centimetre.
    #[cfg(feature = "record")]
    pub fn add_last_query(&mut self, world: &crate::World) {
        use crate::record::format::{Outcome, metres};
        let picture = world.debug_agents_query();
        let Some(option) = picture.and_then(|picture| picture.options.last()) else {
            return;
        };
        let mut pen = self.pen(world.frame(), Layer::Query);
        for ((at, outcome), score) in
            (option.positions.iter().zip(&option.outcomes)).zip(&option.scores)
        {
            let (at, score) = (metres(*at), score.unwrap_or(0) as f32 / 1000.0);
            match *outcome {
                Outcome::Picked(place) => pen.item(at, score, Some(place)),
                Outcome::Survived => pen.item(at, score, None),
                _ => pen.dropped_item(at),
            }
        }
    }
}

impl Pen<'_> {
    fn item(&mut self, at: Vec3, score: f32, place: Option<u32>) {
        self.colour = score_colour(score);
        self.circle(at, ITEM_RADIUS);
        if let Some(place) = place {
            self.label(at, format!("pick {}: {score:.3}", place + 1));
        }
    }

    fn dropped_item(&mut self, at: Vec3) {
        self.colour = DROPPED_COLOUR;
        for arm in [Vec3::new(0.5, 0.0, 0.5), Vec3::new(0.5, 0.0, -0.5)] {
            self.line(at - arm * ITEM_RADIUS, at + arm * ITEM_RADIUS);
        }
    }
}
