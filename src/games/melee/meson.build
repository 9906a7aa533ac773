sources += files(
  'controls.c',
  'draw.c',
  'layout.c',
  'melee.c',
  'pilot.c',
  'rules.c',
  'state.c',
)
