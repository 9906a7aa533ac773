test_sources += files(
  'angle.c',
  'ballistics.c',
  'body.c',
  'burn.c',
  'collide.c',
  'flight.c',
  'guard.c',
  'rebound.c',
  'rng.c',
  'steer.c',
)
