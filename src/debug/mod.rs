//! Shapes and labels for a game to draw in its own view, in its own axes and unit.
//!
//! ```
//! use foeman::debug::{Shape, Sketch};
//! use foeman::{Actor, Assets, World};
//!
//! # let assets = Assets::from_text("version: 1\narchetype: guard")?;
//! let mut world = World::builder(&assets).build()?;
//! let guard = world.spawn("guard", Actor::new("first"))?;
//!
//! let mut sketch = Sketch::default();
//! sketch.add_actor(&world, guard)?;
//! for drawing in sketch.drain() {
//!     match drawing.shape {
//!         Shape::Label { text, .. } => assert_eq!(text, "first"),
//!         other => println!("{:?}", other.lines()),
//!     }
//! }
//! # Ok::<(), foeman::Error>(())
//! ```

mod actor;
mod level;
mod query;
mod shape;

#[cfg(feature = "record")]
pub use query::score_colour;
pub use shape::{Drawing, Layer, Shape};

use crate::{Frame, Vec3};

/// A list of things to draw. Keep one, and drain it each frame.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    drawings: Vec<Drawing>,
}

impl Sketch {
    /// All that has been added.
    pub fn drawings(&self) -> &[Drawing] {
        &self.drawings
    }

    /// Takes all that has been added.
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = Drawing> + '_ {
        self.drawings.drain(..)
    }

    fn pen(&mut self, frame: Frame, layer: Layer) -> Pen<'_> {
        Pen {
            drawings: &mut self.drawings,
            frame,
            layer,
            colour: layer.colour(),
        }
    }
}

/// Takes metres with Y up, and adds shapes in the host's frame.
struct Pen<'a> {
    drawings: &'a mut Vec<Drawing>,
    frame: Frame,
    layer: Layer,
    colour: [u8; 3],
}

impl Pen<'_> {
    fn add(&mut self, shape: Shape) {
        self.drawings.push(Drawing {
            layer: self.layer,
            colour: self.colour,
            shape,
        });
    }

    fn line(&mut self, from: Vec3, to: Vec3) {
        self.add(Shape::Line {
            from: self.frame.point_to_host(from),
            to: self.frame.point_to_host(to),
        });
    }

    fn circle(&mut self, centre: Vec3, radius: f32) {
        self.sector(centre, Vec3::X, radius, 180.0);
    }

    fn sector(&mut self, centre: Vec3, towards: Vec3, radius: f32, half_angle: f32) {
        let frame = self.frame;
        let [towards, up] = [towards.with_y(0.0).normalize_or(Vec3::X), Vec3::Y]
            .map(|direction| frame.direction_to_host(direction));
        self.add(Shape::Sector {
            centre: frame.point_to_host(centre),
            towards,
            up,
            radius: frame.length_to_host(radius),
            half_angle,
        });
    }

    fn label(&mut self, position: Vec3, text: String) {
        self.add(Shape::Label {
            position: self.frame.point_to_host(position),
            text,
        });
    }
}
