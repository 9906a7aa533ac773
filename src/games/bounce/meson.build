sources += files(
  'bounce.c',
  'controls.c',
  'draw.c',
  'level.c',
  'pilot.c',
  'rules.c',
)
