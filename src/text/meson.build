sources += files(
  'buffer.c',
  'choice.c',
  'error.c',
  'number.c',
  'punctuation.c',
  'reader.c',
  'schema.c',
  'schema_json.c',
  'utf8.c',
)
