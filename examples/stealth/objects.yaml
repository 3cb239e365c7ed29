version: 1
settings: stealth
influence:
  prey: { half_life: 40 }
barks:
  earshot: 50
  lines:
    man_down: { reply: on_my_way }
    on_my_way: { seconds: 1 }
    all_clear: { cooldown: 30 }
---
version: 1
object: bench
seats:
  - { at: [0.6, 0, -0.5], facing: [1, 0, 0] }
  - { at: [0.6, 0, 0.5], facing: [1, 0, 0] }
ability: sit
stay: 6
---
version: 1
object: alarm
approach: { gait: run }
ability: ring
effect: { noise: 3 }
cooldown: 60
---
version: 1
object: door
thing: { requires: door.open }
seats: [at: [1.2, 0, 0]]
ability: shut
effect: { opens: false }
