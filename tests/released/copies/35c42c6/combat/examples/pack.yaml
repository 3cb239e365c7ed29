# Two press the attack, two work round the sides, and the rest keep their distance.
version: 1
role_set: pack
roles:
  - tag: role.attacker
    limit: 2
    priority: 2
    scorers:
      - distance: { optimal_min: 0, optimal_max: 2.5, max: 20, clamp_to_zero: false }
    range: 1.5
    gait: run
  - tag: role.flanker
    limit: 2
    priority: 1
    scorers:
      - distance: { optimal_min: 3, optimal_max: 6, max: 20, clamp_to_zero: false }
    range: 4
    gait: run
  - tag: role.waiter
    range: 7
    gait: walk
