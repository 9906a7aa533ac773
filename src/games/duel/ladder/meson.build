sources += files(
  'attack.c',
  'detour.c',
  'escape.c',
  'gather.c',
  'pilots.c',
  'rivals.c',
  'style.c',
)
