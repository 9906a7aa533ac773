small_sources += files('login.c')
rare_sources += files(
  'admission.c',
  'backup.c',
  'boards.c',
  sqlite.found() ? 'database.c' : 'database_missing.c',
  'folder.c',
  'levels.c',
  'limits.c',
  'log.c',
  'players.c',
  'results.c',
  'storage.c',
  'submission.c',
  'tables.c',
  'visit.c',
  'visitors.c',
)
