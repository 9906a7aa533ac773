test_sources += files(
  'ace.c',
  'arena.c',
  'controls.c',
  'ladder.c',
  'rules.c',
)
