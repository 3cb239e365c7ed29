//! The least that a game does with commands: bodies walk their paths, turn at once and play timed abilities.

use crate::horde::DT;

use foeman::space::{NavFilter, NavPoint, Navigation, Scratch};
use foeman::{
    ActorId, Actors, Answer, CommandHandle, CommandKind, Gait, Level, Place, Pose, Vec3, Waypoint,
};
use std::sync::Arc;

const ABILITY_TICKS: u32 = 30;

pub type Answers = Vec<(CommandHandle, Answer)>;

struct Walk {
    handle: CommandHandle,
    path: Arc<[Waypoint]>,
    next: usize,
    /// Metres to the place where it has arrived.
    left: f32,
}

pub struct Body {
    pub pose: Pose,
    ground: NavPoint,
    speed: f32,
    focus: Option<Place>,
    walk: Option<Walk>,
    ability: Option<(CommandHandle, u32)>,
}

impl Body {
    pub fn new(id: ActorId, position: Vec3, facing: Vec3) -> Self {
        let pose = Pose::new(id, position, facing, Vec3::ZERO);
        Self {
            pose,
            ground: NavPoint::at(position),
            speed: speed(Gait::Walk),
            focus: None,
            walk: None,
            ability: None,
        }
    }

    pub fn obey(&mut self, command: CommandKind, actors: &Actors, answers: &mut Answers) {
        match command {
            CommandKind::Move {
                handle,
                path,
                stop_within,
                ..
            } => {
                let legs = path
                    .windows(2)
                    .map(|leg| leg[0].position.distance(leg[1].position));
                let left = legs.sum::<f32>() - stop_within;
                self.walk = Some(Walk {
                    handle,
                    path,
                    next: 1,
                    left,
                });
            }
            CommandKind::Face(focus) => self.focus = focus,
            CommandKind::Turn { handle, toward, .. } => {
                self.face(toward, actors);
                answers.push((handle, Answer::Succeeded));
            }
            CommandKind::SetGait(gait) => self.speed = speed(gait),
            CommandKind::StartAbility { handle, .. } => {
                self.ability = Some((handle, ABILITY_TICKS));
                answers.push((handle, Answer::Accepted));
            }
            CommandKind::Stop { handle, .. } => {
                self.walk.take_if(|walk| walk.handle == handle);
                self.ability.take_if(|(playing, _)| *playing == handle);
            }
            _ => {}
        }
    }

    pub fn play_ability(&mut self, answers: &mut Answers) {
        self.ability
            .iter_mut()
            .for_each(|(_, ticks_left)| *ticks_left -= 1);
        let ended = self.ability.take_if(|(_, ticks_left)| *ticks_left == 0);
        answers.extend(ended.map(|(handle, _)| (handle, Answer::Succeeded)));
    }

    pub fn follow_path(&mut self, actors: &Actors, answers: &mut Answers) {
        let before = self.pose.position;
        if let Some(walk) = &mut self.walk {
            let mut stride = (self.speed * DT).min(walk.left);
            walk.left -= stride;
            while stride > 0.0
                && let Some(corner) = walk.path.get(walk.next)
            {
                let gap = self.pose.position.distance(corner.position);
                self.pose.position = self.pose.position.move_towards(corner.position, stride);
                walk.next += usize::from(gap <= stride);
                stride -= gap;
            }
        }
        let arrived = self.walk.take_if(|walk| walk.left <= 0.0);
        answers.extend(arrived.map(|walk| (walk.handle, Answer::Succeeded)));
        self.pose.velocity = (self.pose.position - before) / DT;
        self.face(
            self.focus
                .unwrap_or((self.pose.position + self.pose.velocity).into()),
            actors,
        );
    }

    /// Moves as the world's steering says, which also ends its moves.
    pub fn follow_steering(
        &mut self,
        [velocity, facing]: [Vec3; 2],
        level: &Level,
        scratch: &mut Scratch,
    ) {
        let before = self.pose.position;
        if velocity != Vec3::ZERO {
            self.ground = level.slide(
                self.ground,
                before + velocity * DT,
                &NavFilter::DEFAULT,
                scratch,
            );
            self.pose.position = self.ground.position;
        }
        self.pose.velocity = (self.pose.position - before) / DT;
        self.pose.facing = if facing == Vec3::ZERO {
            self.pose.facing
        } else {
            facing
        };
    }

    fn face(&mut self, toward: Place, actors: &Actors) {
        let offset = toward
            .position(actors)
            .map(|place| place - self.pose.position);
        self.pose.facing = offset
            .and_then(Vec3::try_normalize)
            .unwrap_or(self.pose.facing);
    }
}

fn speed(gait: Gait) -> f32 {
    match gait {
        Gait::Idle => 0.0,
        Gait::Walk => 1.8,
        _ => 4.5,
    }
}
