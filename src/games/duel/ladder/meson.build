sources += files(
  'pilots.c',
  'style.c',
  'tactics.c',
)
