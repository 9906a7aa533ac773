sources += files(
  'effects.c',
  'game.c',
  'ghost.c',
  'goal.c',
  'registry.c',
  'scene.c',
  'steering.c',
)
small_sources += files('assets.c', 'campaign.c', 'daily.c', 'mission.c', 'voyage.c')
# Linked in this order. The duel takes the most memory; at one end, it maps least of the others.
subdir('melee')
subdir('asteroids')
subdir('bounce')
subdir('duel')
rare_sources += files(
  'counting.c',
  'edited_map.c',
  'feasibility.c',
  'score_challenge.c',
)
