small_sources += files(
  'boards.c',
  sqlite.found() ? 'database.c' : 'database_missing.c',
  'limits.c',
  'players.c',
  'results.c',
  'storage.c',
  'submission.c',
  'tables.c',
  'visit.c',
  'visitors.c',
)
