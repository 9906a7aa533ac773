small_sources += files(
  'acceptor.c',
  'broadcast.c',
  'client.c',
  'directory.c',
  'frame.c',
  'join_code.c',
  'lobby.c',
  'member.c',
  'messages.c',
  'player_name.c',
  'room.c',
  'shared_game.c',
)
