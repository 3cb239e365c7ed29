version: 1
scene: breach
description: Sappers go round a crate that is pushed into the gate, through a wall that falls, and onto a terrace that streams in.
level: keep.yaml
seconds: 30
actors:
  - { name: sapper, count: 3, archetype: sapper, at: { around: [-1, 0, 0], radius: 1.5 } }
script:
  - at: 0
    do:
      - add_obstacle: { name: crate, at: [7, 0.8, -3], half_size: [0.6, 0.8, 1.1] }
      - move_obstacle: { name: crate, at: [7, 0.8, 0], seconds: 1 }
  - at: 10
    do: { unload_chunk: wall }
  - at: 17
    do: { load_chunk: terrace }
expect:
  - that: the crate sends them round by the side gate, which takes longer
    never: { event: log }
    by: 4
  - happens: { event: log, text: is past the gatehouse }
    for_each: sapper_*
    by: 9
  - first: { event: chunk_unloaded, name: wall }
    before: { event: log, text: is through the wall }
  - first: { event: chunk_loaded, name: terrace }
    before: { event: log, text: is on the terrace }
  - happens: { event: log, text: is on the terrace }
    for_each: sapper_*
