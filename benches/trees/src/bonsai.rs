//! bonsai-bt at its best: a `Select` of `While` loops, so that a tick checks one guard only and
//! nothing is cloned until a leaf ends.

use crate::work::{AGENTS, PASSIVE, Shape, Side, Tally, branches};
use bonsai_bt::{ActionArgs, BT, Behavior, Event, RUNNING, Status, UpdateArgs};

#[derive(Clone, Copy)]
enum Action {
    InState(u8),
    Slow(u8),
    Check(u8),
}

struct Board {
    state: u8,
    /// Of the slow leaf that is running, or 0 if none is.
    ticks_left: u32,
}

pub struct Bonsai(Vec<BT<Action, Board>>);

fn behaviours(shapes: &[Shape], leaves: &mut u8) -> Vec<Behavior<Action>> {
    let behaviour = |shape: &Shape| {
        let action = match shape {
            Shape::Sequence(children) => return Behavior::Sequence(behaviours(children, leaves)),
            Shape::Selector(children) => return Behavior::Select(behaviours(children, leaves)),
            Shape::Slow => Action::Slow,
            Shape::Check => Action::Check,
        };
        *leaves += 1;
        Behavior::Action(action(*leaves))
    };
    shapes.iter().map(behaviour).collect()
}

impl Default for Bonsai {
    fn default() -> Self {
        let mut leaves = 0;
        let guarded = branches().into_iter().zip(0..).map(|(steps, state)| {
            Behavior::While(
                Box::new(Behavior::Action(Action::InState(state))),
                behaviours(&steps, &mut leaves),
            )
        });
        let tree = Behavior::Select(guarded.collect());
        Self(
            (0..AGENTS)
                .map(|_| {
                    BT::new(
                        tree.clone(),
                        Board {
                            state: PASSIVE,
                            ticks_left: 0,
                        },
                    )
                })
                .collect(),
        )
    }
}

#[inline]
fn act(action: Action, board: &mut Board, tally: &mut Tally) -> Status {
    match action {
        Action::InState(state) if board.state == state => Status::Running,
        Action::InState(_) => {
            // A leaf is not told that it was aborted, so its guard clears up for it.
            board.ticks_left = 0;
            Status::Failure
        }
        Action::Check(leaf) if tally.start(leaf).passes() => Status::Success,
        Action::Check(_) => Status::Failure,
        Action::Slow(leaf) if board.ticks_left == 0 => {
            let start = tally.start(leaf);
            board.ticks_left = tally.duration(start);
            Status::Running
        }
        Action::Slow(_) => {
            board.ticks_left -= 1;
            if board.ticks_left == 0 {
                Status::Success
            } else {
                Status::Running
            }
        }
    }
}

impl Side for Bonsai {
    fn tick(&mut self, changes: &[(usize, u8)], tally: &mut Tally) {
        for &(agent, state) in changes {
            self.0[agent].blackboard_mut().state = state;
        }
        let event = Event::from(UpdateArgs { dt: 1.0 });
        for (tree, agent) in self.0.iter_mut().zip(0..) {
            tally.agent = agent;
            let mut leaf = |args: ActionArgs<Event, Action>, board: &mut Board| match act(
                *args.action,
                board,
                tally,
            ) {
                Status::Running => RUNNING,
                status => (status, args.dt),
            };
            // A change to a state of higher priority runs off the end of the `Select`.
            while !matches!(tree.tick(&event, &mut leaf), Some((Status::Running, _))) {
                tree.reset_bt();
            }
        }
    }
}
