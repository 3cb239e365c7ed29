version: 1
settings: siege
tokens:
  token.attack: { budget: 2, reissue_delay: 0.3 }
targeting: { cycle: 4 }
---
# Two press the attack, one works round the sides, and the rest keep their distance.
version: 1
role_set: pack
roles:
  - tag: role.attacker
    limit: 2
    priority: 2
    scorers:
      - distance: { optimal_min: 0, optimal_max: 2.5, max: 20, clamp_to_zero: false }
    range: 3
    gait: walk
  - tag: role.flanker
    limit: 1
    priority: 1
    scorers:
      - distance: { optimal_min: 3, optimal_max: 6, max: 20, clamp_to_zero: false }
    range: 4.5
    gait: run
  - tag: role.waiter
    range: 6.5
    gait: walk
---
version: 1
action_set: raider_attacks
choose: weighted
recovery: 0.3
actions:
  slash:
    weight: 3
    gates:
      - distance: { max: 2.6 }
      - token: token.attack
  overhead:
    cooldown: 6
    gates:
      - distance: { max: 2.6 }
      - token: token.attack
---
version: 1
reaction_set: raider_defences
reactions:
  parry:
    category: defence
    priority: 1
    cooldown: 2
    gates: [incoming_angle: { half_angle: 60 }, time_to_impact: { min: 0.1 }]
  dodge:
    category: defence
    cooldown: 2
rules:
  unblockable:
    stimulus: stimulus.attack_telegraphed
    requires: attack.unblockable
    links: dodge
  from_the_front:
    stimulus: stimulus.attack_telegraphed
    blocked_by: attack.unblockable
    conditions: { incoming_angle: { half_angle: 60 } }
    links: parry
  from_the_side:
    stimulus: stimulus.attack_telegraphed
    conditions: { not: { incoming_angle: { half_angle: 60 } } }
    links: dodge
