sources += files(
  'controls.c',
  'counters.c',
  'draw.c',
  'events.c',
  'layout.c',
  'melee.c',
  'opening.c',
  'panels.c',
  'pilot.c',
  'rules.c',
  'state.c',
  'targets.c',
)
