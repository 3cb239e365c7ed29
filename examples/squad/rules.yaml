version: 1
settings: squad
tokens:
  token.fire: { budget: 2, reissue_delay: 0.2 }
influence:
  danger: { half_life: 0.3 }
barks:
  earshot: 40
  lines:
    flanking: { seconds: 1, cooldown: 6, reply: covering }
    covering: { seconds: 0.8 }
    reloading: { seconds: 0.8, cooldown: 6 }
    grenade: { seconds: 0.8, interrupts: true }
    fall_back: { seconds: 1.2, cooldown: 30, interrupts: true }
---
version: 1
squad: fireteam
rank: rank
morale: { loss: 0.3, leader_loss: 0.1, recovery: 0.002 }
jobs:
  - { tag: job.fall_back, priority: 3, when: { losses: { min: 2 } } }
  - { tag: job.suppress, priority: 2, limit: 1, needs_target: true }
  - tag: job.flank
    priority: 1
    limit: 1
    needs_target: true
    when: { members: { min: 3 }, morale: { min: 0.5 } }
    scorers:
      - distance: { optimal_min: 0, optimal_max: 10, max: 60, clamp_to_zero: false }
  - { tag: job.hold }
