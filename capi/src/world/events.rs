//! What has happened.

use super::{FoemanWorld, drain};
use crate::prelude::*;

/// Something that happened. Its name and fields are those of the event log, such as "key_changed"
/// with "key" and "value".
#[repr(C)]
pub struct FoemanEvent {
    pub name: *const c_char,
    pub time: f64,
    /// Whom it is about, or FOEMAN_NOBODY.
    pub agent: FoemanActorId,
    pub fields: *const FoemanField,
    pub field_count: usize,
}

/// Takes what has happened, oldest first. A game that has no use for events need not call it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_drain_events(
    world: *mut FoemanWorld,
    events: *mut *const *const FoemanEvent,
    count: *mut usize,
) -> FoemanStatus {
    drain(world, |world, drained| {
        let (events, count) = (Out::new(events, "events")?, Out::new(count, "count")?);
        let (store, mut fields) = (drained.events.cleared(), Vec::new());
        let all = world.drain_events().map(|event| {
            event.kind().for_each_field(|name, field| {
                fields.push(FoemanField {
                    name: store.text(name),
                    value: FoemanValue::of_field(field, Frame::default(), store),
                });
            });
            FoemanEvent {
                name: store.text(event.name()),
                time: event.time().as_f64(),
                agent: actor_bits(event.agent()),
                field_count: fields.len(),
                fields: store.array(fields.drain(..)),
            }
        });
        count.set(all.len())?;
        events.set(store.records(all))
    })
}

/// Finds a field of an event by its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_event_field(
    event: *const FoemanEvent,
    name: *const c_char,
    value: *mut FoemanValue,
) -> FoemanStatus {
    guard(|| {
        let (event, name, out) = (
            required(event, "event")?,
            text(name, "name")?,
            Out::new(value, "value")?,
        );
        for field in array(event.fields, event.field_count, "event.fields")? {
            if text(field.name, "field.name")? == name {
                return out.set(field.value);
            }
        }
        Err(Fault(
            FoemanStatus::UnknownName,
            format!(
                "`{}` has no field `{name}`",
                text(event.name, "event.name")?
            ),
        ))
    })
}
