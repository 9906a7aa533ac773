sources += files(
  'angle.c',
  'ballistics.c',
  'body.c',
  'burn.c',
  'collide.c',
  'guard.c',
  'protect.c',
  'rng.c',
  'steer.c',
  'torus.c',
)
