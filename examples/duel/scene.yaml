version: 1
scene: duel
description: A champion closes in, chains and feints its blows, punishes a heal, and gives up at its leash. Then six thralls surround the hero as he walks on.
seconds: 80
actors:
  - { name: champion, archetype: champion, at: [0, 0, 0], facing: [-1, 0, 0] }
  - { name: thrall, count: 6, archetype: thrall, at: { around: [-46, 0, 6], radius: 3 }, spawned: false }
  - name: hero
    body: hero
    at: [-12, 0, 0]
    token_budgets: { token.attack: 1 }
    plan:
      - wait: 3
      - fight: { with: cut, pause: 2.5, hold_ground: true, seconds: 33 }
      - wait_for: { event: action_ended, agent: champion, reason: completed }
      - fight: { with: drink, on: hero, times: 1 }
      - wait: 1
      - run_to: [-40, 0, 0]
      - do: { spawn: { who: thrall_* } }
      - walk_to: [-40, 0, 22]
      - walk_to: [-20, 0, 40]
expect:
  - that: the champion closes the gap with a leap that lands
    in_order:
      - { event: action_started, action: leap }
      - { event: hit, ability: leap }
    by: 6
  - that: its combos branch
    happens: { event: action_started, action: backhand }
  - that: and go on to a finisher
    happens: { event: action_started, action: [thrust, overhead] }
    times: 2
  - that: a feint leads into a real blow
    whenever: { event: feinted }
    then: { event: action_started, action: thrust }
    within: 0.2
  - that: a feint never lands
    never: { event: hit, ability: false_overhead }
  - that: the heal is punished before it takes effect
    whenever: { event: announced, ability: drink }
    then: { event: hit, ability: punish }
    within: 1.2
  - that: and so is lost
    never: { event: healed }
  - that: the champion keeps to its leash
    who: champion
    stays_within: 23
    of: [0, 0, 0]
  - that: it goes home
    after: 70
    who: champion
    stays_within: 1
    of: [0, 0, 0]
  - that: each thrall takes a slot
    happens: { event: slot_changed, slot: { min: 1 } }
    for_each: thrall_*
  - that: they stay round the hero as he walks
    after: 58
    who: thrall_*
    stays_within: 4.5
    of: hero
    share: 0.97
  - that: and apart
    after: 58
    keep_apart: thrall_*
    distance: 1.5
    share: 0.85
  - that: one strikes at a time
    at_most: 1
    from: { event: ability_started, ability: jab }
    to: { event: ability_ended, ability: jab }
  - that: their blows land on a walking man
    happens: { event: hit, ability: jab }
    out_of: { event: [hit, missed], ability: jab }
    share: 0.8
