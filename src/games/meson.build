sources += files(
  'assets.c',
  'campaign.c',
  'daily.c',
  'effects.c',
  'game.c',
  'ghost.c',
  'goal.c',
  'mission.c',
  'registry.c',
  'scene.c',
)
subdir('asteroids')
subdir('bounce')
subdir('duel')
