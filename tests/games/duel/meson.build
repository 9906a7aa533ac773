test_sources += files(
  'ace.c',
  'arena.c',
  'controls.c',
  'rules.c',
)
