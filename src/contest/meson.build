small_sources += files(
  'elo.c',
  'match.c',
  'octave.c',
  'results.c',
  'sprt.c',
  'standings.c',
  'tally.c',
  'tournament.c',
)
