sources += files(
  'guest.c',
  'host.c',
  'join_code.c',
  'joiner.c',
  'listener.c',
  'messages.c',
)
