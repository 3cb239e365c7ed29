# The courtyard's dividing wall runs along x = -6, and ends at z = 4.
version: 1
scene: sneak
description: A thief is glimpsed and forgotten, is heard round the end of a wall, and is caught when the guard calls its ally.
level: ../levels/courtyard.yaml
seconds: 50
actors:
  - { name: guard, archetype: watchman, at: [-3, 0, -2], facing: [0, 0, 1] }
  - { name: ally, archetype: watchman, at: [14, 0, -12], facing: [1, 0, 0] }
  - name: thief
    at: [-9, 0, 3]
    plan:
      - walk_to: [-6.3, 0, 6.4]
      - wait_for: { event: awareness_changed, agent: guard, new: suspicious }
      - run_to: [-9, 0, 2]
      - walk_to: [-8, 0, -10]
      - wait_for: { event: note }
      - noise: 1
      - walk_to: [-8, 0, 1]
      - noise: 1
script:
  - at: 14
    do: { note: the thief knocks over a jar nine metres from the guard but a long walk away }
expect:
  - that: awareness builds, and fades when the thief hides
    by: { event: note }
    in_order:
      - { event: sensed, agent: guard, sense: sight }
      - { event: awareness_changed, agent: guard, new: suspicious }
      - { event: lost, agent: guard, sense: sight }
      - { event: awareness_changed, agent: guard, new: unaware }
  - that: a glimpse is not enough
    by: { event: note }
    never: { event: awareness_changed, new: aware }
  - that: no noise passes through the wall
    after: { event: note }
    by: 19
    never: { event: sensed, sense: hearing }
  - that: a noise travels round the wall's end
    after: 19
    in_order:
      - { event: noise_made, agent: thief }
      - { event: sensed, agent: guard, sense: hearing }
      - { event: key_changed, agent: guard, key: mood, value: searching }
      - { event: awareness_changed, agent: guard, new: aware }
  - that: the guard calls its ally
    whenever: { event: awareness_changed, agent: guard, new: aware }
    then: { event: sensed, agent: ally, sense: team, source: thief }
    within: 1.5
  - that: both seize the thief
    happens: { event: hit, target: thief }
    for_each: [guard, ally]
