sources += files(
  'buffer.c',
  'choice.c',
  'error.c',
  'json.c',
  'number.c',
  'reader.c',
  'schema.c',
  'utf8.c',
)
rare_sources += files(
  'problems.c',
)
