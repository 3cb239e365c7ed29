//! An agent's steering, in a world that steers.

use foeman_core::{GameTime, Vec3};
use foeman_space::{MoveStatus, Steering, SteeringState};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Walker {
    pub state: SteeringState,
    velocity: Vec3,
    facing: Option<Vec3>,
    pub status: MoveStatus,
    /// When it was last steered, and until when that holds, if it holds for more than a tick.
    pub coasting: Option<(GameTime, GameTime)>,
}

impl Walker {
    pub fn new(state: SteeringState, output: &Steering, coasting: Option<(GameTime, GameTime)>) -> Self {
        let mut walker = Self { state, coasting, ..Self::default() };
        walker.set_output(output);
        walker
    }

    #[inline]
    pub fn output(&self) -> Steering {
        let mut output = Steering::default();
        (output.velocity, output.facing, output.status) = (self.velocity, self.facing, self.status);
        output
    }

    #[inline]
    pub fn set_output(&mut self, output: &Steering) {
        (self.velocity, self.facing, self.status) = (output.velocity, output.facing, output.status);
    }

    #[inline]
    pub fn steer_due(&self) -> GameTime {
        self.coasting.map_or(GameTime::ZERO, |(_, until)| until)
    }

    /// Has it steered in the next steering phase, and gives its new [`Self::steer_due`].
    #[inline]
    pub fn wake(&mut self) -> GameTime {
        self.coasting = self.coasting.map(|(since, _)| (since, GameTime::ZERO));
        GameTime::ZERO
    }
}
