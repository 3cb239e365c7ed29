version: 1
level: keep
geometry: keep.obj
nodes: { exclude: [wall, terrace] }
agents: [{ radius: 0.4, height: 1.8, climb: 0.4 }]
chunks:
  wall: { geometry: keep.obj, nodes: { include: [wall] } }
  terrace: { geometry: keep.obj, nodes: { include: [terrace] }, loaded: false }
