sources += files(
  'match.c',
  'octave.c',
  'tally.c',
  'tournament.c',
)
