sources += files(
  'tactics.c',
  'pilots.c',
  'style.c',
)
