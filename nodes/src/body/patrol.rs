use crate::EventKind;
use crate::places::{Errand, Visit};
use crate::prelude::*;
use foeman_bt::Memory;
use foeman_core::{MoveRequest, Route, Stop};
use foeman_store::{serde_by_form, stored_enum, stored_struct};

/// How near a patrol must come to a point of its route, in metres.
const NEAR_POINT: f32 = 0.3;
/// The steps of a spline are passed at a distance, so that the body never slows for one.
const NEAR_SPLINE_STEP: f32 = 0.8;
/// How far from a stop its object may be, in metres.
const NEAR_STOP: f32 = 5.0;
/// In degrees.
const LOOK_TOLERANCE: f32 = 5.0;

/// Walks a route for ever, and does what its stops say. After an interruption it rejoins it where it left off. It skips a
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
    stage: PatrolStage,
    failures_in_a_row: usize,
}

#[derive(Clone, Copy, Default)]
enum PatrolStage {
    #[default]
    Pausing,
    Walking,
    Stopped(StopState),
}

#[derive(Clone, Copy)]
struct StopState {
    point: u32,
    stage: StopStage,
}

#[derive(Clone, Copy)]
enum StopStage {
    Using(Visit),
    Turning,
}

stored_struct!(StopState as StopState { point, stage });
stored_enum!(StopStage as StopStage { Using(visit), Turning });
stored_enum!(PatrolStage as PatrolStage { Pausing, Walking, Stopped(stop) });
stored_struct!(PatrolState as PatrolState { stage, failures_in_a_row });
serde_by_form!(PatrolState);

impl Task<Game> for Patrol {
    type State = PatrolState;

    fn start(&self, state: &mut PatrolState, cx: &mut Cx) -> Status {
        cx.watch_input(&self.route);
        let Some(route) = cx.get(&self.route) else {
            return cx.fail(|cx| {
                Note::new("had no route").with_keys(self.route.keys(), cx.blackboard())
            });
        };
        let mut place = cx.recall(&self.place);
        if place.route.as_ref() != Some(&route) {
            (place.route, place.step, *state) = (Some(route.clone()), 0, PatrolState::default());
            let run = cx.run_id();
            cx.host.drop_service::<crate::services::Seats>(run);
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
        for _ in 0..=route.steps_per_round() + 1 {
            if let PatrolStage::Stopped(stop) = &mut state.stage {
                let status = self.stop_at(route, stop, cx);
                if status.outcome().is_none() {
                    return status;
                }
                state.stage = PatrolStage::Pausing;
            }
            if cx.timer_is_pending() {
                return Status::Waiting;
            }
            let (point, is_authored) = route.step(*step);
            let was_walking = matches!(state.stage, PatrolStage::Walking);
            state.stage = PatrolStage::Walking;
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
            let index = route.point_of_step(*step) as u32;
            (*step, state.stage) = ((*step + 1) % route.steps_per_round(), PatrolStage::Pausing);
            state.failures_in_a_row = if status == Status::Success {
                0
            } else {
                state.failures_in_a_row + 1
            };
            if state.failures_in_a_row >= route.steps_per_round() {
                return cx.fail(|_| Note::new("could reach no point of its route"));
            }
            let has_stop = route.stops().iter().any(|stop| stop.point == index);
            if status == Status::Success && is_authored && (was_walking || has_stop) {
                cx.host
                    .report(EventKind::RoutePointReached { point: index + 1 });
                let stage = StopStage::Using(Visit::default());
                state.stage = PatrolStage::Stopped(StopState {
                    point: index,
                    stage,
                });
            }
        }
        // The whole route lies where the body stands. It may yet be pushed away.
        cx.wake_after(Seconds::new(1.0));
        Status::Waiting
    }

    /// An object that cannot be used is passed over. It ends by starting the timer for the wait.
    fn stop_at(&self, route: &Route, state: &mut StopState, cx: &mut Cx) -> Status {
        let plain = Stop::default();
        let stop = route
            .stops()
            .iter()
            .find(|stop| stop.point == state.point)
            .unwrap_or(&plain);
        let status = match &mut state.stage {
            StopStage::Using(visit) => {
                let errand = stop.object.clone().map(|object| Errand {
                    object,
                    thing: None,
                    within: NEAR_STOP,
                });
                let status = errand.map_or(Status::Success, |errand| visit.resume(&errand, cx));
                if status.outcome().is_none() {
                    return status;
                }
                state.stage = StopStage::Turning;
                let far_off =
                    |look: Vec3| cx.host.me().position() + 100.0 * look.normalize_or_zero();
                let toward = stop.look.map(far_off);
                toward.map_or(Status::Success, |toward| {
                    cx.start_turn(toward.into(), LOOK_TOLERANCE)
                })
            }
            StopStage::Turning => cx.command_status().unwrap_or(Status::Success),
        };
        let wait = stop
            .wait
            .or(cx.get(&self.pause))
            .filter(|wait| !wait.is_zero());
        if let Some(wait) = wait.filter(|_| status.outcome().is_some()) {
            cx.wake_after(wait);
        }
        status
    }
}
