test_sources = files(
  'support/runner.c',
  'support/careful.c',
  'support/console.c',
  'support/daredevil.c',
  'support/leftovers.c',
  'support/peer.c',
  'support/picture.c',
  'support/program.c',
  'support/pty.c',
  'support/solution.c',
  'support/sshd.c',
  'support/tmux.c',
  'support/windows.c',
  'layers.c',
  'leftovers.c',
  'text/buffer.c',
  'text/choice.c',
  'text/number.c',
  'text/reader.c',
  'text/schema.c',
  'text/utf8.c',
  'games/events.c',
  'games/mission.c',
  'games/scene.c',
  'os/child.c',
  'os/atomic_file.c',
  'os/date.c',
  'os/file.c',
  'os/signals.c',
  'os/stream.c',
  'os/batch.c',
  'os/background.c',
  'os/socket.c',
  'play/program_pilot.c',
  'contest/tournament.c',
  'contest/match.c',
  'play/live_game.c',
  'play/solutions.c',
  'store/config.c',
  'store/edges.c',
  'store/fixtures.c',
  'store/autosave.c',
  'store/keymap.c',
  'store/progress.c',
  'store/replay.c',
  'store/sample.c',
  'store/save.c',
  'store/scores.c',
  'store/theme.c',
  'room/commands.c',
  'room/host.c',
  'room/messages.c',
  'ui/canvas.c',
  'ui/controls.c',
  'ui/decoder.c',
  'ui/detail_control.c',
  'ui/display.c',
  'ui/pacer.c',
  'ui/raster.c',
  'ui/solid.c',
  'cli/campaign.c',
  'cli/kiosk.c',
  'cli/completions.c',
  'cli/manual.c',
  'cli/match.c',
  'cli/mistakes.c',
  'cli/octave.c',
  'cli/tournament.c',
  'cli/workshop.c',
  'system/asteroids.c',
  'system/bounce.c',
  'system/duel.c',
  'system/exits.c',
  'system/frames.c',
  'system/link_speed.c',
  'system/redraw.c',
  'system/run_script.c',
  'system/saves.c',
  'system/ssh.c',
  'system/terminals.c',
  'screens/saved_games.c',
  'screens/asteroids.c',
  'screens/autosave.c',
  'screens/bounce.c',
  'screens/campaign.c',
  'screens/daily.c',
  'screens/levels.c',
  'screens/scroll.c',
  'screens/duel.c',
  'screens/kiosk.c',
  'screens/look.c',
  'screens/melee.c',
  'screens/menu.c',
  'screens/settings.c',
  'screens/room.c',
  'screens/replay_viewer.c',
  'growth/new_game.c',
  'growth/new_level.c',
  'growth/sprint.c',
)
foreach folder : ['engine', 'games/asteroids', 'games/bounce', 'games/duel', 'games/melee']
  subdir(folder)
endforeach

check = dependency('check', version: '>= 0.13', required: false)
if check.found()
  subdir('growth')
  suite = executable(
    'suite',
    test_sources,
    c_args: [
      '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
      '-DSPACEBALLS_PATH="@0@"'.format(spaceballs.full_path()),
      '-DGROWN_PATH="@0@"'.format(grown.full_path()),
    ],
    link_depends: grown,
    link_args: ['-Wl,--wrap=newterm', '-Wl,--wrap=clock_date'], # see ui/display.c, screens/daily.c
    override_options: ['werror=false'],
    dependencies: [spaceballs_dep, check],
  )
  test('suite', suite, depends: spaceballs, timeout: 1800)
else
  message('Check is not installed, so the tests are left out.')
endif

subdir('bench')
subdir('solvers')

if get_option('fuzz') and cc.get_id() == 'clang'
  subdir('fuzz')
elif get_option('fuzz')
  warning('The fuzz targets need Clang, so they are left out.')
endif
