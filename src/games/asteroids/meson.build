sources += files(
  'asteroids.c',
  'controls.c',
  'draw.c',
  'enemy.c',
  'events.c',
  'pilot.c',
  'rocks.c',
  'rules.c',
  'state.c',
  'tutorial_save.c',
)
