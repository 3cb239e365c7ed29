version: 1
scene: horde
description: Two thousand shamblers chase a survivor who runs from hall to hall.
level: halls.yaml
seconds: 20
actors:
  - { name: shambler, count: 2000, archetype: shambler }
  - name: survivor
    body: survivor
    at: [10, 0, 10]
    plan:
      - run_to: [50, 0, 10]
      - run_to: [50, 0, 30]
      - noise: 1
      - wait: 10
expect:
  - that: every one of them takes up the chase
    happens: { event: target_changed, target: survivor }
    for_each: shambler_*
    by: 1
  - that: the survivor gets through three doors
    happens: { event: noise_made }
  - that: they catch up
    happens: { event: hit, target: survivor }
    times: 20
