rare_sources += files(
  'best_games.c',
  'elo.c',
  'entrant.c',
  'entrant_folder.c',
  'fingerprint.c',
  'match.c',
  'repeats.c',
  'results.c',
  'sprt.c',
  'standings.c',
  'tally.c',
  'tournament.c',
)
