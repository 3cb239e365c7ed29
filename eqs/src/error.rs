use crate::MAX_ITEMS;
use foeman_core::Name;
use foeman_store::stored_enum;
use serde::{Deserialize, Serialize};

/// Why a run gave no answer. That nothing survived is an answer, not an error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// The request gives no members for a context, not even an empty list.
    #[error("the context `{0}` is not set")]
    UnsetContext(Name),
    /// A member has a number that is NaN, infinite or out of range.
    #[error("the context `{0}` has a position or number that is NaN, infinite or out of range")]
    BadMember(Name),
    /// A parameter has neither a value nor a default.
    #[error("the parameter `{0}` is not set and has no default")]
    UnsetParameter(Name),
    /// A parameter's value does not suit a place where it is used.
    #[error("the parameter `{name}` is {value}, but line {line} needs {wanted}")]
    #[non_exhaustive]
    BadParameter {
        /// The parameter.
        name: Name,
        /// Its value.
        value: f32,
        /// The line of the query's file that uses it.
        line: u32,
        /// What would do.
        wanted: String,
    },
    /// The point to check or defend is not usable with this query.
    #[error("the point to check is NaN, out of range or from another query")]
    BadPoint,
    /// The generators would make more than [`MAX_ITEMS`] items.
    #[error("the query would generate {0:.0} items, and the limit is {MAX_ITEMS}")]
    TooManyItems(f64),
    /// A test would measure more than a billion pairs of an item and a member.
    #[error("the test `{0}` would measure more than a billion pairs of items and context members")]
    TooManyPairs(Name),
    /// The environment lacks something that the query needs.
    #[error("the query needs {0}, which the level does not offer")]
    NotOffered(String),
    /// The query reads actors, and [`Request::capture`](crate::Request::capture) was not called
    /// after the last context was set.
    #[error("the query reads actors, but the request has not captured them")]
    NotCaptured,
    /// The request was made for another query, or for this one before it was edited.
    #[error("the request was made for a query that has since changed or gone")]
    QueryChanged,
    /// An explanation would hold more than two million readings, one for each item and test.
    #[error("explaining would take {0} readings of items by tests, and the limit is two million")]
    TooMuchToExplain(u64),
}

stored_enum!(QueryError as QueryError {
    UnsetContext(name), BadMember(name), UnsetParameter(name),
    BadParameter { name, value, line, wanted }, BadPoint, TooManyItems(number), TooManyPairs(name),
    NotOffered(text), NotCaptured, QueryChanged, TooMuchToExplain(number),
});
