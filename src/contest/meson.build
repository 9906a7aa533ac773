small_sources += files(
  'elo.c',
  'forfeits.c',
  'match.c',
  'octave.c',
  'results.c',
  'schedule.c',
  'sprt.c',
  'standings.c',
  'standings_json.c',
  'tally.c',
  'tournament.c',
)
