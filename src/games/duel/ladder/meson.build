sources += files(
  'pilots.c',
  'rivals.c',
  'style.c',
  'tactics.c',
)
