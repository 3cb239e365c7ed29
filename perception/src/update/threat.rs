use super::Update;
use crate::standard::THREAT;
use foeman_core::{ActorId, Seconds};

impl Update<'_> {
    /// Drops the rows and the taunt that are over, and decays the rest.
    pub(super) fn age_threat(&mut self) {
        let Some(threat) = &mut self.state.threat else {
            return;
        };
        let attitude = |id| Some(self.me.actor.attitude(self.me.world.actors.living(id)?));
        match &self.senses.threat {
            Some(def) => {
                let rows = &mut threat.rows;
                rows.retain(|row| attitude(row.source).is_some_and(|it| def.from.has(it)));
                if let Some(half_life) = def.half_life {
                    threat.decay(self.now.since(self.state.updated), half_life.get());
                }
            }
            None => threat.rows.clear(),
        }
        if let Some((taunter, end)) = threat.taunt {
            let heeded = self.senses.named(THREAT).zip(attitude(taunter));
            if self.now >= end || !heeded.is_some_and(|(sense, it)| sense.detects.has(it)) {
                threat.set_taunt(None, &mut self.output.events);
            }
        }
    }

    pub(super) fn add_threat(&mut self, source: ActorId, amount: f32) -> Option<()> {
        let def = self.senses.threat.as_ref()?;
        let attitude = self.me.actor.attitude(self.me.world.actors.living(source)?);
        (source != self.me.id && def.from.has(attitude) && amount.is_finite()).then(|| {
            self.state
                .threat
                .get_or_insert_default()
                .add(source, amount)
        })
    }

    pub(super) fn taunt(&mut self, source: ActorId, duration: Seconds) -> Option<()> {
        self.me.world.actors.living(source)?;
        self.signal(THREAT, Some(source), |_| {})?;
        if !duration.is_zero() {
            let taunt = Some((source, self.now.deadline(duration)));
            let threat = self.state.threat.get_or_insert_default();
            threat.set_taunt(taunt, &mut self.output.events);
        }
        Some(())
    }

    pub(super) fn choose_threat_target(&mut self) {
        let Some(threat) = &mut self.state.threat else {
            return;
        };
        let (def, me) = (self.senses.threat.as_ref(), &self.me);
        let leader = threat.leader(|rival| {
            let rival = me.world.actors.get(rival).unwrap_or(me.actor);
            def.map_or(1.0, |def| {
                def.margin_at(|| rival.position().distance(me.actor.position()))
            })
        });
        if threat.set_target(leader, &mut self.output.events)
            && let Some(leader) = leader
        {
            let score = threat.score(leader);
            self.signal(THREAT, Some(leader), |signal| signal.magnitude = score);
        } else if threat.is_empty() {
            self.state.threat = None;
        }
    }
}
