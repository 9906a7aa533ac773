sources += files(
  'angle.c',
  'ballistics.c',
  'body.c',
  'burn.c',
  'collide.c',
  'flight.c',
  'guard.c',
  'polynomial.c',
  'rng.c',
  'steer.c',
  'terrain.c',
  'torus.c',
)
