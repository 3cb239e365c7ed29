//! What abilities do to others: telegraphs, blows, parries, healing and taunts.

use super::Arena;
use super::ability::RunningAbility;
use crate::scene::AbilityDef;
use foeman::base::math::flat_direction;
use foeman::{ActorId, Answer, Attitude, Damage, Name, Noise, Seconds, Stimulus, Tag, Vital};

impl Arena {
    pub(super) fn telegraph(
        &mut self,
        who: usize,
        ability: &Name,
        def: &AbilityDef,
        target: Option<ActorId>,
    ) {
        for victim in self.victims(who, def, target, Self::can_close_on) {
            let (attacker, threatened) = (&self.bodies[who], &self.bodies[victim]);
            let mut stimulus = Stimulus::new(Tag::ATTACK_TELEGRAPHED)
                .with_source(attacker.id)
                .with_origin(attacker.position())
                .with_magnitude(1.0)
                .with_time_to_impact(def.wind_up);
            stimulus.direction = flat_direction(threatened.position(), attacker.position());
            stimulus.context_tags = def.tags.to_vec();
            let record = self
                .record("telegraphed", who)
                .with("ability", ability)
                .with("target", threatened.name());
            let record = record
                .with("angle", &threatened.angle_to(attacker))
                .with("unblockable", &def.is_unblockable());
            let agent = (!threatened.spec.is_player()).then_some(threatened.id);
            self.log.push(record);
            if let Some(agent) = agent {
                let sent = self.stimulate(agent, stimulus);
                self.report(|_| sent);
            }
        }
    }

    pub(super) fn take_effect(
        &mut self,
        who: usize,
        ability: &Name,
        def: &AbilityDef,
        play: &RunningAbility,
    ) {
        let target = play.target;
        for (vital, amount) in def.restores.iter() {
            self.change_vital(who, vital, amount.get());
        }
        let (id, position) = (self.bodies[who].id, self.bodies[who].position());
        for tag in def.grants.iter() {
            if self
                .world
                .actor(id)
                .is_ok_and(|actor| actor.tags().count(tag) == 0)
            {
                self.report(|world| world.add_tag(id, tag));
            }
        }
        if let Some(loudness) = def.noise {
            self.make_noise(
                Noise::at(position)
                    .with_source(id)
                    .with_loudness(loudness.get()),
            );
        }
        if let Some(duration) = def.taunt {
            self.taunt(who, ability, def, duration);
        }
        if def.heal.get() > 0.0 {
            let patient = target.and_then(|id| self.index_of(id)).unwrap_or(who);
            self.heal(who, ability, patient, def.heal.get());
        }
        if def.projectile.is_some() {
            self.launch(who, play.index, target, play.point);
        } else if def.damage.get() > 0.0 {
            let mut victims = self.victims(who, def, target, Self::can_reach);
            if victims.is_empty() {
                // One whose dodge has taken it out of reach has dodged, and was not merely missed.
                let aimed_at = target.and_then(|id| self.index_of(id));
                victims.extend(aimed_at.filter(|other| self.is_dodging(*other)));
            }
            if victims.is_empty() {
                self.record_miss(who, ability, target);
            }
            for victim in victims {
                self.strike(who, ability, def, victim);
            }
        }
    }

    pub(super) fn record_miss(&mut self, who: usize, ability: &Name, target: Option<ActorId>) {
        let aimed_at = target.and_then(|id| self.name_of(id));
        self.log.push(
            self.record("missed", who)
                .with("ability", ability)
                .with("target", &aimed_at),
        );
    }

    pub(super) fn can_reach(&self, who: usize, def: &AbilityDef, other: usize) -> bool {
        let (me, other) = (&self.bodies[who], &self.bodies[other]);
        me.gap_to(other) <= def.reach.get()
            && match def.projectile {
                None => self.is_clear(me.chest(), other.chest()),
                Some(_) => def.blast().is_some() || self.aim_point(me, other).is_some(),
            }
    }

    /// Whether a blow will reach, if the body first lunges as the ability has it.
    pub(super) fn can_close_on(&self, who: usize, def: &AbilityDef, other: usize) -> bool {
        let (me, them) = (&self.bodies[who], &self.bodies[other]);
        self.can_reach(who, def, other)
            || (def.lunge.get() > 0.0
                && me.gap_to(them) <= def.reach.get() + def.lunge.get()
                && self.is_clear(me.chest(), them.chest()))
    }

    fn victims(
        &self,
        who: usize,
        def: &AbilityDef,
        target: Option<ActorId>,
        reaches: fn(&Self, usize, &AbilityDef, usize) -> bool,
    ) -> Vec<usize> {
        let candidates = if def.area {
            self.others_in_reach(who, def)
        } else {
            Vec::from_iter(target.and_then(|id| self.index_of(id)))
        };
        let me = &self.bodies[who];
        let is_hit = |other: &usize| {
            let victim = &self.bodies[*other];
            victim.active
                && def.hurts.allows(self.team_of(who), self.team_of(*other))
                && me.angle_to(victim) <= def.half_angle.get()
                && reaches(self, who, def, *other)
        };
        candidates.into_iter().filter(is_hit).collect()
    }

    fn others_in_reach(&self, who: usize, def: &AbilityDef) -> Vec<usize> {
        let me = &self.bodies[who];
        let in_reach = |other: &usize| {
            *other != who
                && self.bodies[*other].active
                && me.gap_to(&self.bodies[*other]) <= def.reach.get()
        };
        (0..self.bodies.len()).filter(in_reach).collect()
    }

    fn is_dodging(&self, who: usize) -> bool {
        let simulated = &self.bodies[who];
        let mut playing = simulated
            .running
            .iter()
            .map(|play| &simulated.spec.body.abilities[play.index].1);
        playing.any(|ability| ability.dodge.is_some())
    }

    pub(super) fn strike(&mut self, who: usize, ability: &Name, def: &AbilityDef, victim: usize) {
        let (attacker, defender) = (&self.bodies[who], &self.bodies[victim]);
        let body = defender.spec.body.clone();
        let mut defences = defender
            .running
            .iter()
            .map(|play| &body.abilities[play.index].1);
        let angle = defender.angle_to(attacker);
        let answered = |event| {
            self.record(event, victim)
                .with("ability", ability)
                .with("attacker", attacker.name())
        };
        if self.is_dodging(victim) {
            return self.log.push(answered("dodged"));
        }
        let stops_it = |defence: &&AbilityDef| {
            defence.parry
                && angle <= defence.half_angle.get()
                && !def.is_unblockable()
                && def.blast().is_none()
        };
        if let Some(parry) = defences.find(stops_it) {
            self.log.push(answered("parried").with("angle", &angle));
            if def.projectile.is_none() {
                self.end_abilities(who, &Answer::Failed, |_| true);
                self.stagger(who, parry.stagger);
            }
            return;
        }
        let mut damage = Damage::new(def.damage.get());
        damage.source = self.world.actor(attacker.id).ok().map(|_| attacker.id);
        if self.hurt(
            victim,
            def.tags.iter().fold(damage, Damage::with_tag),
            Some(ability),
        ) {
            self.stagger(victim, def.stagger);
        }
    }

    /// Says whether the victim felt it.
    pub(super) fn hurt(&mut self, victim: usize, damage: Damage, ability: Option<&Name>) -> bool {
        let id = self.bodies[victim].id;
        let is_open = self
            .world
            .actor(id)
            .is_ok_and(|actor| !actor.tags().has(&self.names.invulnerable));
        if !is_open || !self.bodies[victim].active {
            return false;
        }
        let health = self.change_vital(victim, &self.names.health.clone(), -damage.amount);
        let source = damage.source.and_then(|id| self.name_of(id));
        let record = crate::Record::new(self.world.now(), "hit", source.as_ref())
            .with("ability", &ability.cloned());
        self.log.push(
            record
                .with("target", self.bodies[victim].name())
                .with("damage", &damage.amount)
                .with("health", &health),
        );
        if health <= 0.0 {
            self.kill(victim);
        } else {
            self.report(|world| world.damage(id, damage));
        }
        true
    }

    pub(super) fn kill(&mut self, who: usize) {
        let simulated = &mut self.bodies[who];
        simulated.active = false;
        simulated.running.clear();
        let id = simulated.id;
        self.report(|world| world.kill(id));
    }

    pub(super) fn stagger(&mut self, who: usize, length: Seconds) {
        let simulated = &mut self.bodies[who];
        if length.is_zero() || !simulated.active {
            return;
        }
        simulated.staggered_until = self.world.now().deadline(length);
        simulated.running.clear();
        if !simulated.spec.is_player() {
            let id = simulated.id;
            self.report(|world| world.stagger(id, length));
        }
    }

    /// Gives what is left.
    pub(super) fn change_vital(&mut self, who: usize, name: &Name, change: f32) -> f32 {
        let id = self.bodies[who].id;
        let Some(old) = self
            .world
            .actor(id)
            .ok()
            .and_then(|actor| actor.vital(name))
        else {
            return 0.0;
        };
        let current = (old.current + change).clamp(0.0, old.max);
        if current != old.current {
            self.report(|world| world.set_vital(id, name, Vital { current, ..old }));
        }
        current
    }

    fn heal(&mut self, who: usize, ability: &Name, patient: usize, amount: f32) {
        if !self.bodies[patient].active {
            return;
        }
        let health = self.change_vital(patient, &self.names.health.clone(), amount);
        let record = self
            .record("healed", who)
            .with("ability", ability)
            .with("target", self.bodies[patient].name());
        self.log
            .push(record.with("amount", &amount).with("health", &health));
        let healer = self.bodies[who].id;
        for agent in self.hostile_agents(who, 0..self.bodies.len()) {
            if self
                .world
                .mind(agent)
                .is_ok_and(|mind| mind.perception().known(healer).is_some())
            {
                self.report(|world| world.add_threat(agent, healer, amount));
            }
        }
    }

    fn taunt(&mut self, who: usize, ability: &Name, def: &AbilityDef, duration: Seconds) {
        self.log
            .push(self.record("taunted", who).with("ability", ability));
        let taunter = self.bodies[who].id;
        for agent in self.hostile_agents(who, self.others_in_reach(who, def)) {
            self.report(|world| world.taunt(agent, taunter, duration));
        }
    }

    fn hostile_agents(&self, who: usize, among: impl IntoIterator<Item = usize>) -> Vec<ActorId> {
        let is_hostile =
            |other: &usize| self.team_of(who).attitude(self.team_of(*other)) == Attitude::Hostile;
        let hostiles = among
            .into_iter()
            .filter(is_hostile)
            .map(|other| &self.bodies[other]);
        hostiles
            .filter(|other| other.active && !other.spec.is_player())
            .map(|other| other.id)
            .collect()
    }

    pub(super) fn make_noise(&mut self, noise: Noise) {
        let source = noise.source.and_then(|id| self.name_of(id));
        let record = crate::Record::new(self.world.now(), "noise_made", source.as_ref());
        self.log.push(
            record
                .with("position", &noise.position)
                .with("loudness", &noise.loudness),
        );
        self.report_noise(noise);
    }
}
