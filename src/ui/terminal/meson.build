small_sources += files(
  'color_codes.c',
  'decoder.c',
  'pacer.c',
  'tty.c',
)
