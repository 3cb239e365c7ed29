use crate::World;
use crate::world::Stream;
use crate::world::minds::Minds;
use foeman_bt::Message;
use foeman_combat::{FighterParts, Roster};
use foeman_core::ActorId;
use foeman_nodes::engine::Order;
use foeman_perception::SenseInput;
use std::mem;

/// How many used query requests a shard keeps for its agents.
const SPARE_REQUESTS: usize = 8;

/// Finds the agents that asked for tokens or actions, and notes whom the settling changed.
struct Askers<'a> {
    minds: &'a mut Minds,
    changed: &'a mut Vec<ActorId>,
}

impl Roster for Askers<'_> {
    fn parts(&mut self, agent: ActorId) -> Option<FighterParts<'_>> {
        self.changed.push(agent);
        let (shard, slot) = self.minds.find(agent)?;
        let mind = shard.minds[slot].as_mut()?;
        Some(FighterParts::new(
            &mind.traits.loadout,
            mind.own.fighter.as_mut()?,
            &mut mind.own.body,
            &mut mind.own.rng,
        ))
    }

    fn hold_answered(&mut self, holder: ActorId, key: u64, granted: bool) {
        self.minds
            .change(holder, |mind| mind.tokens_answered(key, granted));
    }
}

impl World {
    pub(super) fn gather_and_settle(&mut self) {
        self.gather_outboxes();
        self.pass_on_what_was_sensed();
        self.settle();
    }

    /// Moves what the shards have collected to the desk, in the order of the agents.
    pub(super) fn gather_outboxes(&mut self) {
        for outbox in self.minds.shards.iter_mut().map(|shard| &mut shard.outbox) {
            self.desk.events.append(&mut outbox.events);
            self.desk.orders.append(&mut outbox.orders);
            self.desk.percepts.append(&mut outbox.percepts);
            self.desk.combat.append(&mut outbox.combat);
        }
    }

    fn pass_on_what_was_sensed(&mut self) {
        let mut calls = Vec::new();
        for made in self.minds.shards.iter_mut().map(|shard| &mut shard.made) {
            calls.append(&mut made.calls);
            made.ray_requests
                .drain(..)
                .for_each(|request| self.books.ray_budget.request(request, self.stage.now));
            self.stats.scans += mem::take(&mut made.scans);
            self.stats.sight_rays += mem::take(&mut made.rays);
            self.stats.thinks += mem::take(&mut made.thinks);
        }
        for call in calls {
            call.listeners(&self.stage.actors, |ally| {
                self.minds.tell(ally, || SenseInput::Call(call))
            });
        }
    }

    /// Carries out all that lies on the desk: releases, then token claims and action starts, then the rest.
    pub(in crate::world) fn settle(&mut self) {
        let (stage, changed) = (&mut self.stage, &mut self.workbench.ids);
        let order = self.books.seed.keyed(Stream::Settling as u64);
        let askers = &mut Askers {
            minds: &mut self.minds,
            changed,
        };
        self.desk.combat.settle(
            stage.now,
            stage.assets.library().sets(),
            &mut stage.actors,
            &mut stage.tokens,
            &order,
            askers,
        );
        self.desk.gather_combat_events(stage.now);
        for id in changed.drain(..) {
            self.minds
                .change(id, |mind| mind.report(stage.now, &mut self.desk));
        }
        self.cue_targeting();

        let mut orders = mem::take(&mut self.desk.orders);
        for (agent, order) in orders.drain(..) {
            self.carry_out(agent, order);
        }
        self.desk.orders = orders;
        self.publish_shared_keys();
    }

    fn carry_out(&mut self, agent: ActorId, order: Order) {
        match order {
            Order::Query {
                run,
                request,
                priority,
            } => {
                let ticket = self
                    .books
                    .scheduler
                    .submit(&request, priority, agent.to_bits());
                if let Some((shard, slot)) = self.minds.find(agent) {
                    shard.minds[slot]
                        .iter_mut()
                        .for_each(|mind| mind.query_submitted(run, ticket));
                    let spare = &mut shard.outbox.spare_requests;
                    spare.extend((spare.len() < SPARE_REQUESTS).then_some(request));
                }
            }
            Order::CancelQuery(ticket) => drop(self.books.scheduler.cancel(ticket)),
            Order::ReleasePoint => drop(self.stage.claims.release(agent)),
            Order::Send(message) => self.send_from(agent, &message),
            Order::Noise(noise) => self.spread_noise(&noise),
            Order::ShareKeys => self.collect_shared_keys(agent),
            // The nodes have checked what they could. An agent that has lost its target since then is left as it is.
            Order::Reselect => drop(self.with_assigner(|assigner| assigner.reselect(agent))),
            Order::ForceRole { role, lock } => {
                drop(self.with_assigner(|assigner| assigner.force_role(agent, role.as_ref(), lock)))
            }
            Order::UnlockRole => drop(self.with_assigner(|assigner| assigner.unlock_role(agent))),
            Order::StandDown => self.stage.targeting.remove_agent(agent),
            Order::SetBudget {
                target,
                tag,
                budget,
            } => {
                let tokens = &mut self.stage.tokens;
                match (target, budget) {
                    (Some(target), _) if self.stage.actors.get(target).is_none() => {}
                    (Some(target), Some(budget)) => tokens.set_override(target, &tag, budget),
                    (Some(target), None) => tokens.clear_override(target, &tag),
                    (None, budget) => budget
                        .into_iter()
                        .for_each(|budget| tokens.set_budget(&tag, budget)),
                }
            }
        }
    }

    fn send_from(&mut self, sender: ActorId, message: &Message) {
        let group = self.minds.get(sender).and_then(|mind| mind.group());
        let only = [message.to.unwrap_or(sender)];
        let receivers = group
            .filter(|_| message.to.is_none())
            .map_or(&only[..], |group| self.books.groups.members(group));
        for receiver in receivers {
            self.minds.change(*receiver, |mind| {
                mind.tree.as_mut().map(|tree| tree.deliver(message.clone()))
            });
        }
    }
}

impl Minds {
    /// Queues a report for an agent's senses, if it is an active agent that has any.
    pub(in crate::world) fn tell(&mut self, id: ActorId, input: impl FnOnce() -> SenseInput) {
        let Some((shard, slot)) = self.find(id) else {
            return;
        };
        let listens = |mind: &&mut crate::Mind| {
            mind.status() == crate::AgentStatus::Active && mind.senses().is_some()
        };
        if let Some(mind) = shard.minds[slot].as_mut().filter(listens) {
            mind.own.receive(input());
            shard.sense_due[slot] = mind.sense_due();
        }
    }
}
