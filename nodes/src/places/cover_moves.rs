use super::cover::with_finder;
use crate::EventKind;
use crate::prelude::*;
use crate::services::HeldCover;
use foeman_core::MoveRequest;
use foeman_core::math::flat_distance;

/// In metres. It is less than the clearance of a peek point.
const NEAR_ENOUGH: f32 = 0.2;
/// A move also succeeds on touching a body that stands on its goal, which leaves it farther off than this.
const KEPT_OFF: f32 = 0.5;

/// Walks to the hide point of the cover that a `cover` above it holds. Succeeds there. Fails if there
/// is no such cover, the move fails, or another body is in the way.
#[derive(Deserialize, JsonSchema)]
pub struct HideDef {}

impl TaskDef<Game> for HideDef {
    fn compile(self, _: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        Some(|cx: &mut Cx| walk_to(held(cx).map(|held| held.cover.hide_point()), cx))
    }
}

/// Walks to the nearest peek point of the cover that a `cover` above it holds. Succeeds there. Fails
/// if there is no such point, the move fails, or another body is in the way.
#[derive(Deserialize, JsonSchema)]
pub struct PeekDef {}

impl TaskDef<Game> for PeekDef {
    fn compile(self, _: &mut Compiler<'_, Game>) -> Option<impl Task<Game>> {
        Some(|cx: &mut Cx| {
            let held = held(cx);
            let point = held.and_then(|held| held.cover.peek_points().first().copied());
            let status = walk_to(point, cx);
            if let Some(held) = held.filter(|_| status == Status::Success) {
                let position = cx.host.me().position();
                let clear = with_finder((held.threat, held.stature), cx, |finder, _| {
                    finder.has_eye_contact(position)
                });
                cx.host.report(EventKind::Peeked {
                    position,
                    clear: clear == Some(true),
                });
            }
            status
        })
    }
}

fn held<'a>(cx: &Cx<'_, 'a>) -> Option<&'a HeldCover> {
    cx.host.services().covers.of(cx.host.id())
}

fn walk_to(point: Option<Vec3>, cx: &mut Cx) -> Status {
    let started = cx.command_status();
    let start = || Some(cx.start_move(MoveRequest::new(point?, NEAR_ENOUGH)));
    let is_kept_off = |point, cx: &Cx| flat_distance(cx.host.me().position(), point) > KEPT_OFF;
    match started.or_else(start) {
        Some(Status::Success) if point.is_none_or(|point| is_kept_off(point, cx)) => {
            cx.fail(|_| Note::new("was kept from its point"))
        }
        status => status.unwrap_or_else(|| cx.fail(|_| Note::new("had no cover point to go to"))),
    }
}
