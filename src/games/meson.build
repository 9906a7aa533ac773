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
)
# Linked in this order. The duel takes the most memory; at one end, it maps least of the others.
subdir('melee')
subdir('asteroids')
subdir('bounce')
subdir('duel')
