sources += files(
  'pilots.c',
)
