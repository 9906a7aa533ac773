small_sources += files(
  'decoder.c',
  'pacer.c',
  'tty.c',
)
