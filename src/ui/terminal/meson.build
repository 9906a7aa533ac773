sources += files(
  'decoder.c',
  'key_places.c',
  'pacer.c',
  'sequence.c',
  'tty.c',
)
