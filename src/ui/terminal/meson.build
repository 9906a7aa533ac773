small_sources += files(
  'color_codes.c',
  'decoder.c',
  'pacer.c',
  'questions.c',
  'tty.c',
)
