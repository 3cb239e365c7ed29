version: 1
scene: squad
description: Four riflemen take cover, suppress and flank a gunner, flee his grenade, and fall back when two are dead.
level: { geometry: depot.obj }
seconds: 60
actors:
  - { name: sergeant, archetype: rifleman, at: [-14, 0, 0], attributes: { rank: 2 } }
  - { name: corporal, archetype: rifleman, at: [-15, 0, 2], attributes: { rank: 1 } }
  - { name: private, count: 2, archetype: rifleman, at: { around: [-15, 0, -2], radius: 2 } }
  - name: gunner
    body: gunner
    at: [15, 0, 0]
    facing: [-1, 0, 0]
    plan:
      - fight: { with: shoot, pause: 1.5, hold_ground: true, seconds: 20 }
      - fight: { with: grenade, times: 1, hold_ground: true }
      - fight: { with: shoot, pause: 1.5, hold_ground: true }
script:
  - at: 32
    do: { damage: { who: sergeant, amount: 5000, source: gunner } }
  - at: 40
    do: { damage: { who: private_1, amount: 5000, source: gunner } }
expect:
  - that: all take cover
    happens: { event: cover_taken }
    for_each: [sergeant, corporal, private_*]
    by: 3
  - that: all get to fire
    happens: { event: ability_started, ability: [burst, long_burst] }
    for_each: [sergeant, corporal, private_*]
    by: 20
  - that: a peek finds the gunner in sight
    happens: { event: peeked, clear: true }
    out_of: { event: peeked }
    share: 0.95
  - that: the fire never lets up for long
    happens: { event: ability_started, ability: [burst, long_burst] }
    per_minute: { min: 20 }
  - that: at most two take aimed shots at a time
    at_most: 2
    from: { event: shared_token_claimed, tag: token.fire }
    to: { event: shared_token_released, tag: token.fire }
  - that: they reload before they run dry
    never: { event: ability_refused }
  - that: they reload
    happens: { event: ability_ended, ability: reload, success: true }
    times: 3
  - that: one suppresses
    happens: { event: ability_started, ability: long_burst }
    times: 4
  - that: one flanks, and another answers his call
    in_order:
      - { event: bark_started, line: flanking }
      - { event: bark_started, line: covering }
  - that: only one flanks at a time
    at_most: 1
    from: { event: job_changed, new: job.flank }
    to: { event: job_changed, old: job.flank }
  - that: the grenade is called out
    whenever: { event: landed }
    then: { event: bark_started, line: grenade }
  - that: it hurts nobody
    never: { event: hit, ability: grenade }
  - that: the corporal takes over
    whenever: { event: died, agent: sergeant }
    then: { event: leader_changed, agent: corporal }
    within: 0.1
  - that: the last two fall back
    after: { event: member_lost, losses: 2 }
    happens: { event: job_changed, new: job.fall_back }
    for_each: [corporal, private_2]
  - that: they get to the rear
    after: 54
    who: [corporal, private_2]
    stays_within: 14
    of: [-20, 0, 0]
  - that: they keep out of one another's way
    after: 6
    keep_apart: [sergeant, corporal, private_*]
    distance: 1
    share: 0.95
  - that: nobody stands about
    who: [sergeant, corporal, private_*]
    never_idle_for: 9
