rare_sources += files(
  'animation.c',
  'cast.c',
  'film.c',
  'sprites.c',
  'svg.c',
)
