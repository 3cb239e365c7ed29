use crate::{Environment, Member, Query, QueryError, Request};
use foeman_core::math::is_sane;

/// Finds every fault of a request that can be known before any work is done.
pub(super) fn validate(
    query: &Query,
    request: &Request,
    environment: &Environment,
) -> Result<(), QueryError> {
    let settings = &request.settings;
    if settings.fingerprint != query.fingerprint
        || request.parameters.len() != query.parameters.len()
    {
        return Err(QueryError::QueryChanged);
    }
    if let Some(need) = query
        .needs
        .iter()
        .find(|need| !environment.offers(need.capability))
    {
        return Err(QueryError::NotOffered(need.capability.to_string()));
    }
    let mut parameters = query.parameters.iter().zip(&request.parameters);
    if let Some((slot, _)) = parameters.find(|(_, value)| value.is_none()) {
        return Err(QueryError::UnsetParameter(slot.name.get().clone()));
    }
    for constraint in &query.constraints {
        constraint.check(query, request)?;
    }
    for slot in query.contexts.iter().filter(|slot| slot.is_used) {
        let name = || slot.name.get().clone();
        match request.members(slot.id) {
            Some(members) if members.iter().all(Member::is_sane) => {}
            Some(_) => return Err(QueryError::BadMember(name())),
            None if slot.may_be_unset => {}
            None if slot.gather.is_some() && !settings.is_captured => {
                return Err(QueryError::NotCaptured);
            }
            None => return Err(QueryError::UnsetContext(name())),
        }
    }
    if !query.facts.is_empty() && !settings.is_captured {
        return Err(QueryError::NotCaptured);
    }
    let is_usable = settings.incumbent.is_none_or(|incumbent| {
        is_sane(incumbent.item.position)
            && incumbent.item.facing.is_none_or(is_sane)
            && !incumbent.margin.is_some_and(f32::is_nan)
            && (incumbent.item.option as usize) < query.plans.len()
    });
    is_usable.then_some(()).ok_or(QueryError::BadPoint)
}
