//! An editor that is attached to a running game.

use crate::host::*;
use foeman::attach::Listener;
use foeman::attach::protocol::*;
use foeman::record::Recorder;
use foeman::record::format::{Fact, Frame, PoseCoder, point};
use foeman::{ActorId, InputLog, Seconds, Value};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::mpsc::TryRecvError;
use std::time::{Duration, Instant};

const ROOT: &str = "{ selector: [{ when: alert, sequence: [log: hey, wait: 1] }, [wait: 0.5, set: { laps: laps + 1 }]] }";

fn text(root: &str) -> String {
    orc(
        "",
        "alert: bool, laps: { type: int, default: 0 }, foe: actor, spot: point",
        root,
    )
}

struct Game {
    host: Host,
    orc: ActorId,
    editor: EditorEnd,
    reports: Vec<Report>,
}

impl Game {
    fn new() -> Self {
        let mut host = Host::new(&text(ROOT));
        let orc = host.enemy("orc", 0.0, 0.0);
        let editor = host.world.attach_here(Listener::new());
        let mut game = Self {
            host,
            orc,
            editor,
            reports: Vec::new(),
        };
        game.read();
        game
    }

    fn read(&mut self) {
        self.reports
            .extend(std::iter::from_fn(|| self.editor.next_report().ok()));
    }

    /// Plays this many frames as a game does, and says in how many it ticked.
    fn frames(&mut self, count: usize) -> u64 {
        let before = self.host.world.ticks();
        for _ in 0..count {
            if !self.host.world.should_pause() {
                self.host.tick();
            }
            self.read();
        }
        self.host.world.ticks() - before
    }

    fn order(&mut self, order: Order) -> &mut Self {
        assert!(self.editor.send(order));
        self
    }

    fn set(&mut self, key: &str, value: &str) -> &mut Self {
        self.order(Order::SetKey {
            agent: 1,
            key: key.into(),
            value: value.into(),
        })
    }

    fn push(&mut self, files: &[(&str, &str, bool)]) -> &mut Self {
        let file = |&(path, text, is_edited): &(&str, &str, bool)| PushedFile {
            path: path.into(),
            text: versioned(text),
            is_edited,
        };
        self.order(Order::Push(files.iter().map(file).collect()))
    }

    fn break_on(&mut self, trigger: Trigger) -> &mut Self {
        self.order(Order::Breakpoints(vec![Breakpoint {
            agent: None,
            trigger,
        }]))
    }

    fn mark(&self, label: &str) -> NodeMark {
        let tree = frames(&self.reports)
            .flat_map(|frame| &frame.trees)
            .next()
            .unwrap();
        let node = tree
            .nodes
            .iter()
            .position(|node| node.label == label)
            .unwrap();
        NodeMark {
            tree: tree.name.clone(),
            node: node as u32,
            label: label.into(),
        }
    }

    fn hits(&self) -> Vec<&str> {
        let hits = self.reports.iter().filter_map(|report| match report {
            Report::Hit(hit) => Some(hit.text.as_str()),
            _ => None,
        });
        hits.collect()
    }

    fn last_notice(&mut self) -> Result<String, String> {
        self.frames(1);
        let mut notices = self.reports.iter().filter_map(|report| match report {
            Report::Notice(notice) if notice.is_error => Some(Err(notice.text.clone())),
            Report::Notice(notice) => Some(Ok(notice.text.clone())),
            _ => None,
        });
        notices.next_back().unwrap()
    }
}

fn frames(reports: &[Report]) -> impl Iterator<Item = &Frame> {
    reports.iter().filter_map(|report| match report {
        Report::Frame(frame) => Some(frame),
        _ => None,
    })
}

#[track_caller]
fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never came");
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[test]
fn a_changed_key_pauses_the_game_until_it_is_stepped_or_resumed() {
    let mut game = Game::new();
    let ticks = game
        .break_on(Trigger::Change { key: "laps".into() })
        .frames(100);
    assert_eq!(ticks, 11);
    assert_eq!(game.hits(), ["enemy: `laps` went from 0 to 1"]);
    assert_eq!(game.order(Order::Step).frames(5), 1);
    assert_eq!(game.order(Order::Step).order(Order::Step).frames(5), 2);
    assert!((7..=8).contains(&game.order(Order::Resume).frames(100)));
    assert_eq!(game.hits().len(), 2);
}

#[test]
fn a_node_breaks_each_time_it_starts_even_if_it_ends_at_once() {
    for label in ["log: hey", "wait: 1"] {
        let mut game = Game::new();
        let mark = game.mark(label);
        assert_eq!(game.break_on(Trigger::Start(mark)).frames(30), 30);
        assert_eq!(game.set("alert", "true").frames(30), 1);
        assert!((20..=21).contains(&game.order(Order::Resume).frames(100)));
        let started = format!("enemy: `{label}` started");
        assert_eq!(game.hits(), [&started, &started]);
    }
}

#[test]
fn a_node_breaks_when_it_is_aborted_and_not_when_it_ends() {
    let mut game = Game::new();
    let mark = game.mark("wait: 0.5");
    assert_eq!(game.break_on(Trigger::Abort(mark)).frames(40), 40);
    assert_eq!(game.set("alert", "true").frames(30), 1);
    assert_eq!(game.hits(), ["enemy: `wait: 0.5` was aborted"]);
}

#[test]
fn a_branch_breaks_when_its_own_guard_aborts_it() {
    let mut game = Game::new();
    let mark = game.mark("when: alert");
    game.break_on(Trigger::Abort(mark))
        .set("alert", "true")
        .frames(5);
    assert_eq!(game.set("alert", "false").frames(30), 1);
    assert_eq!(game.hits(), ["enemy: `when: alert` was aborted"]);
}

#[test]
fn a_breakpoint_keeps_to_its_agent_and_follows_its_node_through_an_edit() {
    let mut game = Game::new();
    let trigger = Trigger::Start(game.mark("log: hey"));
    let other = game.host.enemy("orc", 5.0, 0.0);
    game.order(Order::Breakpoints(vec![Breakpoint {
        agent: Some(1),
        trigger,
    }]));
    game.host.world.set_key(other, "alert", true).unwrap();
    assert_eq!(game.frames(5), 5);
    game.push(&[(
        "orc.yaml",
        &text(&ROOT.replace("[log: hey", "[log: first, wait: 0.2, log: hey")),
        true,
    )]);
    assert_eq!(game.set("alert", "true").frames(30), 5);
}

#[test]
fn a_key_is_set_as_in_a_file_and_a_bad_value_changes_nothing() {
    let mut game = Game::new();
    let player = game.host.player(3.0, 0.0);
    game.set("foe", "player").set("spot", "[1, 0, 2]").frames(1);
    assert_eq!(game.host.key(game.orc, "foe"), Value::Actor(player));
    assert_eq!(
        game.host.key(game.orc, "spot"),
        Value::Point([1.0, 0.0, 2.0].into())
    );
    for (key, value) in [
        ("laps", "many"),
        ("lap", "1"),
        ("foe", "nobody"),
        ("spot", "[1, "),
    ] {
        assert!(
            game.set(key, value).last_notice().is_err(),
            "{key}: {value}"
        );
    }
    assert_eq!(game.host.key(game.orc, "foe"), Value::Actor(player));
    assert_eq!(game.host.key(game.orc, "laps"), Value::Int(0));
}

#[test]
fn a_push_takes_the_games_files_and_edited_ones_and_leaves_the_rest() {
    let mut game = Game::new();
    let files = [
        ("orc.yaml", &*text("{ subtree: greet }"), false),
        ("greet.yaml", "tree: greet\nroot: [log: pushed, idle]", true),
        ("other_game.yaml", "tree: theirs\nroot: no_such_node", false),
    ];
    assert!(game.push(&files).last_notice().is_ok());
    assert_eq!(game.host.logs(), ["pushed"]);
    let refusal = game
        .push(&[("greet.yaml", "tree: greet\nroot: [lgo: no]", true)])
        .last_notice();
    assert!(refusal.unwrap_err().contains("greet.yaml:3:8"));
    assert_eq!(game.host.logs(), ["pushed"]);
}

#[test]
fn what_the_editor_does_is_in_the_input_log() {
    let mut game = Game::new();
    game.host.world.start_input_log().unwrap();
    game.frames(5);
    game.set("alert", "true").frames(5);
    game.push(&[(
        "orc.yaml",
        &text("[log: pushed, set: { laps: 70 }, idle]"),
        true,
    )])
    .frames(5);
    let bytes = game.host.world.finish_input_log().unwrap();
    let log = InputLog::open(&bytes).unwrap();
    let mut world = log
        .world(&log.assets(&Default::default()).unwrap())
        .unwrap()
        .build()
        .unwrap();
    let replay = log.replay(&mut world, &(), |_| {}).unwrap();
    assert_eq!((replay.ticks, replay.first_difference), (15, None));
    assert_eq!(world.key(game.orc, "alert").unwrap(), Value::Bool(true));
    assert_eq!(world.key(game.orc, "laps").unwrap(), Value::Int(70));
}

#[test]
fn watching_changes_no_event_and_no_recording() {
    let (mut watched, mut plain) = (Game::new(), Game::new());
    plain.host.world.stop_listening();
    let [one, other] = [&mut watched, &mut plain].map(|game| {
        game.host
            .world
            .start_recording(Recorder::ring(Seconds::new(60.0)))
            .unwrap();
        game.frames(60);
        (
            game.host.events.clone(),
            game.host.world.recent_recording().unwrap(),
        )
    });
    assert_eq!(one, other);
    assert_eq!(frames(&watched.reports).count(), 61);
}

#[test]
fn an_editor_that_does_not_read_misses_ticks_and_then_sees_the_truth() {
    let mut game = Game::new();
    let crowd: Vec<_> = (0..2000).map(|_| game.host.player(0.0, 0.0)).collect();
    for tick in 0..400 {
        for id in &crowd {
            let at = [tick as f32 * 0.05, 0.0, 0.0];
            game.host
                .world
                .set_pose(*id, at, [1.0, 0.0, 0.0], [0.0; 3])
                .unwrap();
        }
        game.host.tick();
    }
    game.host.world.despawn(crowd[0]).unwrap();
    game.host.tick();
    game.read();
    assert!(frames(&game.reports).count() < 300);

    // A paused game catches the editor up too.
    assert_eq!(game.order(Order::Pause).frames(2), 0);
    let (mut poses, mut last) = (PoseCoder::default(), Frame::default());
    for frame in frames(&game.reports) {
        last = frame.clone();
        poses.resolve(&mut last);
    }
    assert_eq!(
        last.moves.last().unwrap().position,
        point(game.host.position(crowd[1]))
    );
    assert!(last.facts.contains(&(2, Fact::Gone(()))));
}

#[test]
fn over_the_socket_a_game_pauses_and_runs_on_when_its_editor_goes() {
    let mut world = Game::new().host.world;
    let address = world.listen(Listener::new().with_title("Keep")).unwrap();
    assert!(address.starts_with("foeman://127.0.0.1:"));
    let first = connect(&address).unwrap();
    first.send(Order::Pause);
    wait_until(|| world.should_pause());
    wait_until(
        || matches!(first.next_report(), Ok(Report::Opening(header)) if header.title == "Keep"),
    );

    let second = connect(&address).unwrap();
    wait_until(|| !world.should_pause());
    wait_until(|| matches!(first.next_report(), Err(TryRecvError::Disconnected)));
    second.send(Order::Pause);
    wait_until(|| world.should_pause());
    drop(second);
    wait_until(|| !world.should_pause());
    assert!(!world.is_observed());

    let third = connect(&address).unwrap();
    third.send(Order::Pause);
    wait_until(|| world.should_pause());
    drop(world);
    wait_until(|| matches!(third.next_report(), Err(TryRecvError::Disconnected)));
}

#[test]
fn a_wrong_secret_a_web_request_and_a_huge_order_are_turned_away() {
    let mut world = Game::new().host.world;
    let address = world.listen(Listener::new()).unwrap();
    let (socket, secret) = address["foeman://".len()..].split_once('/').unwrap();
    let stranger = connect(&address.replace(secret, &"0".repeat(32))).unwrap();
    wait_until(
        || matches!(stranger.next_report(), Ok(Report::Refused(cause)) if cause.contains("secret")),
    );

    let answer_to = |request: &[u8]| {
        let (mut stream, mut answer) = (TcpStream::connect(socket).unwrap(), Vec::new());
        stream.write_all(request).unwrap();
        // It may hang up with a reset.
        let _ = stream.read_to_end(&mut answer);
        answer
    };
    assert_eq!(
        answer_to(format!("GET /{secret} HTTP/1.1\r\nHost: {socket}\r\n\r\n").as_bytes()),
        b""
    );
    assert!(!world.should_pause() && !world.is_observed());
    assert_eq!(
        answer_to(&[b"FOEMANAT", &[0xff; 4][..], secret.as_bytes(), &[0xff; 4]].concat()),
        b""
    );
    wait_until(|| !world.should_pause() && !world.is_observed());
}
