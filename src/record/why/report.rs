//! The text of `foeman why`.

use super::branches::Branches;
use super::moment::Moment;
use super::names::ActorNames;
use super::words::{clock, list, place, printable, timed};
use crate::record::format::*;

/// A key that changed within this time is marked.
const RECENT: Micros = 1_000_000;

struct Report<'a> {
    moment: &'a Moment,
    actor_names: &'a ActorNames,
    now: Micros,
}

pub fn report(moment: &Moment, actor_names: &ActorNames, whole_tree: bool) -> String {
    let report = Report {
        moment,
        actor_names,
        now: moment.time.unwrap_or(0),
    };
    let name = actor_names.name(moment.who.unwrap_or(0));
    let mut sections = vec![(format!("{name} at {}", clock(report.now)), report.summary())];
    if moment
        .identity
        .as_ref()
        .is_some_and(|identity| identity.is_watched)
    {
        let abort = moment
            .abort
            .iter()
            .flat_map(|(time, text)| timed(*time, text));
        let stimuli = moment
            .stimuli
            .iter()
            .flat_map(|(time, entry)| timed(*time, &entry.text));
        match Branches::of(moment) {
            Some(branches) => sections.extend([
                (
                    format!("Running in the tree `{}`", branches.tree.name),
                    branches.outline(whole_tree),
                ),
                ("Passed over".into(), branches.passed_over()),
            ]),
            None => sections.push(("Tree".into(), Vec::new())),
        }
        sections.extend([
            ("Last abort".into(), abort.collect()),
            (
                "Blackboard (* changed in the last second)".into(),
                report.blackboard(),
            ),
            (
                "Knows".into(),
                moment
                    .knows
                    .iter()
                    .map(|known| report.known(known))
                    .collect(),
            ),
            ("Threat".into(), report.threat()),
            ("Cooldowns".into(), report.cooldowns()),
            (
                "Last action scores".into(),
                moment.decision.iter().flat_map(decision).collect(),
            ),
            ("Latest stimuli".into(), stimuli.collect()),
            (
                "Last query".into(),
                moment
                    .query
                    .iter()
                    .flat_map(|(time, picture)| query(*time, picture))
                    .collect(),
            ),
        ]);
    }
    let events = moment
        .events
        .iter()
        .flat_map(|(time, entry)| timed(*time, &format!("{} {}", entry.name, entry.text)));
    sections.push(("Latest events".into(), events.collect()));
    let text = |(title, lines): (String, Vec<String>)| match lines.is_empty() {
        true => format!("{}: none\n", printable(&title)),
        false => lines.iter().fold(printable(&title) + "\n", |text, line| {
            text + "  " + printable(line).trim_end() + "\n"
        }),
    };
    sections
        .into_iter()
        .map(text)
        .collect::<Vec<_>>()
        .join("\n")
}

impl Report<'_> {
    fn summary(&self) -> Vec<String> {
        let Moment {
            status,
            stance,
            identity,
            ..
        } = self.moment;
        let mut lines = vec![format!(
            "{} at {}",
            match identity {
                _ if status.is_alive => "alive",
                Some(Identity {
                    team: None,
                    is_agent: false,
                    ..
                }) => "a thing",
                _ => "dead",
            },
            place(self.moment.pose.position)
        )];
        lines.extend(
            self.moment
                .removed
                .map(|time| format!("removed at {}", clock(time))),
        );
        lines.extend(
            status
                .vitals
                .iter()
                .map(|(name, amount, max)| format!("{name}: {amount} of {max}")),
        );
        let words = [
            ("state", &stance.state),
            ("role", &stance.role),
            ("ability", &stance.ability),
        ];
        lines.extend(
            words
                .into_iter()
                .filter_map(|(label, word)| Some(format!("{label}: {}", word.as_ref()?))),
        );
        lines.extend(
            stance
                .target
                .map(|target| format!("target: {}", self.actor_names.name(target))),
        );
        if !status.tags.is_empty() {
            lines.push(format!(
                "tags: {}",
                list(status.tags.iter().map(|tag| tag.as_str()))
            ));
        }
        lines.extend(
            self.moment
                .path
                .last()
                .map(|&goal| format!("walking to {}", place(goal))),
        );
        lines.extend(
            self.moment
                .claim
                .map(|claim| format!("claims {}", place(claim.position))),
        );
        let tactics = &self.moment.tactics;
        lines.extend(
            tactics
                .notes
                .iter()
                .map(|(subject, text)| format!("{subject}: {text}")),
        );
        lines.extend(
            tactics
                .places
                .iter()
                .map(|(kind, at)| format!("{kind} point at {}", place(*at))),
        );
        for owner in [self.moment.who, stance.target].into_iter().flatten() {
            let pools = self.moment.pools.get(&owner).into_iter().flatten();
            lines.extend(pools.map(|pool| {
                format!(
                    "{} on {}: {}",
                    pool.tag,
                    self.actor_names.name(owner),
                    self.pool(pool)
                )
            }));
        }
        if identity
            .as_ref()
            .is_some_and(|identity| identity.is_agent && !identity.is_watched)
        {
            lines.push("its mind was not recorded".into());
        }
        lines
    }

    fn pool(&self, pool: &Pool) -> String {
        let mut text = pool.budget.map_or("unlimited".into(), |budget| {
            format!("{} free of {budget}", pool.free)
        });
        if pool.cooling > 0 {
            text += &format!(", {} cooling", pool.cooling);
        }
        if !pool.holders.is_empty() {
            text += &format!(
                ", held by {}",
                list(pool.holders.iter().map(|&who| self.actor_names.name(who)))
            );
        }
        text
    }

    fn blackboard(&self) -> Vec<String> {
        let names = self
            .moment
            .tree()
            .into_iter()
            .flat_map(|(_, tree)| &tree.keys);
        let keys = names.filter_map(|name| Some((name, self.moment.keys.get(name)?)));
        let lines = keys.map(|(name, key)| match &key.change {
            Some((time, old)) => {
                let mark = if self.now - time <= RECENT { '*' } else { ' ' };
                format!(
                    "{mark} {name} = {}  (was {old} until {})",
                    key.text,
                    clock(*time)
                )
            }
            None => format!("  {name} = {}", key.text),
        });
        lines.collect()
    }

    fn known(&self, known: &Known) -> String {
        let senses = list(known.senses.iter().map(|sense| sense.as_str()));
        let when = match known.memory {
            Some((time, position)) => {
                format!("last sensed at {}, at {}", clock(time), place(position))
            }
            None => "sensed now".into(),
        };
        format!(
            "{}: {} ({} %), {when} ({senses})",
            self.actor_names.name(known.source),
            known.level,
            known.awareness
        )
    }

    fn threat(&self) -> Vec<String> {
        let Threat {
            target,
            taunter,
            rows,
        } = &self.moment.threat;
        let lines = rows.iter().map(|&(source, amount)| {
            let mark = |chosen: &Option<Who>, word| if *chosen == Some(source) { word } else { "" };
            format!(
                "{}: {amount}{}{}",
                self.actor_names.name(source),
                mark(target, ", tops the table"),
                mark(taunter, ", taunting")
            )
        });
        lines.collect()
    }

    fn cooldowns(&self) -> Vec<String> {
        let of_sets = self.moment.cooldowns.iter().map(|cooldown| {
            (
                cooldown,
                if cooldown.is_reaction {
                    "reaction"
                } else {
                    "action"
                },
            )
        });
        let of_tree = self
            .moment
            .tree_cooldowns
            .iter()
            .map(|cooldown| (cooldown, "branch"));
        let running = of_tree
            .chain(of_sets)
            .filter(|(cooldown, _)| cooldown.until > self.now);
        let lines = running.map(
            |(
                Cooldown {
                    id, until, length, ..
                },
                kind,
            )| {
                format!(
                    "{id} ({kind}): {} left of {length:.2} s",
                    clock(until - self.now)
                )
            },
        );
        lines.collect()
    }
}

fn decision(decision: &Decision) -> Vec<String> {
    let chosen = decision.chosen.as_ref().map_or("nothing", |id| id.as_str());
    let but = decision
        .thwarted
        .as_ref()
        .map(|cause| format!(", but {cause}"))
        .unwrap_or_default();
    let candidates =
        decision
            .candidates
            .iter()
            .map(|Candidate { id, score, reason }| match score {
                Some(score) => format!("  {id}: {score:.3}  {reason}"),
                None => format!("  {id}: {reason}"),
            });
    let heading = format!(
        "{}  chose {chosen} from {}{but}",
        clock(decision.time),
        decision.set
    );
    [heading].into_iter().chain(candidates).collect()
}

fn query(time: Micros, picture: &QueryPicture) -> Vec<String> {
    let mut lines = timed(time, &picture.summary());
    let Some(option) = picture.options.last() else {
        return lines;
    };
    let best = option
        .outcomes
        .iter()
        .position(|outcome| *outcome == Outcome::Picked(0));
    let of_best = |column: &[Option<i64>]| Some((*column.get(best?)?)? as f64 / 1000.0);
    if let Some(&position) = best.and_then(|best| option.positions.get(best)) {
        lines.push(format!(
            "  picked {} with score {:.3}",
            place(position),
            of_best(&option.scores).unwrap_or(0.0)
        ));
    }
    let off_navmesh = option
        .outcomes
        .iter()
        .filter(|outcome| **outcome == Outcome::OffNavmesh);
    if let count @ 1.. = off_navmesh.count() {
        lines.push(format!("  {count} off the navmesh"));
    }
    for test in &option.tests {
        let value = of_best(&test.values).map(|value| match test.is_yes_no {
            true => format!("; the pick has {}", if value > 0.0 { "yes" } else { "no" }),
            false => format!("; the pick has {value:.2}"),
        });
        let score = of_best(&test.scores).map(|score| format!(", which scores {score:.3}"));
        lines.push(format!(
            "  {}:{} dropped {}{}{}",
            test.name,
            test.line,
            test.dropped,
            value.unwrap_or_default(),
            score.unwrap_or_default()
        ));
    }
    lines
}
