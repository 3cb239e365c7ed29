version: 1
scene: stealth
description: A thief crosses a dark yard, kills a sentry and leaves a door open. The watch finds the body, rings the alarm, searches, and goes back to its rounds.
level: manor.yaml
seconds: 130
things:
  - { name: bench, at: [-16, 0, -12], facing: [0, 0, 1], tags: object.bench }
  - { name: bell, at: [0, 0, -13.4], facing: [0, 0, 1], tags: object.alarm }
  - { name: storeroom_door, at: [15, 0, -6.75], facing: [0, 0, 1], tags: object.door, door: { half_size: [1, 1.2, 0.1] } }
actors:
  - name: porter
    archetype: watchman
    at: [-15, 0, 1]
    facing: [0, 0, 1]
    keys:
      beat:
        - { at: [-15, 0, 1], look: [0, 0, 1], wait: 9 }
        - { at: [-15, 0, -9], use: bench }
        - { at: [-6, 0, -10], wait: 2 }
  - name: roundsman
    archetype: watchman
    at: [-6, 0, -3]
    facing: [-1, 0, 0]
    keys:
      beat:
        - { at: [-6, 0, -3], look: [-1, 0, 0], wait: 30 }
        - { at: [2, 0, -3], look: [0, 0, -1], wait: 4 }
        - { at: [13, 0, 0], look: [1, 0, 0], wait: 3 }
  - name: lookout
    archetype: watchman
    at: [-4, 0, -11]
    facing: [-1, 0, 0]
    keys: { beat: [{ at: [-4, 0, -11], look: [-1, 0, 0], wait: 20 }] }
  - name: sentry
    archetype: watchman
    at: [17, 0, 1]
    facing: [0, 0, -1]
    keys: { beat: [{ at: [17, 0, 1], look: [0, 0, -1], wait: 20 }] }
  - name: thief
    at: [-19, 0, 11]
    plan:
      - walk_to: [-9, 0, 11]
      - run_to: [17, 0, 11]
      - walk_to: [17, 0, 2.8]
      - do: { kill: sentry }
      - run_to: [15, 0, -5.5]
      - do: { open: storeroom_door }
      - run_to: [18, 0, -12]
      - do: [note: the thief leaves by the storeroom's window, despawn: thief]
expect:
  - that: the porter has the thief in sight
    happens: { event: sensed, agent: porter, sense: sight, source: thief }
    by: 6
  - that: in the dark that is not enough
    never: { event: awareness_changed, new: aware }
  - that: the porter rests on the bench
    happens: { event: object_used, agent: porter, thing: bench }
    by: 35
  - that: the body is found, called out, and the alarm rung
    in_order:
      - { event: noticed, thing: sentry }
      - { event: bark_started, line: man_down }
      - { event: object_used, thing: bell }
  - that: it is found once
    after: { event: noticed, thing: sentry }
    never: { event: noticed, thing: sentry }
  - that: the alarm is rung once
    after: { event: object_used, thing: bell }
    never: { event: seat_taken, thing: bell }
  - that: the open door is noticed, and later shut
    in_order:
      - { event: noticed, thing: storeroom_door }
      - { event: object_used, thing: storeroom_door }
  - that: everyone searches
    happens: { event: query_finished, query: hiding_place, picked: 1 }
    for_each: [porter, roundsman, lookout]
    times: 2
  - that: they split up
    after: { event: object_used, thing: bell }
    by: { event: bark_started, line: all_clear }
    keep_apart: [porter, roundsman, lookout]
    distance: 3
    share: 0.7
  - that: they go back to their rounds
    after: { event: bark_started, line: all_clear }
    happens: { event: route_point_reached }
    for_each: [porter, roundsman, lookout]
  - that: the lookout stays at his post
    after: 120
    who: lookout
    stays_within: 1
    of: [-4, 0, -11]
