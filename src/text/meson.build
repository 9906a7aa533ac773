sources += files(
  'buffer.c',
  'choice.c',
  'error.c',
  'number.c',
  'reader.c',
  'schema.c',
  'schema_json.c',
  'utf8.c',
)
