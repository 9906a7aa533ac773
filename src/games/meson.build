sources += files(
  'assets.c',
  'effects.c',
  'game.c',
  'registry.c',
  'scene.c',
)
subdir('asteroids')
subdir('bounce')
subdir('duel')
