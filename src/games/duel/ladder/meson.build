sources += files(
  'attack.c',
  'escape.c',
  'gather.c',
  'pilots.c',
  'rivals.c',
  'style.c',
)
