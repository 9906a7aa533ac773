sources += files(
  'asteroids.c',
  'controls.c',
  'draw.c',
  'enemy.c',
  'events.c',
  'pilot.c',
  'rewards.c',
  'rocks.c',
  'rules.c',
  'ship.c',
  'sight.c',
  'state.c',
)
small_sources += files('opening.c') # it only reads files, before play begins
