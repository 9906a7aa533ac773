test_sources += files(
  'controls.c',
  'opening.c',
  'pilot.c',
  'rules.c',
  'trial.c',
)
