//! Reading and editing lists of points and of actors. An unset list counts as empty.

use crate::Value;
use std::sync::Arc;

/// A list that is this long takes no more.
const MAX_ITEMS: usize = 10_000;

fn edited<T: Clone>(items: &[T], edit: impl FnOnce(&mut Vec<T>)) -> Arc<Vec<T>> {
    let mut items = items.to_vec();
    edit(&mut items);
    items.into()
}

fn points(list: &Value) -> &[foeman_core::Vec3] {
    match list {
        Value::Points(points) => points,
        Value::Route(route) => route.points(),
        _ => &[],
    }
}

/// An actor is listed once at most.
pub fn with(list: &Value, item: &Value) -> Value {
    match *item {
        _ if points(list).len().max(list.actors().len()) >= MAX_ITEMS => list.clone(),
        Value::Point(point) => Value::Points(edited(points(list), |all| all.push(point))),
        Value::Actor(id) if !list.actors().contains(&id) => {
            Value::Actors(edited(list.actors(), |all| all.push(id)))
        }
        _ => list.clone(),
    }
}

pub fn without(list: &Value, item: &Value) -> Value {
    match (list, item) {
        (Value::Points(all), Value::Point(point)) => {
            Value::Points(edited(all, |all| all.retain(|it| it != point)))
        }
        (Value::Actors(all), Value::Actor(id)) => {
            Value::Actors(edited(all, |all| all.retain(|it| it != id)))
        }
        _ => list.clone(),
    }
}

/// An index counts from 0, or from the end if it is negative.
fn place(length: usize, index: &Value) -> Option<usize> {
    let index = isize::try_from(index.to::<i64>()?).ok()?;
    let from = if index < 0 { length } else { 0 };
    from.checked_add_signed(index)
        .filter(|&place| place < length)
}

pub fn item(list: &Value, index: &Value) -> Option<Value> {
    Some(match (list, points(list)) {
        (Value::Actors(all), _) => all[place(all.len(), index)?].into(),
        (_, all) => all[place(all.len(), index)?].into(),
    })
}

/// `None` if the list has no such place, or the item is unset.
pub fn replaced(list: &Value, index: &Value, item: &Value) -> Option<Value> {
    Some(match (list, item) {
        (Value::Points(all), &Value::Point(point)) => {
            let place = place(all.len(), index)?;
            Value::Points(edited(all, |all| all[place] = point))
        }
        (Value::Actors(all), &Value::Actor(id)) => {
            let place = place(all.len(), index)?;
            Value::Actors(edited(all, |all| all[place] = id))
        }
        _ => return None,
    })
}
