test_sources += files(
  '../../support/throws.c',
  'levels.c',
  'rules.c',
)
