test_sources += files(
  'rules.c',
)
