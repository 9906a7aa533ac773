test_sources += files(
  'ace.c',
  'arena.c',
  'controls.c',
  'foresight.c',
  'ladder.c',
  'rules.c',
)
