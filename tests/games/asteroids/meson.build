test_sources += files(
  'arcade.c',
  'contest.c',
  'controls.c',
  'crew.c',
  'opening.c',
  'picture.c',
  'pilot.c',
  'rules.c',
  'scenery.c',
  'upgrades.c',
  'voyage.c',
)
