//! Why a branch is not running, in small trees whose answers are known.

use foeman::record::Recorder;
use foeman::record::format::{Fact, Reader};
use foeman::record::why::{ActorNames, Moment, report, why_not};
use foeman::space::LevelDef;
use foeman::*;

const KEYS: &str = "version: 1
archetype: bot
tree: bot
---
version: 1
query: nowhere
generate: { grid: { around: self, half_size: 1, spacing: 1 } }
tests: [{ distance: { to: self }, keep: { min: 5 } }]
---
version: 1
tree: bot
blackboard:
  mood: { enum: [calm, wary, angry], default: calm }
  ammo: { type: int, default: 0 }
  alarm: { type: bool, default: false }
  spot: point
root: ";

/// A world at ten ticks a second, and the agent that is asked about.
struct Bots {
    world: World,
    bot: ActorId,
}

fn assets(root: &str) -> Assets {
    Assets::from_text(&format!("{KEYS}{root}")).unwrap_or_else(|faults| panic!("{faults}"))
}

impl Bots {
    fn unrecorded(root: &str) -> Self {
        let level = LevelDef::from_file(crate::yard::data("yard.obj")).unwrap();
        let builder = World::builder(&assets(root)).level(level.load().unwrap());
        let mut world = builder.build().unwrap();
        let bot = world.spawn("bot", Actor::new("bot")).unwrap();
        Self { world, bot }
    }

    fn new(root: &str) -> Self {
        let mut bots = Self::unrecorded(root);
        bots.record().run(1);
        bots
    }

    fn record(&mut self) -> &mut Self {
        let ring = Recorder::ring(Seconds::new(60.0));
        self.world.start_recording(ring).unwrap();
        self
    }

    fn run(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.world.tick(0.1).unwrap());
        self
    }

    fn set(&mut self, key: &str, value: impl Into<Value>) -> &mut Self {
        self.world.set_key(self.bot, key, value.into()).unwrap();
        self.run(1)
    }

    fn moment(&mut self) -> (Moment, ActorNames) {
        let bytes = self.world.recent_recording().unwrap().unwrap();
        let (mut moment, mut names) = (Moment::default(), ActorNames::default());
        for frame in Reader::open(&bytes[..]).unwrap().1 {
            names.add(&frame);
            moment.add(frame, |who| names.name(who) == "bot");
        }
        (moment, names)
    }

    /// Checks the answer for the branch named `it`, leaving out the places in the file.
    #[track_caller]
    fn says(&mut self, expected: &str) -> &mut Self {
        let answer = why_not(&self.moment().0, "it").unwrap();
        let lines = answer.lines().skip(answer.lines().count().min(2) - 1);
        let lines: Vec<String> = lines.map(without_places).collect();
        assert_eq!(lines.join("\n"), expected);
        self
    }
}

fn without_places(line: &str) -> String {
    let is_place = |word: &&str| word.starts_with('(') && word.ends_with(')') && word.contains(':');
    let words: Vec<_> = line
        .split_whitespace()
        .filter(|word| !is_place(word))
        .collect();
    words.join(" ")
}

/// `it`, with these fields, is tried again whenever a wait of a second is over.
fn tried_each_second(fields: &str) -> Bots {
    Bots::new(&format!(
        "{{ repeat: forever, selector: [{{ name: it, {fields} }}, wait: 1] }}"
    ))
}

#[test]
fn a_false_guard_gives_the_values_that_were_read_and_no_others() {
    tried_each_second("if: 'max(ammo, 1) > 2 and alarm', idle: ")
        .says("0.10 s `if: max(ammo, 1) > 2 and alarm` was false: max(ammo, 1) = 1, ammo = 0")
        .set("ammo", 5)
        .says("0.10 s `if: max(ammo, 1) > 2 and alarm` was false: max(ammo, 1) = 1, ammo = 0")
        .run(10)
        .says("1.10 s `if: max(ammo, 1) > 2 and alarm` was false: max(ammo, 1) = 5, ammo = 5, alarm = false");
    tried_each_second("if: has_role('role.attacker'), idle: ")
        .says("0.10 s `if: has_role('role.attacker')` was false: role() = unset");
}

#[test]
fn a_watching_guard_follows_its_keys() {
    Bots::new("{ selector: [{ name: it, when: mood == angry, idle: }, idle] }")
        .says("0.10 s `when: mood == angry` was false: mood = calm")
        .set("mood", "wary")
        .says("0.20 s `when: mood == angry` was false: mood = wary")
        .set("mood", "angry")
        .says("it is running at 0.30 s.");
    Bots::new("{ selector: [{ name: it, when: ammo > 2, idle: }, idle] }")
        .set("ammo", 1)
        .says("0.20 s `when: ammo > 2` was false: ammo = 1")
        .set("ammo", 3)
        .set("ammo", 2)
        .says("0.40 s `when: ammo > 2` turned false: ammo = 2");
}

#[test]
fn a_cooldown_that_keeps_a_true_guard_from_interrupting_is_the_cause_even_once_it_is_over() {
    let mut bots = Bots::new("{ selector: [{ name: it, when: alarm, cooldown: 2, idle: }, idle] }");
    bots.set("alarm", true)
        .set("alarm", false)
        .says("`cooldown: 2` holds it back, with 2.00 s left\n0.30 s `when: alarm` turned false: alarm = false")
        .set("alarm", true)
        .run(4)
        .says("0.40 s `cooldown: 2` was cooling down, with 1.50 s left");
    let (moment, names) = bots.moment();
    assert!(report(&moment, &names, false).contains("(branch): 1.50 s left of 2.00 s"));
    bots.run(20)
        .says("0.40 s `cooldown: 2` was cooling down, until 2.30 s; it has not been tried since");
}

#[test]
fn each_gate_speaks_for_itself() {
    for (fields, expected) in [
        (
            "chance: 0, idle: ",
            "0.10 s `chance: 0` lost its draw: probability = 0",
        ),
        (
            "max_runs: 1, fail: ",
            "1.10 s `max_runs: 1` has no run left: runs = 1",
        ),
        (
            "once: true, fail: ",
            "1.10 s `once` has had its one run, and repeats that failure",
        ),
        (
            "time_limit: 0.5, idle: ",
            "0.60 s `time_limit: 0.5` ran out of time",
        ),
        (
            "delay: 3, idle: ",
            "0.10 s `delay: 3` was holding it back, with 1.80 s left",
        ),
        (
            "skip_unless: alarm, idle: ",
            "0.10 s `skip_unless: alarm` was false: alarm = false",
        ),
        (
            "succeed_if: ammo < 1, idle: ",
            "0.10 s `succeed_if: ammo < 1` was true: ammo = 0",
        ),
        (
            "optional: true, if: alarm, idle: ",
            "0.10 s `if: alarm` was false: alarm = false",
        ),
    ] {
        tried_each_second(fields).run(12).says(expected);
    }
}

#[test]
fn a_failure_deep_inside_is_the_cause_and_the_decorators_over_it_passed() {
    let mut bots = tried_each_second(
        "if: not alarm, sequence: [succeed, selector: [fail, condition: ammo > 0], idle]",
    );
    bots.says("0.10 s `condition: ammo > 0` was false: ammo = 0");
    let (moment, names) = bots.moment();
    let text = report(&moment, &names, true);
    let row = |label| text.lines().find(|line| line.contains(label)).unwrap();
    assert!(
        row("if: not alarm").ends_with("passed at 0.10 s)"),
        "{text}"
    );
    assert!(row(" sequence").ends_with("failed at 0.10 s)"), "{text}");
    tried_each_second("sequence: [{ invert: true, condition: ammo == 0 }, idle]")
        .says("0.10 s `invert` failed, since what is inside succeeded: ammo = 0");
}

#[test]
fn a_move_and_a_query_say_how_they_failed() {
    tried_each_second("move_to: spot")
        .says("0.10 s `move_to: spot` had nowhere to go: spot = unset");
    tried_each_second("move_to: { target: [900, 0, 0], approach: false }")
        .run(3)
        .says("0.20 s `move_to: {target: [900, 0, 0], approach: false}` could not get there: it found no way, or was blocked");
    tried_each_second("query: { run: nowhere, into: spot }")
        .run(3)
        .says("0.20 s `query: {run: nowhere, into: spot}` got nothing from `nowhere`: distance:8 dropped 9 of 9 points");
}

#[test]
fn a_denied_token_names_its_owner_and_its_holder() {
    let root = "{ selector: [{ name: it, token: { tag: token.attack, scope: world, cost: 2 }, idle: }, idle] }";
    let mut bots = Bots::unrecorded(root);
    bots.world.despawn(bots.bot).unwrap();
    bots.world.spawn("bot", Actor::new("rival")).unwrap();
    bots.run(3).world.spawn("bot", Actor::new("bot")).unwrap();
    bots.record().run(1).says(
        "0.40 s `token: {tag: token.attack, scope: world, cost: 2}` was denied `token.attack`: \
         owner = the world, budget = 2, holders = [rival]",
    );
}

#[test]
fn a_composite_says_what_it_chose_in_its_place() {
    let (it, other) = ("name: it, idle: ", "name: other, idle: ");
    for (root, expected) in [
        (
            format!("selector: [{{ {other} }}, {{ {it} }}]"),
            "other comes first, and is running",
        ),
        (
            format!("selector: [succeed, {{ {it} }}]"),
            "succeed succeeded first",
        ),
        (
            format!("sequence: [condition: alarm, {{ {it} }}]"),
            "`condition: alarm` was false: alarm = false",
        ),
        (
            format!("switch: {{ key: mood, cases: {{ calm: idle, angry: {{ {it} }} }} }}"),
            "`switch: {key: mood}` chose another case: mood = calm",
        ),
        (
            format!("utility: [{{ score: 0.2, {it} }}, {{ score: 0.7, {other} }}]"),
            "`utility` chose `other`: this score = 0.2, that score = 0.7",
        ),
        (
            format!("utility: [{{ score: ammo, {it} }}, {{ score: 0.7, {other} }}]"),
            "`utility` gave it no score above 0: score = 0",
        ),
        (
            format!("random_selector: [{{ weight: ammo, {it} }}, {{ {other} }}]"),
            "`random_selector` gave it no weight above 0: weight = 0",
        ),
        (
            format!("if_else: {{ test: succeed, then: idle, else: {{ {it} }} }}"),
            "`if_else` chose `then`, since its test succeeded",
        ),
        (
            format!("if_else: {{ test: {{ condition: alarm }}, then: {{ {it} }}, else: idle }}"),
            "`test → condition: alarm` was false: alarm = false",
        ),
    ] {
        Bots::new(&format!("{{ {root} }}")).says(&format!("0.10 s {expected}"));
    }
}

#[test]
fn a_branch_that_takes_over_replaces_an_older_cause() {
    Bots::new("{ selector: [{ name: flee, when: alarm, idle: }, { name: it, if: ammo > 0, idle: }, idle] }")
        .says("0.10 s `if: ammo > 0` was false: ammo = 0")
        .set("alarm", true)
        .says("0.20 s flee comes first, and is running")
        .set("alarm", false)
        .says("0.30 s `if: ammo > 0` was false: ammo = 0");
}

#[test]
fn a_late_recording_says_what_it_can_see_and_no_more() {
    Bots::unrecorded("{ selector: [{ name: it, when: ammo > 2, idle: }, idle] }")
        .run(5)
        .record()
        .says("0.50 s `when: ammo > 2` was false: ammo = 0");
    Bots::unrecorded("{ selector: [{ name: it, if: ammo > 2, idle: }, idle] }")
        .run(5)
        .record()
        .says("0.50 s `selector` has not tried it since the recording began or the tree changed");
}

#[test]
fn causes_outlast_a_reload_and_a_key_frame() {
    let root =
        |last| format!("{{ selector: [{{ name: it, if: ammo > 2, idle: }}, idle, wait: {last}] }}");
    let mut bots = Bots::new(&root(1));
    bots.world.reload(&assets(&root(2))).unwrap();
    bots.run(700)
        .says("0.10 s `if: ammo > 2` was false: ammo = 0");
}

#[test]
fn a_cause_that_repeats_in_every_tick_is_recorded_once() {
    let mut bots = Bots::new("{ selector: [{ name: it, if: alarm, idle: }, fail] }");
    let bytes = bots.run(30).world.recent_recording().unwrap().unwrap();
    let frames = Reader::open(&bytes[..])
        .unwrap()
        .1
        .filter(|frame| !frame.is_key);
    let facts = frames.flat_map(|frame| frame.facts);
    assert_eq!(
        facts
            .filter(|(_, fact)| matches!(fact, Fact::Causes(_)))
            .count(),
        1
    );
}
