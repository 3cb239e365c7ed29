use foeman_bt::*;
use foeman_core::{GameTime, Rng};

const BUSY: &str = "
version: 1
tree: busy
blackboard: {n: {type: int, default: 0}, state: {enum: [p, q], default: p}, word: name}
root:
  services: [{set: 'n = (n + 1) % 7; state = n > 3 ? q : p; word = state', every: 0}]
  parallel:
    - repeat: forever
      selector:
        - {when: state == q and now() > 0, cooldown: 1, shuffled_sequence: [wait: 1, log: $n, send_event: hi]}
        - utility: [{score: 'min(n, 3)', wait: 2}, {score: 2, time_limit: 1, do: idle}]
        - wait: 1
    - {repeat: forever, wait_for_event: ping}
";

#[test]
fn a_warm_agent_allocates_nothing() {
    let trees = Trees::<()>::from_text(BUSY, &NodeRegistry::new(), &()).unwrap();
    let (mut agent, ping) = (
        TreeState::new(trees.get("busy").unwrap(), Rng::new(1)),
        Message::new("ping"),
    );
    agent.blackboard_mut().log_every_change(true);
    let mut changes = 0;
    let mut play = |ticks: std::ops::Range<u32>| {
        for tick in ticks {
            agent.deliver(ping.clone());
            agent.tick(&mut (), GameTime::new(f64::from(tick) / 2.0));
            agent.blackboard_mut().drain_changes(|_, _| changes += 1);
        }
    };
    assert!(allocation_counter::measure(|| play(0..200)).count_total > 0);
    assert_eq!(
        allocation_counter::measure(|| play(200..600)).count_total,
        0
    );
    assert!(changes > 600);
}
