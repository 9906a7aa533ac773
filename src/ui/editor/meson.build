rare_sources += files(
  'editor.c',
)
