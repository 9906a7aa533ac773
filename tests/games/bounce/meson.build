test_sources += files(
  'levels.c',
  'rules.c',
  'solution.c',
)
