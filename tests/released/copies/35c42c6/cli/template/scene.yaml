version: 1
scene: yard
description: A guard patrols, chases a thief, loses him behind the wall, and gives up.
seconds: 40
level:
  tiles:
    size: 2
    rows:
      - "............"
      - "............"
      - "............"
      - "............"
      - "..##########"
      - "............"
      - "............"
actors:
  - name: guard
    archetype: guard
    at: [22, 0, 3]
    keys:
      beat: [[20, 0, 3], [8, 0, 3]]
  - name: thief
    at: [1, 0, 7]
    plan:
      - wait_for: { event: sensed, agent: guard }
      - run_to: [22, 0, 12]
expect:
  - that: the guard patrols, chases, searches, and goes back to its beat
    in_order:
      - { event: route_point_reached }
      - { event: key_changed, key: mood, value: chasing }
      - { event: key_changed, key: mood, value: searching }
      - { event: key_changed, key: mood, value: calm }
      - { event: route_point_reached }
  - that: no search goes on for long
    whenever: { event: key_changed, key: mood, value: searching }
    then: { event: key_changed, key: mood, value: calm }
    within: 11
