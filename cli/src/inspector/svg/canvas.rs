//! SVG text, and the square of the level that it shows.

use foeman::base::Vec3;
use foeman::record::format::{Point, metres};

/// The side of the map, in pixels.
pub const MAP_SIZE: f32 = 800.0;

pub struct Canvas {
    body: String,
    low: Vec3,
    high: Vec3,
    pixels_per_metre: f32,
}

impl Canvas {
    /// Shows `points` with a margin, and the heights that a body standing on them would fill.
    pub fn around(points: impl Iterator<Item = Point>) -> Self {
        let corners = points.map(|point| (metres(point), metres(point)));
        let (low, high) = corners
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or_default();
        let half = (high - low).with_y(0.0).max_element() * 0.55 + 2.0;
        let middle = (low + high) / 2.0;
        Self {
            body: String::new(),
            low: (middle - half).with_y(low.y - 1.5),
            high: (middle + half).with_y(high.y + 2.0),
            pixels_per_metre: MAP_SIZE / (2.0 * half),
        }
    }

    pub fn project(&self, point: Point) -> [f32; 2] {
        let offset = (metres(point) - self.low) * self.pixels_per_metre;
        [offset.x, offset.z]
    }

    /// Whether the box round `corners` reaches into the picture.
    pub fn shows(&self, corners: &[Point]) -> bool {
        let corners = corners.iter().copied().map(metres);
        let low = corners.clone().fold(Vec3::MAX, Vec3::min);
        low.cmple(self.high).all() && corners.fold(Vec3::MIN, Vec3::max).cmpge(self.low).all()
    }

    /// How far up the shown heights a point is, from 0 to 1.
    pub fn altitude(&self, point: Point) -> f32 {
        ((metres(point).y - self.low.y) / (self.high.y - self.low.y)).clamp(0.0, 1.0)
    }

    /// Path data that goes through `corners`.
    pub fn line(&self, corners: &[Point]) -> String {
        let pairs = corners.iter().map(|&corner| self.project(corner));
        pairs.fold("M".into(), |data, [x, y]| data + &format!("{x:.1} {y:.1} "))
    }

    pub fn put(&mut self, markup: &str) {
        self.body += markup;
        self.body.push('\n');
    }

    pub fn path(&mut self, [x, y]: [f32; 2], shape: &str, style: &str) {
        self.put(&format!("<path d=\"M{x:.1} {y:.1}{shape}\" {style}/>"));
    }

    pub fn circle(&mut self, [x, y]: [f32; 2], radius: f32, style: &str) {
        self.put(&format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" {style}/>"
        ));
    }

    pub fn text(&mut self, [x, y]: [f32; 2], colour: &str, text: &str) {
        let is_not_xml =
            |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
        let text = text
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;")
            .replace(is_not_xml, " ");
        self.put(&format!("<text x=\"{x:.1}\" y=\"{y:.1}\" fill=\"{colour}\" stroke=\"#0e1218\" stroke-width=\"3\" paint-order=\"stroke\">{text}</text>"));
    }

    pub fn scale_bar(&mut self, colour: &str) {
        let metres = 10f32.powf((200.0 / self.pixels_per_metre).log10().floor());
        let (at, width) = ([20.0, MAP_SIZE - 24.0], metres * self.pixels_per_metre);
        self.path(
            at,
            &format!("v5h{width:.1}v-5"),
            &format!("fill=\"none\" stroke=\"{colour}\""),
        );
        self.text(
            [at[0] + width + 8.0, at[1] + 6.0],
            colour,
            &format!("{metres} m"),
        );
    }

    pub fn finish(self, width: f32, height: f32) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"system-ui, sans-serif\" font-size=\"14\" stroke-linejoin=\"round\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#0e1218\"/>\n{}</svg>\n",
            self.body
        )
    }
}
