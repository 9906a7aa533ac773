sources += files(
  'bounce.c',
  'controls.c',
  'counters.c',
  'draw.c',
  'events.c',
  'frozen_levels.c',
  'level.c',
  'pilot.c',
  'rules.c',
)
