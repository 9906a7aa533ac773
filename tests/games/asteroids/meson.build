test_sources += files(
  'arcade.c',
  'controls.c',
  'opening.c',
  'rules.c',
  'scenery.c',
)
