version: 1
scene: factions
description: Three war bands fight one another, and their archers shoot from cover.
level: ../levels/courtyard.yaml
assets: [., ../queries/take_cover.yaml]
seconds: 60
actors:
  - { name: red_soldier, count: 3, archetype: soldier, team: 1, target: true, at: { around: [-12, 0, 2], radius: 3 } }
  - { name: red_archer, count: 2, archetype: archer, team: 1, target: true, at: { around: [-14, 0, -4], radius: 2 } }
  - { name: blue_soldier, count: 3, archetype: soldier, team: 2, target: true, at: { around: [8, 0, -6], radius: 3 } }
  - { name: blue_archer, count: 2, archetype: archer, team: 2, target: true, at: { around: [14, 0, -11], radius: 2 } }
  - { name: green_soldier, count: 3, archetype: soldier, team: 3, target: true, at: { around: [1, 0, 10], radius: 3 } }
  - { name: green_archer, count: 2, archetype: archer, team: 3, target: true, at: { around: [13, 1.5, 11], radius: 2 } }
expect:
  - { happens: { event: hit, agent: red_* } }
  - { happens: { event: hit, agent: blue_* } }
  - { happens: { event: hit, agent: green_* } }
  - that: nobody takes on a friend
    never: { event: target_changed, agent: red_*, target: red_* }
  - { never: { event: target_changed, agent: blue_*, target: blue_* } }
  - { never: { event: target_changed, agent: green_*, target: green_* } }
  - that: every archer looks for cover
    happens: { event: query_finished, query: take_cover }
    for_each: "*_archer_*"
  - that: archers reach cover
    happens: { event: log, text: is in cover }
    times: 6
  - that: archers shoot
    happens: { event: hit, ability: shoot }
    times: 6
  - that: the fight is to the death
    happens: { event: died }
    times: 5
