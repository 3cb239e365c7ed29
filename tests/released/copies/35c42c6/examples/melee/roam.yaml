# Nobody has a place, so each gets a seeded one, and the scene runs on any level.
version: 1
scene: roam
description: Forty guards hunt two players who roam the level.
level: ../levels/courtyard.yaml
assets: [., ../queries/strafe.yaml]
seconds: 60
actors:
  - { name: guard, count: 40, archetype: swordsman }
  - name: player
    count: 2
    body: wanderer
    plan:
      - roam: { gait: run, seconds: 6 }
      - noise: 1.5
      - wait: 6
      - repeat
expect:
  - happens: { event: hit, target: player_* }
    times: 10
  - happens: { event: query_finished, query: strafe, picked: 1 }
    times: 5
