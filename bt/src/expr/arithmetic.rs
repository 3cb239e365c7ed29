//! What the operators do, to types and to values.

use super::lists;
use crate::{Type, Value};
use foeman_store::stored_enum;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    /// What `+`, `-` and `[…]` do to a list.
    Append,
    Remove,
    Index,
}

stored_enum!(Arithmetic as Arithmetic {
    Add, Subtract, Multiply, Divide, Remainder, Append, Remove, Index,
});

impl Comparison {
    pub fn allows(self, left: &Type, right: &Type) -> bool {
        match (self, left, right) {
            (Self::Equal | Self::Unequal, Type::Enum(left), Type::Enum(right)) => left
                .values()
                .iter()
                .any(|value| right.values().contains(value)),
            (Self::Equal | Self::Unequal, ..) => left.accepts(right) || right.accepts(left),
            _ => Type::Float.accepts(left) && Type::Float.accepts(right),
        }
    }

    /// False whenever either side is unset.
    #[inline]
    pub fn holds(self, left: &Value, right: &Value) -> bool {
        let order = match (left, right) {
            (Value::Unset, _) | (_, Value::Unset) => return false,
            (Value::Int(left), Value::Int(right)) => Some(left.cmp(right)),
            _ => match (left.number(), right.number(), left.word(), right.word()) {
                (Some(left), Some(right), ..) => left.partial_cmp(&right),
                (.., Some(left), Some(right)) => return self.holds_unordered(left == right),
                _ => return self.holds_unordered(left == right),
            },
        };
        order.is_some_and(match self {
            Self::Equal => Ordering::is_eq,
            Self::Unequal => Ordering::is_ne,
            Self::Less => Ordering::is_lt,
            Self::AtMost => Ordering::is_le,
            Self::Greater => Ordering::is_gt,
            Self::AtLeast => Ordering::is_ge,
        })
    }

    #[inline]
    fn holds_unordered(self, equal: bool) -> bool {
        self == if equal { Self::Equal } else { Self::Unequal }
    }
}

impl Arithmetic {
    /// What the operator means with this type on its left.
    pub fn after(self, left: &Type) -> Self {
        match (left, self) {
            (Type::Points | Type::Actors, Self::Add) => Self::Append,
            (Type::Points | Type::Actors, Self::Subtract) => Self::Remove,
            _ => self,
        }
    }

    pub fn result_type(self, left: &Type, right: &Type) -> Option<Type> {
        use Type::{Any, Float, Int, Point};
        Some(match (left, self, right) {
            (Type::Points, Self::Append | Self::Remove, Point | Any)
            | (Type::Actors, Self::Append | Self::Remove, Type::Actor | Any) => left.clone(),
            (Type::Points | Type::Route, Self::Index, Int) => Point,
            (Type::Actors, Self::Index, Int) => Type::Actor,
            (_, Self::Append | Self::Remove | Self::Index, _) => return None,
            (Any, _, Int | Float | Point | Any) | (Int | Float | Point, _, Any) => Any,
            (Int, _, Int) if self != Self::Divide => Int,
            (Int | Float, _, Int | Float) => Float,
            (Point, Self::Add | Self::Subtract, Point)
            | (Point, Self::Multiply | Self::Divide, Int | Float)
            | (Int | Float, Self::Multiply, Point) => Point,
            _ => return None,
        })
    }

    /// Unset if either side is, or if the result is not finite. Whole numbers saturate.
    pub fn apply(self, left: &Value, right: &Value) -> Value {
        let float = |value: &Value| value.to::<f32>();
        let point = match (left, self, right) {
            (_, Self::Append, _) => return lists::with(left, right),
            (_, Self::Remove, _) => return lists::without(left, right),
            (_, Self::Index, _) => return lists::item(left, right).into(),
            (&Value::Int(left), _, &Value::Int(right)) if self != Self::Divide => {
                return match self {
                    Self::Add => left.saturating_add(right).into(),
                    Self::Subtract => left.saturating_sub(right).into(),
                    Self::Multiply => left.saturating_mul(right).into(),
                    _ => left.checked_rem(right).into(),
                };
            }
            (Value::Point(left), Self::Add, Value::Point(right)) => Some(left + right),
            (Value::Point(left), Self::Subtract, Value::Point(right)) => Some(left - right),
            (Value::Point(point), Self::Multiply, by)
            | (by, Self::Multiply, Value::Point(point)) => float(by).map(|by| point * by),
            (Value::Point(point), Self::Divide, by) => float(by).map(|by| point / by),
            _ => {
                let number = float(left)
                    .zip(float(right))
                    .map(|(left, right)| match self {
                        Self::Add => left + right,
                        Self::Subtract => left - right,
                        Self::Multiply => left * right,
                        Self::Divide => left / right,
                        _ => left % right,
                    });
                return number.filter(|number| number.is_finite()).into();
            }
        };
        point.filter(|point| point.is_finite()).into()
    }
}
