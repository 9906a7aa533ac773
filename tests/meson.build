test_sources = files(
  'support/runner.c',
  'support/console.c',
  'support/daredevil.c',
  'support/picture.c',
  'support/program.c',
  'support/pty.c',
  'support/tmux.c',
  'layers.c',
  'engine/angle.c',
  'engine/body.c',
  'engine/collide.c',
  'engine/flight.c',
  'engine/guard.c',
  'engine/rng.c',
  'engine/steer.c',
  'text/buffer.c',
  'text/choice.c',
  'text/number.c',
  'text/reader.c',
  'text/schema.c',
  'text/utf8.c',
  'games/arena.c',
  'games/asteroids.c',
  'games/bounce.c',
  'games/duel_rules.c',
  'games/helm.c',
  'games/scene.c',
  'os/child.c',
  'os/draft.c',
  'os/file.c',
  'os/signals.c',
  'os/stream.c',
  'play/batch.c',
  'play/bot.c',
  'play/league.c',
  'play/match.c',
  'play/table.c',
  'store/config.c',
  'store/fixtures.c',
  'store/keeper.c',
  'store/keymap.c',
  'store/replay.c',
  'store/sample.c',
  'store/save.c',
  'store/scores.c',
  'ui/canvas.c',
  'ui/controls.c',
  'ui/decoder.c',
  'ui/display.c',
  'ui/pacer.c',
  'ui/raster.c',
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
  'system/run_script.c',
  'system/saves.c',
  'system/terminals.c',
  'screens/archive.c',
  'screens/asteroids.c',
  'screens/bounce.c',
  'screens/duel.c',
  'screens/menu.c',
  'screens/preferences.c',
  'screens/viewer.c',
)

check = dependency('check', version: '>= 0.13', required: false)
if check.found()
  suite = executable(
    'suite',
    test_sources,
    c_args: [
      '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
      '-DSPACEBALLS_PATH="@0@"'.format(spaceballs.full_path()),
    ],
    link_args: '-Wl,--wrap=newterm', # see ui/display.c
    override_options: ['werror=false'],
    dependencies: [spaceballs_dep, check],
  )
  test('suite', suite, depends: spaceballs, timeout: 1800)
else
  message('Check is not installed, so the tests are left out.')
endif

subdir('bench')

if get_option('fuzz') and cc.get_id() == 'clang'
  subdir('fuzz')
elif get_option('fuzz')
  warning('The fuzz targets need Clang, so they are left out.')
endif
