use crate::standard::{SIGHT, TEAM};
use crate::{AwarenessLevel, PerceptionEvent, Senses};
use foeman_core::{ActorId, Attitude, GameTime, Name, Seconds, Vec3};
use foeman_store::{stored_enum, stored_struct};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Contact {
    /// A scan found the source, and none has missed it since.
    Ongoing,
    /// A one-off stimulus, to be reported lost when it is dropped.
    Once,
    /// Already reported lost.
    Lost,
}

stored_enum!(Contact as Contact { Ongoing, Once, Lost });

/// What one sense remembers of one source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trace {
    /// Which sense.
    pub sense: Name,
    /// Where it last had the source.
    pub position: Vec3,
    /// How the source moved then. Zero for a noise.
    pub velocity: Vec3,
    /// When that was.
    pub time: GameTime,
    /// How strong the stimulus was, from 0 to 1.
    pub strength: f32,
    pub(crate) contact: Contact,
}

stored_struct!(Trace as Trace { sense, position, velocity, time, strength, contact });

impl Trace {
    /// Whether a scanning sense, such as sight, has the source right now.
    pub fn is_ongoing(&self) -> bool {
        self.contact == Contact::Ongoing
    }
}

/// Whether allies have been told of a source.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Call {
    NotMade,
    Due(GameTime),
    Made,
}

stored_enum!(Call as CallState { NotMade, Due(time), Made });

/// What an agent knows of one source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Known {
    pub(crate) source: ActorId,
    pub(crate) attitude: Attitude,
    pub(crate) level: AwarenessLevel,
    pub(crate) awareness: f32,
    pub(crate) relevance: f32,
    /// The freshest of what the senses gave. It outlives the trace that it came from.
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) time: GameTime,
    /// When anyone last sensed it at first hand, as far as this agent has been told.
    pub(crate) witnessed: GameTime,
    pub(crate) call: Call,
    pub(crate) traces: SmallVec<[Trace; 2]>,
}

stored_struct!(Known as Known {
    source, attitude, level, awareness, relevance, position, velocity, time, witnessed, call,
    traces,
});

impl Known {
    pub(crate) fn new(source: ActorId, attitude: Attitude) -> Self {
        Self {
            source,
            attitude,
            level: AwarenessLevel::Unaware,
            awareness: 0.0,
            relevance: 0.0,
            position: Vec3::ZERO,
            velocity: Vec3::ZERO,
            time: GameTime::ZERO,
            witnessed: GameTime::ZERO,
            call: Call::NotMade,
            traces: SmallVec::new(),
        }
    }

    /// Who it is.
    pub fn source(&self) -> ActorId {
        self.source
    }

    /// How the agent regards it.
    pub fn attitude(&self) -> Attitude {
        self.attitude
    }

    /// From 0 to 1.
    pub fn awareness(&self) -> f32 {
        self.awareness
    }

    /// Awareness, graded by the archetype's thresholds.
    pub fn level(&self) -> AwarenessLevel {
        self.level
    }

    /// The sum over senses of weight times strength, each fading to 0 over that sense's memory.
    pub fn relevance(&self) -> f32 {
        self.relevance
    }

    /// What each sense remembers.
    pub fn traces(&self) -> &[Trace] {
        &self.traces
    }

    /// What the sense of this name remembers.
    pub fn trace(&self, sense: &Name) -> Option<&Trace> {
        self.traces.iter().find(|trace| trace.sense == *sense)
    }

    /// Whether it is in sight.
    pub fn in_sight(&self) -> bool {
        let mut traces = self.traces.iter();
        traces.any(|trace| trace.is_ongoing() && trace.sense == SIGHT)
    }

    /// Whether sight, or another scanning sense, has it right now.
    pub fn is_sensed_now(&self) -> bool {
        self.traces.iter().any(Trace::is_ongoing)
    }

    /// When any sense last had it.
    pub fn last_sensed(&self) -> GameTime {
        self.time
    }

    /// How long no sense has had it: zero while it is in sight.
    pub fn time_since_sensed(&self, now: GameTime) -> Seconds {
        if self.is_sensed_now() {
            Seconds::ZERO
        } else {
            now.since(self.time)
        }
    }

    /// Where it was last sensed. While it is in sight, no noise or call moves this.
    pub fn last_position(&self) -> Vec3 {
        self.position
    }

    /// How it moved then.
    pub fn last_velocity(&self) -> Vec3 {
        self.velocity
    }

    /// Where it would be had it kept going, for at most the archetype's `prediction` time.
    pub fn predicted_position(&self, now: GameTime, senses: &Senses) -> Vec3 {
        self.position + self.velocity * now.since(self.time).min(senses.prediction).as_f32()
    }

    /// Stores a trace, and says whether its sense did not hold the source before.
    pub(crate) fn record(&mut self, mut trace: Trace) -> bool {
        if trace.is_ongoing() || !self.is_sensed_now() {
            (self.position, self.velocity) = (trace.position, trace.velocity);
        }
        self.time = trace.time;
        if trace.sense != TEAM {
            self.witnessed = trace.time;
        }
        let Some(old) = self.traces.iter_mut().find(|old| old.sense == trace.sense) else {
            self.traces.push(trace);
            return true;
        };
        if old.is_ongoing() {
            trace.contact = Contact::Ongoing;
        }
        std::mem::replace(old, trace).contact == Contact::Lost
    }

    /// Reports a trace lost, unless it has been.
    pub(crate) fn lose(&mut self, trace: usize, events: &mut Vec<PerceptionEvent>) {
        let trace = &mut self.traces[trace];
        if std::mem::replace(&mut trace.contact, Contact::Lost) != Contact::Lost {
            events.push(PerceptionEvent::Lost {
                sense: trace.sense.clone(),
                source: self.source,
                attitude: self.attitude,
                position: trace.position,
            });
        }
    }

    pub(crate) fn drop_traces(
        &mut self,
        events: &mut Vec<PerceptionEvent>,
        mut is_over: impl FnMut(&Trace) -> bool,
    ) {
        let mut index = 0;
        while let Some(trace) = self.traces.get(index) {
            if is_over(trace) {
                self.lose(index, events);
                self.traces.remove(index);
            } else {
                index += 1;
            }
        }
    }

    pub(crate) fn set_level(&mut self, new: AwarenessLevel, events: &mut Vec<PerceptionEvent>) {
        let old = std::mem::replace(&mut self.level, new);
        if old != new {
            events.push(PerceptionEvent::AwarenessChanged {
                source: self.source,
                attitude: self.attitude,
                position: self.position,
                old,
                new,
            });
        }
    }

    /// Raises the events of being forgotten. The caller drops it.
    pub(crate) fn close(&mut self, events: &mut Vec<PerceptionEvent>) {
        self.drop_traces(events, |_| true);
        self.set_level(AwarenessLevel::Unaware, events);
        events.push(PerceptionEvent::Forgotten {
            source: self.source,
            attitude: self.attitude,
            position: self.position,
        });
    }
}
