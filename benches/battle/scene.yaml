# The benchmark plays it on pandora. The knights cannot fall, so the load lasts.
version: 1
scene: battle
description: Five hundred raiders hunt four knights, who run, turn to fight, and run again.
assets: [../../examples/siege/raider.yaml, ../../examples/siege/rules.yaml, bodies.yaml]
seconds: 60
actors:
  - { name: raider, count: 500, archetype: raider }
  - name: knight
    count: 4
    body: knight
    plan:
      - roam: { gait: run, seconds: 4 }
      - fight: { with: [cut, cut, smash], pause: 0.3, seconds: 3 }
      - repeat
