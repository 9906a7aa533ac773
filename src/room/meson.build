small_sources += files('player_name.c')
rare_sources += files(
  'acceptor.c',
  'broadcast.c',
  'client.c',
  'directory.c',
  'frame.c',
  'join_code.c',
  'lobby.c',
  'member.c',
  'messages.c',
  'room.c',
  'shared_game.c',
)
