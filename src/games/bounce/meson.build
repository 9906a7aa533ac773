sources += files(
  'bounce.c',
  'controls.c',
  'draw.c',
  'events.c',
  'frozen_levels.c',
  'level.c',
  'pilot.c',
  'rules.c',
)
