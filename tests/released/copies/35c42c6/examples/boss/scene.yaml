version: 1
scene: boss
description: An ogre fights a tank, a mage and a healer. It follows its threat table, answers a taunt, and enrages at half health.
seconds: 45
actors:
  - { name: ogre, archetype: ogre, at: [0, 0, 0] }
  - { name: whelp, count: 3, archetype: whelp, at: { around: [0, 0, 4], radius: 2 } }
  - name: tank
    body: tank
    at: [6, 0, 0]
    plan:
      - fight: { with: bash, on: ogre, pause: 0.3, seconds: 14 }
      - fight: { with: challenge, on: ogre, times: 1 }
      - fight: { with: bash, on: ogre, pause: 0.3 }
  - name: mage
    body: mage
    at: [9, 0, -5]
    plan:
      - wait: 5
      - fight: { with: bolt, on: ogre, pause: 0.2, seconds: 8 }
  - name: healer
    body: healer
    at: [10, 0, 5]
    plan:
      - wait_for: { event: note }
      - fight: { with: mend, on: tank, pause: 0.1 }
script:
  - at: 22
    do:
      - note: a boulder falls on the ogre, and the healer sets to work
      - damage: { who: ogre, amount: 700 }
expect:
  - that: threat goes from the tank to the mage, and in the end to the healer
    in_order:
      - { event: threat_target_changed, agent: ogre, target: tank }
      - { event: threat_target_changed, agent: ogre, target: mage }
      - { event: threat_target_changed, agent: ogre, target: healer }
  - that: the ogre turns on whoever tops its table
    whenever: { event: threat_target_changed, agent: ogre, target: [mage, healer] }
    then: { event: target_changed, agent: ogre }
    same: target
    within: 0.1
  - that: a taunt pulls it off the mage
    whenever: { event: taunted }
    then: { event: target_changed, agent: ogre, old: mage, target: tank }
    within: 0.1
  - that: the second phase waits for the reaction to end
    after: { event: note }
    first: { event: reaction_ended, reaction: reel, reason: completed }
    before: { event: set_changed, new: ogre_unflinching }
  - that: the second phase brings new actions
    in_order:
      - { event: set_changed, new: ogre_enraged }
      - { event: action_started, action: pummel }
  - that: the first phase's action is gone
    after: { event: set_changed, new: ogre_enraged }
    never: { event: action_started, action: club }
  - that: one whelp bites at a time at first
    by: { event: budget_changed }
    at_most: 1
    from: { event: token_claimed, tag: token.bite }
    to: { event: token_released, tag: token.bite }
  - that: two bite at once in the second phase
    after: { event: budget_changed, budget: 2 }
    happens: { event: token_availability, tag: token.bite, budget: 2, free: 0 }
