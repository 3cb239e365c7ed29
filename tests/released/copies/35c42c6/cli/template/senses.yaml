version: 1
mapping: guard_senses
rules:
  - on: seeing
    set: { mood: chasing, intruder: source }
  - on: unsensed
    source: intruder
    after: 1
    set: { mood: searching, last_seen: position, intruder: null }
