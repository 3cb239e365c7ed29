version: 1
scene: melee
description: A guard patrols, searches for a noise, spots the hero, and fights until it falls.
level: ../levels/courtyard.yaml
assets: [., ../queries/strafe.yaml]
seconds: 45
actors:
  - name: guard
    archetype: swordsman
    at: [0, 0, -10]
    keys:
      patrol_route: [[4, 0, -10], [4, 0, -5], [0, 0, -5], [0, 0, -10]]
  - name: hero
    body: hero
    at: [-12, 0, -10]
    plan:
      - wait_for: { event: key_changed, key: state, value: passive }
      - wait: 1
      - run_to: [-3, 0, 6]
      - walk_to: [1, 0, 0]
      - wait_for: { event: query_finished, query: strafe }
      - wait: 2
      - fight: { with: slash, pause: 2 }
script:
  - at: 6
    do: { noise: { at: [10, 0, -4] } }
expect:
  - that: the guard goes through every state
    in_order:
      - { event: route_point_reached }
      - { event: key_changed, key: state, value: investigating }
      - { event: key_changed, key: state, value: passive }
      - { event: key_changed, key: state, value: attacking }
      - { event: ability_started, ability: equip }
      - { event: ability_started, ability: combo }
      - { event: query_finished, query: strafe, picked: 1 }
      - { event: key_changed, key: state, value: being_hit }
      - { event: key_changed, key: state, value: attacking }
      - { event: key_changed, key: state, value: dead }
  - that: it draws its sword once
    after: { event: ability_ended, ability: equip }
    never: { event: ability_started, ability: equip }
