test_sources += files(
  'angle.c',
  'ballistics.c',
  'body.c',
  'burn.c',
  'collide.c',
  'guard.c',
  'rng.c',
  'steer.c',
)
