test_sources += files(
  'contest.c',
  'controls.c',
  'opening.c',
  'pilot.c',
  'rules.c',
  'trial.c',
)
