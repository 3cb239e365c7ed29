version: 1
scene: siege
description: Ten raiders surround two players and take turns to strike. When one falls, they all turn on the other.
level: ../levels/courtyard.yaml
seconds: 60
actors:
  - { name: raider, count: 10, archetype: raider, at: { around: [12, 0, -12], radius: 5 } }
  - name: knight
    body: knight
    at: [2, 0, 6]
    plan:
      - fight: { with: [cut, cut, smash], pause: 1.2, hold_ground: true }
  - name: squire
    body: squire
    at: [1, 0, -6]
    plan:
      - fight: { with: [cut, throw], pause: 1.5, hold_ground: true, seconds: 18 }
      # The knight's raiders face the knight, so this takes most of them from the side or from behind.
      - fight: { with: volley, times: 3, pause: 2.5, hold_ground: true }
      - fight: { with: [cut, throw], pause: 1.5, hold_ground: true }
script:
  - at: 40
    do: { damage: { who: squire, amount: 5000 } }
expect:
  - that: at most two attack each player at a time
    at_most: 2
    from: { event: ability_started, ability: [slash, overhead] }
    to: { event: ability_ended, ability: [slash, overhead] }
    per: target
  - that: at most two hold each player's tokens
    at_most: 2
    from: { event: token_claimed }
    to: { event: token_released }
    per: target
  - that: everyone gets a role
    happens: { event: role_changed, new: role.* }
    for_each: raider_*
  - that: the others strafe
    happens: { event: query_finished, query: surround, picked: 1 }
    for_each: raider_*
    times: 3
  - that: they spread out
    keep_apart: raider_*
    after: 8
    distance: 1.2
    share: 0.8
  - that: frontal blows get parried
    happens: { event: parried, angle: { max: 75 } }
    times: 3
  - that: a blow from the side or from behind gets dodged
    in_order:
      - { event: reaction_started, reaction: dodge, rule: from_the_side }
      - { event: dodged, ability: volley }
  - that: unblockable blows get dodged
    happens: { event: dodged, ability: smash }
  - that: no unblockable blow is parried
    never: { event: parried, ability: smash }
  - that: hits draw threat
    happens: { event: threat_target_changed, target: [knight, squire] }
  - that: the fallen player's enemies move to the other
    whenever: { event: target_lost, target: squire }
    then: { event: target_changed, target: knight }
    same: agent
    within: 0.1
  - that: nobody attacks the fallen
    after: { event: died, agent: squire }
    never: { event: ability_started, target: squire }
