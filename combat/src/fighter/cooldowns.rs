use super::Fighter;
use crate::sets::{CooldownDef, Entry};
use crate::{CombatEvent, SetKind};
use foeman_core::{GameTime, Name, Seconds};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Slot {
    pub id: Name,
    pub until: GameTime,
    /// Zero once its end has been announced.
    pub length: Seconds,
}

stored_struct!(Slot as Cooldown { id, until, length });

/// The cooldowns of one agent's actions, or of its reactions.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Cooldowns {
    /// One for each id that the agent has ever had, so that none gets its initial wait twice.
    slots: Vec<Slot>,
    /// The earliest end among the active slots.
    next_end: Option<GameTime>,
    /// What ran last, and how many times in a row.
    streak: Option<(Name, u32)>,
}

stored_struct!(Cooldowns as Cooldowns { slots, next_end, streak });

impl Cooldowns {
    pub fn active(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| !slot.length.is_zero())
    }

    #[inline]
    pub fn next_end(&self) -> GameTime {
        self.next_end.unwrap_or(GameTime::NEVER)
    }

    pub fn is_running(&self, id: &Name, now: GameTime) -> bool {
        self.next_end.is_some() && self.active().any(|slot| now < slot.until && slot.id == *id)
    }

    pub fn is_overused(&self, entry: &Entry) -> bool {
        let limited = entry.cooldown.max_consecutive.zip(self.streak.as_ref());
        limited.is_some_and(|(most, (last, times))| *last == entry.id && *times >= most.get())
    }

    fn find_next_end(&mut self) {
        self.next_end = self.active().map(|slot| slot.until).min();
    }
}

impl Fighter<'_> {
    /// Starts the initial wait of each entry of the set in force that the agent never had before.
    pub(super) fn start_initial_cooldowns(&mut self, kind: SetKind) {
        let in_force = self.state.track(kind).chain.in_force.as_ref();
        for entry in self.field.library.entries(kind, in_force) {
            let slots = &mut self.state.track_mut(kind).cooldowns.slots;
            if slots.iter().any(|slot| slot.id == entry.id) {
                continue;
            }
            slots.push(Slot {
                id: entry.id.clone(),
                until: GameTime::ZERO,
                length: Seconds::ZERO,
            });
            let CooldownDef {
                initial,
                spawn_chance,
                ..
            } = entry.cooldown;
            if !initial.is_zero() && self.rng.chance(spawn_chance.get()) {
                self.start_cooldown(kind, &entry.id, initial);
            }
        }
    }

    /// Counts a use that the host has accepted.
    pub(super) fn commit_cooldown(&mut self, kind: SetKind, id: &Name, rules: CooldownDef) {
        match &mut self.state.track_mut(kind).cooldowns.streak {
            Some((last, times)) if last == id => *times = times.saturating_add(1),
            streak => *streak = Some((id.clone(), 1)),
        }
        let spread = rules.randomization.get();
        if !rules.duration.is_zero() {
            let length = rules
                .duration
                .scaled(self.rng.range(1.0 - spread, 1.0 + spread));
            self.start_cooldown(kind, id, length);
        }
    }

    fn start_cooldown(&mut self, kind: SetKind, id: &Name, length: Seconds) {
        let cooldowns = &mut self.state.track_mut(kind).cooldowns;
        let slot = cooldowns.slots.iter_mut().find(|slot| slot.id == *id);
        let Some(slot) = slot.filter(|_| !length.is_zero()) else {
            return;
        };
        (slot.until, slot.length) = (self.field.now.deadline(length), length);
        cooldowns.find_next_end();
        self.state.view_changed = true;
        let (agent, id) = (self.id, id.clone());
        self.raise(CombatEvent::CooldownStarted {
            agent,
            kind,
            id,
            length,
        });
    }

    pub(super) fn refund_cooldown(&mut self, kind: SetKind, id: &Name, share: f32) {
        let cooldowns = &mut self.state.track_mut(kind).cooldowns;
        let slot = cooldowns.slots.iter_mut().find(|slot| slot.id == *id);
        if let Some(slot) = slot.filter(|_| share > 0.0) {
            slot.until = GameTime::ZERO + (slot.until.elapsed() - slot.length.scaled(share));
            cooldowns.find_next_end();
            self.end_cooldowns(kind, self.field.now);
        }
    }

    /// Announces the end of the cooldowns that are over by `time`.
    pub(super) fn end_cooldowns(&mut self, kind: SetKind, time: GameTime) {
        let cooldowns = &mut self.state.track_mut(kind).cooldowns;
        if cooldowns.next_end.is_none_or(|end| time < end) {
            return;
        }
        for slot in &mut cooldowns.slots {
            if !slot.length.is_zero() && time >= slot.until {
                slot.length = Seconds::ZERO;
                let (agent, id) = (self.id, slot.id.clone());
                self.outbox
                    .events
                    .push(CombatEvent::CooldownEnded { agent, kind, id });
            }
        }
        cooldowns.find_next_end();
        self.state.view_changed = true;
    }
}
