sources += files(
  'asteroids.c',
  'controls.c',
  'draw.c',
  'earlier/saucers.c',
  'earlier/waves.c',
  'enemy.c',
  'events.c',
  'pilot.c',
  'rewards.c',
  'rocks.c',
  'rulebook.c',
  'rules.c',
  'schema.c',
  'ship.c',
  'shots.c',
  'sight.c',
  'state.c',
)
small_sources += files('opening.c', 'voyage/catalog.c')
# Only a voyage runs this code.
rare_sources += files(
  'contest.c',
  'counters.c',
  'enemy_types.c',
  'voyage/cards.c',
  'voyage/devices.c',
  'voyage/draw_cards.c',
  'voyage/draw_field.c',
  'voyage/draw_panels.c',
  'voyage/groups.c',
  'voyage/sectors.c',
  'voyage/upgrades.c',
  'voyage/voyage.c',
)
rare_sources += files('time_trial.c')
