use crate::rig::*;
use foeman_bt::*;
use foeman_core::load::{Diagnostics, Node, Source};
use foeman_core::{Name, Rng, Tag, Vec3};

const EVERY_TYPE: &str = "
version: 1
enum: mood
values: [calm, no, 1e3]
---
version: 1
tree: main
blackboard:
  flag: { type: bool, default: true }
  whole: { type: int, default: -3 }
  real: { type: float, default: 2 }
  word: { type: name, default: on }
  mood: { enum: mood, default: no }
  other_mood: mood
  spot: { type: point, default: [1, 2, 3] }
  foe: actor
  goal: place
  kind: { type: tag, default: damage.melee }
  beat: { type: route, default: [[0, 0, 0], [1, 0, 0]] }
  spots: { type: points, default: [[0, 0, 1]] }
  foes: actors
  thing: { type: any, default: 4 }
root: { when: is_set(foe), act: fight }
";

#[test]
fn keys_start_at_their_defaults_or_unset() {
    let rig = Rig::from_text(EVERY_TYPE);
    let board = rig.agent.blackboard();
    let shown: Vec<_> = board
        .keys()
        .map(|(key, _)| board.read(key).to_string())
        .collect();
    assert_eq!(
        shown.join("; "),
        "true; -3; 2; on; no; unset; [1, 2, 3]; unset; unset; damage.melee; a route of 2 points; 1 points; unset; 4"
    );
    assert_eq!(
        (rig.get("real"), rig.get("kind")),
        (Value::Float(2.0), Tag::new("damage.melee").into())
    );
}

#[test]
fn a_write_of_the_wrong_kind_is_refused_and_changes_nothing() {
    let mut board = Rig::from_text(EVERY_TYPE).agent.blackboard().clone();
    let refused: [(&str, Value); 6] = [
        ("whole", 1.5.into()),
        ("mood", "sad".into()),
        ("real", f32::NAN.into()),
        ("goal", Vec3::INFINITY.into()),
        ("spots", vec![Vec3::NAN].into()),
        ("foe", Vec3::ZERO.into()),
    ];
    for (key, value) in refused {
        assert!(
            matches!(
                board.set(key, value),
                Err(BlackboardError::WrongType { .. })
            ),
            "{key}"
        );
    }
    assert_eq!(
        board.set("mod", true).unwrap_err().to_string(),
        "the tree has no key `mod`; did you mean `mood`?"
    );
    assert!(!board.has_changes());
}

#[test]
fn writing_the_same_value_wakes_nobody() {
    let mut rig = Rig::new("{restart_on_change: [state, n], do: idle}");
    rig.tick();
    rig.set("state", "calm").set("n", 0);
    assert_eq!(rig.agent.next_due(), None);
}

#[test]
fn a_removed_actor_leaves_keys_and_lists_and_wakes_their_watchers() {
    let mut rig = Rig::from_text(EVERY_TYPE);
    rig.set("foe", actor(2))
        .set("goal", actor(3))
        .set("foes", vec![actor(2), actor(3)])
        .tick();
    rig.agent.blackboard_mut().forget_actor(actor(2));
    assert_eq!(rig.tick(), "fight!");
    assert_eq!(
        rig.agent.blackboard().actors().collect::<Vec<_>>(),
        [actor(3), actor(3)]
    );
}

fn drained(rig: &mut Rig) -> String {
    let mut changes = Vec::new();
    rig.agent
        .blackboard_mut()
        .drain_changes(|key, value| changes.push(format!("{key}={value}")));
    changes.join(" ")
}

#[test]
fn changes_are_drained_once_each_or_as_a_full_log() {
    for (log, expected) in [
        (false, "n=1 state=angry"),
        (true, "state=wary n=1 state=angry"),
    ] {
        let mut rig = Rig::once("set: state = wary; n = 1; state = angry; a = false");
        rig.agent.blackboard_mut().log_every_change(log);
        rig.tick();
        assert_eq!(
            (drained(&mut rig), drained(&mut rig)),
            (expected.into(), String::new())
        );
    }
}

#[test]
fn initial_values_are_read_from_a_file_with_all_their_errors() {
    let board = Rig::from_text(EVERY_TYPE).agent.blackboard().clone();
    let read = |text: &str| {
        let mut diagnostics = Diagnostics::default();
        let node = Node::parse(&Source::new("a.yaml", text), &mut diagnostics).remove(0);
        let values = board.read_values(
            &node,
            &|name| (name == "hero").then(|| actor(5)),
            &mut diagnostics,
        );
        diagnostics.into_result(values)
    };
    let values: Vec<_> = read("{mood: 1e3, foe: hero}")
        .unwrap()
        .into_iter()
        .map(|(_, value)| value)
        .collect();
    assert_eq!(values, ["1e3".into(), actor(5).into()]);
    let errors = read("{mod: calm, mood: clam, whole: 1.5, foe: nobody}").unwrap_err();
    assert_eq!(errors.errors().count(), 4, "{errors}");
}

#[test]
fn a_write_to_a_group_board_is_seen_on_the_next_tick_and_the_last_member_wins() {
    let mut rig = Rig::from_text(
        "{version: 1, tree: main, blackboard: {me: int, leader: {type: int, shared: true, default: 0}}, \
         root: {selector: [{when: leader > 0, sequence: [log: led by $leader, idle]}, [set: leader = me, log: $leader, idle]]}}",
    );
    let mut group = GroupBoard::default();
    let mut members = [1, 2].map(|me| {
        let mut member = TreeState::new(rig.agent.tree(), Rng::new(0));
        member.blackboard_mut().set("me", me).unwrap();
        group.publish(member.blackboard_mut());
        member
    });
    for expected in ["0 0", "led by 2 led by 2", ""] {
        members
            .iter_mut()
            .for_each(|member| _ = member.tick(&mut rig.stage, rig.now));
        assert_eq!(rig.log(), expected);
        members
            .iter_mut()
            .for_each(|member| _ = group.collect(member.blackboard_mut()));
        members
            .iter_mut()
            .for_each(|member| group.publish(member.blackboard_mut()));
    }
    assert_eq!(group.get("leader"), Some(&Value::Int(2)));
    assert_eq!(
        rig.set("me", 3).tick(),
        "led by 3",
        "outside a group, a shared key is the agent's own"
    );
}

#[test]
fn a_group_board_forgets_a_removed_actor() {
    let mut group = GroupBoard::default();
    group.set(&Name::new("prey"), actor(4));
    assert!(!group.forget_actor(actor(5)) && group.forget_actor(actor(4)));
    assert_eq!(group.get("prey"), Some(&Value::Unset));
}
