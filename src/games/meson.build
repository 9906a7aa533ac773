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
  'steering.c',
  'steering_draw.c',
)
subdir('melee')
subdir('asteroids')
subdir('bounce')
subdir('duel')
