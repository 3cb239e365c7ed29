use crate::EventKind;
use crate::prelude::*;
use foeman_bt::Memory;
use foeman_core::{MoveRequest, Route};
use foeman_store::{serde_by_form, stored_struct};

/// How near a patrol must come to a point of its route, in metres.
const NEAR_POINT: f32 = 0.3;
/// The steps of a spline are passed at a distance, so that the body never slows for one.
const NEAR_SPLINE_STEP: f32 = 0.8;

/// Walks a route for ever, and after an interruption rejoins it where it left off. It skips a
/// point that it cannot reach. Fails if the route is unset, or none of its points can be reached.
#[derive(Deserialize, JsonSchema)]
pub struct PatrolDef {
    /// The route.
    route: InputDef<Route>,
    /// Seconds to stand at each point. The default is 0.
    pause: Option<InputDef<Seconds>>,
}

impl TaskDef<Game> for PatrolDef {
    const SHORTHAND: Option<&'static str> = Some("route");

    fn compile(self, compiler: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        Some(Patrol {
            route: compiler.input(&self.route),
            pause: compiler.input_or(&self.pause, Seconds::ZERO),
            place: compiler.memory(),
        })
    }
}

struct Patrol {
    route: Input<Route>,
    pause: Input<Seconds>,
    place: Memory<PlaceOnRoute>,
}

#[derive(Clone, Default)]
struct PlaceOnRoute {
    route: Option<Route>,
    step: usize,
}

stored_struct!(PlaceOnRoute as PlaceOnRoute { route, step });
serde_by_form!(PlaceOnRoute);

#[derive(Clone, Default)]
struct PatrolState {
    walking: bool,
    failures_in_a_row: usize,
}

stored_struct!(PatrolState as PatrolState { walking, failures_in_a_row });
serde_by_form!(PatrolState);

impl Task<Game> for Patrol {
    type State = PatrolState;

    fn start(&self, state: &mut PatrolState, cx: &mut Cx) -> Status {
        cx.watch_input(&self.route);
        let Some(route) = cx.get(&self.route) else {
            return Status::Failure;
        };
        let mut place = cx.recall(&self.place);
        if place.route.as_ref() != Some(&route) {
            (place.route, place.step, state.walking) = (Some(route.clone()), 0, false);
        }
        let status = self.walk(&route, &mut place.step, state, cx);
        cx.remember(&self.place, place);
        status
    }
}

impl Patrol {
    fn walk(
        &self,
        route: &Route,
        step: &mut usize,
        state: &mut PatrolState,
        cx: &mut Cx,
    ) -> Status {
        for _ in 0..=route.steps_per_round() {
            if cx.timer_is_pending() {
                return Status::Waiting;
            }
            let (point, is_authored) = route.step(*step);
            let was_walking = std::mem::replace(&mut state.walking, true);
            let status = match cx.command_status().filter(|_| was_walking) {
                Some(status) => status,
                None => cx.start_move(MoveRequest::new(
                    point,
                    if is_authored {
                        NEAR_POINT
                    } else {
                        NEAR_SPLINE_STEP
                    },
                )),
            };
            if status == Status::Waiting {
                return status;
            }
            (*step, state.walking) = ((*step + 1) % route.steps_per_round(), false);
            state.failures_in_a_row = if status == Status::Success {
                0
            } else {
                state.failures_in_a_row + 1
            };
            if state.failures_in_a_row >= route.steps_per_round() {
                return Status::Failure;
            }
            if status == Status::Success && is_authored && was_walking {
                self.arrive(route, point, cx);
            }
        }
        // The whole route lies where the body stands. It may yet be pushed away.
        cx.wake_after(Seconds::new(1.0));
        Status::Waiting
    }

    fn arrive(&self, route: &Route, point: Vec3, cx: &mut Cx) {
        let index = route
            .points()
            .iter()
            .position(|authored| *authored == point);
        cx.host.report(EventKind::RoutePointReached {
            point: index.unwrap_or(0) as u32 + 1,
        });
        if let Some(pause) = cx.get(&self.pause).filter(|pause| !pause.is_zero()) {
            cx.wake_after(pause);
        }
    }
}
