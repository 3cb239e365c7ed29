use crate::ring::*;
use foeman_combat::*;
use foeman_core::*;

use std::sync::Arc;

const ANY: &str = "any: { stimulus: stimulus, links: a }";

/// The reaction whose command goes out in the tick after the stimulus. It is then finished.
fn answer_to(ring: &mut Ring, agent: ActorId, stimulus: Stimulus) -> Option<String> {
    ring.commands.clear();
    ring.agent(agent).state.receive(stimulus);
    ring.tick();
    let (_, ability, _) = ring.abilities(agent).pop()?;
    ring.reply(agent, Answer::Succeeded);
    Some(ability.to_string())
}

fn noticing(registry: &CombatRegistry, filters: &str) -> (Ring, ActorId) {
    let archetype = format!("{{ reactions: main, notice: [{filters}] }}");
    let mut ring = Ring::with_registry(registry, &[&reaction_set("main", "a, b", ANY)], &archetype);
    let agent = ring.spawn();
    (ring, agent)
}

fn last_steps(ring: &Ring, agent: ActorId) -> &[Step] {
    &ring.state(agent).explanations().last().unwrap().steps
}

#[test]
fn a_stimulus_becomes_the_context_of_a_command_in_the_very_next_tick() {
    let (mut ring, agent) = Ring::reacting("a", ANY);
    let archer = ring.add(Actor::new("archer").at([0.0, 0.0, 6.0]));
    let stimulus = swing(archer)
        .with_direction(Vec3::Z)
        .with_origin(Vec3::ONE)
        .with_magnitude(0.5);
    assert!(
        answer_to(
            &mut ring,
            agent,
            stimulus.with_context_tag(Tag::UNBLOCKABLE)
        )
        .is_some()
    );
    let sent = ring.last_context(agent);
    assert_eq!(
        (sent.target, sent.target_distance, sent.magnitude),
        (Some(archer), Some(6.0), 0.5)
    );
    assert_eq!(
        (sent.direction, sent.point),
        (Some(Vec3::Z), Some(Vec3::ONE))
    );
    assert_eq!(
        (&sent.event_tag, &sent.context_tags),
        (
            &Some(tag(Tag::ATTACK_TELEGRAPHED)),
            &vec![tag(Tag::UNBLOCKABLE)]
        )
    );
    let started = ring.events.iter().find_map(|(_, event)| match event {
        CombatEvent::ReactionStarted {
            agent,
            reaction,
            rule,
            context,
            ..
        } => Some((*agent, reaction.as_str(), rule.clone(), &**context)),
        _ => None,
    });
    assert_eq!(started, Some((agent, "a", Some("any".into()), &sent)));
}

#[test]
fn a_telegraph_reaches_the_living_within_its_radius_from_the_sources_side() {
    let (mut ring, agent) = Ring::reacting("a", ANY);
    let behind = ring.add(Actor::new("behind").at([4.0, 0.0, 0.0]));
    ring.add(Actor::new("far").at([9.0, 0.0, 0.0]));
    let corpse = ring.add(Actor::new("corpse"));
    ring.actor(corpse).set_alive(false);
    let mut reached = Vec::new();
    telegraph(
        &ring.actors,
        Vec3::X * 2.0,
        3.0,
        &swing(ring.hero),
        |id, copy| reached.push((id, copy.direction)),
    );
    reached.sort_by_key(|(id, _)| *id);
    assert_eq!(
        reached,
        [(agent, Some(Vec3::X)), (behind, Some(Vec3::NEG_X))]
    );
}

#[test]
fn damage_reaches_the_rules_as_a_landed_hit() {
    let (mut ring, agent) = Ring::reacting("a, b", "parry: { stimulus: stimulus, conditions: { time_to_impact: { min: 0.1 } }, links: a },
        flinch: { stimulus: stimulus.damage, requires: damage.melee, conditions: { magnitude: { min: 10 } }, links: b }");
    for (amount, wanted) in [
        (-20.0, None),
        (f32::NAN, None),
        (9.0, None),
        (10.0, Some("b")),
    ] {
        let damage = Damage::new(amount)
            .with_source(ring.hero)
            .with_tag("damage.melee.heavy");
        let stimulus = damage_stimulus(&ring.actors, agent, &damage);
        assert_eq!(answer_to(&mut ring, agent, stimulus).as_deref(), wanted);
    }
    assert_eq!(ring.last_context(agent).direction, Some(Vec3::X));
}

#[test]
fn numbers_that_are_no_numbers_count_as_not_given_and_a_flood_is_bounded() {
    let (mut ring, agent) = Ring::reacting("a", ANY);
    let wild = swing(ring.hero)
        .with_direction(Vec3::NAN)
        .with_origin(Vec3::INFINITY)
        .with_magnitude(f32::NAN);
    assert!(answer_to(&mut ring, agent, wild.clone()).is_some());
    let sent = ring.last_context(agent);
    assert_eq!(
        (sent.direction, sent.point, sent.magnitude),
        (None, None, 0.0)
    );
    (0..1000).for_each(|_| ring.agent(agent).state.receive(wild.clone()));
    ring.tick();
    assert_eq!(ring.state(agent).explanations().count(), 64);
    assert_eq!(
        ring.state(agent)
            .explanations()
            .filter_map(Explanation::started)
            .count(),
        1
    );
}

#[test]
fn each_filter_can_stop_a_stimulus_unless_it_is_bypassed() {
    type Prepare = fn(&mut Ring);
    let cases: [(&str, &str, Prepare); 5] = [
        ("facing", "", |ring| ring.move_hero([-2.0, 0.0, 0.0])),
        ("distance", "max: 5", |ring| ring.move_hero([6.0, 0.0, 0.0])),
        ("line_of_sight", "", |ring| {
            ring.collision = Some(Box::new(Wall {
                x: 1.0,
                height: 3.0,
            }))
        }),
        ("team", "", |ring| {
            ring.actors.set_team(ring.hero, Team::ENEMIES).unwrap()
        }),
        ("awareness", "", |ring| {
            ring.unknown_to_agents.push(ring.hero)
        }),
    ];
    for (name, parameters, hide) in cases {
        let (mut ring, agent) = noticing(
            &CombatRegistry::default(),
            &format!("{name}: {{ {parameters} }}"),
        );
        let stimulus = swing(ring.hero);
        assert!(
            answer_to(&mut ring, agent, stimulus.clone()).is_some(),
            "{name}"
        );
        hide(&mut ring);
        assert!(
            answer_to(&mut ring, agent, stimulus.clone().bypassing("filter.other")).is_none(),
            "{name}"
        );
        assert_eq!(
            last_steps(&ring, agent),
            [Step::Filtered(name.into()), Step::Unnoticed]
        );
        for bypass in [format!("filter.{name}"), "filter".into()] {
            assert!(
                answer_to(&mut ring, agent, stimulus.clone().bypassing(tag(&bypass))).is_some(),
                "{name}"
            );
        }
        assert!(
            answer_to(&mut ring, agent, Stimulus::new("stimulus.quake")).is_some(),
            "{name}"
        );
    }
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Deaf {}

impl NoticeFilter for Deaf {
    fn notices(&self, _: &Situation<'_>, _: &Stimulus) -> bool {
        false
    }
}

#[test]
fn the_archetypes_filters_replace_the_fallback_list() {
    let mut registry = CombatRegistry::default();
    registry.filters.add::<Deaf>("game.deaf").unwrap();
    let diagnostics = &mut load::Diagnostics::default();
    let deaf: Vec<FilterDef> = read("[game.deaf]", diagnostics).unwrap();
    for (own, has_fallback, notices) in [
        ("", false, true),
        ("", true, false),
        ("facing", true, true),
        ("facing, game.deaf", false, false),
    ] {
        let (mut ring, agent) = noticing(&registry, own);
        if has_fallback {
            ring.fallback_filters = registry.filters.compile(&deaf, diagnostics);
        }
        let stimulus = swing(ring.hero);
        assert_eq!(answer_to(&mut ring, agent, stimulus).is_some(), notices);
    }
}

struct Hooks;

impl StimulusHooks for Hooks {
    fn notices(&self, fighter: &mut Fighter<'_>, stimulus: &Stimulus) -> bool {
        stimulus.magnitude > 0.9 || fighter.passes_filters(stimulus)
    }

    fn on_noticed(&self, fighter: &mut Fighter<'_>, stimulus: &Stimulus) {
        if tag("hooked").is_among(&stimulus.context_tags) {
            fighter.react("b", stimulus).unwrap();
        }
    }

    fn answer(&self, fighter: &mut Fighter<'_>, stimulus: &Stimulus) {
        if fighter.walk_rules(stimulus).is_none() {
            fighter.react("b", stimulus).unwrap();
        }
    }
}

#[test]
fn a_hook_comes_before_the_rules_and_both_steps_can_be_replaced() {
    let mut registry = CombatRegistry::default();
    registry.hooks = Some(Arc::new(Hooks));
    let (mut ring, agent) = noticing(&registry, "facing");
    let (front, back) = (
        swing(ring.hero),
        swing(ring.hero).with_direction(Vec3::NEG_X),
    );
    assert_eq!(answer_to(&mut ring, agent, front.clone()).unwrap(), "a");
    assert_eq!(
        answer_to(&mut ring, agent, front.with_context_tag("hooked")).unwrap(),
        "b"
    );
    assert_eq!(
        last_steps(&ring, agent),
        [Step::Started("b".into()), Step::HookAnswered]
    );
    assert_eq!(
        answer_to(&mut ring, agent, back.clone().with_context_tag("hooked")),
        None
    );
    assert_eq!(
        answer_to(&mut ring, agent, back.with_magnitude(1.0)).unwrap(),
        "a"
    );
    assert_eq!(
        answer_to(&mut ring, agent, Stimulus::new("no_rule")).unwrap(),
        "b"
    );
}

#[test]
fn rules_go_by_priority_then_file_order_and_each_refusal_is_explained() {
    let (mut ring, agent) = Ring::reacting(
        "a: { requires: shield }, b: { scorers: distance }",
        "
        low: { stimulus: stimulus, links: b, priority: -1 },
        off: { stimulus: stimulus, links: b, enabled: false },
        other: { stimulus: stimulus.attack, links: b },
        needs: { stimulus: stimulus, links: b, requires: fire },
        blocked: { stimulus: stimulus, links: b, blocked_by: attack },
        gated: { stimulus: stimulus, links: b, conditions: { magnitude: { min: 1 } } },
        unlucky: { stimulus: stimulus, links: b, chance: 0 },
        high: { stimulus: stimulus, links: a, priority: 1 },
        unreached: { stimulus: stimulus, links: b, priority: -1 }",
    );
    let stimulus = swing(ring.hero).with_context_tag(Tag::UNBLOCKABLE);
    assert_eq!(answer_to(&mut ring, agent, stimulus).unwrap(), "b");
    assert_eq!(
        ring.state(agent).explanations().last().unwrap().to_string(),
        "at 0.05 s, stimulus.attack_telegraphed
  rule high applies
    a: the agent lacks `shield`
  rule off: it is disabled
  rule other: it is for `stimulus.attack`
  rule needs: the stimulus lacks `fire`
  rule blocked: the stimulus has `attack`
  rule gated: gate 1 (`magnitude`) vetoed
  rule unlucky: its chance roll failed
  rule low applies
    b: scores 1.000, distance x1.000
  picked b
  started b"
    );
}

#[test]
fn a_rules_interval_counts_from_an_answer_that_the_host_took() {
    let (mut ring, agent) = Ring::reacting(
        "a, b",
        "rare: { stimulus: poke, links: a, min_interval: 1 }, rest: { stimulus: poke, links: b }",
    );
    ring.agent(agent).state.receive(Stimulus::new("poke"));
    ring.tick();
    ring.reply(agent, Answer::Refused("no".into()));
    let answers: String = (0..22)
        .map(|_| answer_to(&mut ring, agent, Stimulus::new("poke")).unwrap())
        .collect();
    assert_eq!(answers, format!("a{}ab", "b".repeat(19)));
}

#[test]
fn chances_link_factors_and_categories_shape_the_odds() {
    for (rule, wanted) in [
        ("links: a, chance: 0.3", 0.3),
        ("links: { a: 3, b: 1 }", 0.75),
        ("category: dodge", 0.5),
        ("category: dodge, links: [a, b]", 1.0),
    ] {
        let reactions = "a: { category: dodge.left }, b, c: { category: dodge.right }";
        let (mut ring, agent) =
            Ring::reacting(reactions, &format!("r: {{ stimulus: poke, {rule} }}"));
        let answers = (0..1000).filter_map(|_| answer_to(&mut ring, agent, Stimulus::new("poke")));
        assert_near(
            answers.filter(|id| id == "a").count() as f32 / 1000.0,
            wanted,
            0.05,
        );
    }
}

#[test]
fn direct_calls_are_explained_and_logged_live_for_one_agent_or_all() {
    let (mut ring, quiet) = Ring::reacting("a: { enabled: false }", "");
    let loud = ring.spawn();
    ring.agent(loud).state.set_logging(true);
    for (all, wanted) in [(false, vec![loud]), (true, vec![quiet, loud])] {
        ring.logging = all;
        ring.events.clear();
        for agent in [quiet, loud] {
            ring.react(agent, "a").unwrap_err();
            assert_eq!(last_steps(&ring, agent), [Step::Denied(Denial::Disabled)]);
        }
        assert!(
            ring.events
                .iter()
                .all(|(_, event)| matches!(event, CombatEvent::Explained { .. }))
        );
        assert_eq!(
            ring.events
                .iter()
                .filter_map(|(_, event)| event.agent())
                .collect::<Vec<_>>(),
            wanted
        );
    }
}
