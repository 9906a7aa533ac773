test_sources += files(
  'arcade.c',
  'controls.c',
  'crew.c',
  'opening.c',
  'pilot.c',
  'rules.c',
  'scenery.c',
  'upgrades.c',
  'voyage.c',
)
