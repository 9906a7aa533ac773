bench_guard = executable(
  'bench-guard',
  ['guard.c', '../support/daredevil.c'],
  include_directories: '..',
  dependencies: spaceballs_dep,
)
benchmark('guard', bench_guard, timeout: 3600)

bench_tick = executable('bench-tick', 'tick.c', dependencies: spaceballs_dep)
benchmark('tick', find_program('tick.sh'), args: bench_tick, timeout: 300)

benchmark('match', find_program('match.sh'), args: spaceballs, timeout: 300)

benchmark('entrants', find_program('entrants.sh'), args: spaceballs, timeout: 300)

bench_ace = executable(
  'bench-ace',
  ['ace.c', 'sparring.c', '../support/careful.c'],
  include_directories: '..',
  dependencies: spaceballs_dep,
)
benchmark('ace', bench_ace, args: '200', timeout: 3600)

bench_statistics = executable(
  'bench-statistics',
  ['statistics.c', '../contest/field.c'],
  include_directories: '..',
  dependencies: spaceballs_dep,
)
benchmark('statistics', bench_statistics, timeout: 600)

bench_daily = executable(
  'bench-daily',
  [
    'daily.c',
    'person.c',
    '../support/blind.c',
    '../support/careful.c',
    '../support/regular.c',
    '../support/solution.c',
  ],
  include_directories: '..',
  dependencies: spaceballs_dep,
)
benchmark('daily', bench_daily, timeout: 600)

bench_blind = executable(
  'bench-blind',
  ['blind.c', '../support/blind.c', '../support/solution.c'],
  include_directories: '..',
  dependencies: spaceballs_dep,
)
benchmark('blind', bench_blind, timeout: 3600)

bench_skill = executable('bench-skill', 'skill.c', dependencies: spaceballs_dep)
benchmark('skill', bench_skill, timeout: 600)

bench_voyage = executable(
  'bench-voyage',
  [
    'voyage.c',
    'voyage_runs.c',
    '../support/outlook.c',
    '../support/tactics.c',
    '../support/voyager.c',
  ],
  include_directories: '..',
  dependencies: spaceballs_dep,
)
benchmark('voyage', bench_voyage, timeout: 3600)

bench_distance = executable(
  'bench-distance',
  ['distance.c', 'person.c'],
  include_directories: '..',
  dependencies: spaceballs_dep,
)
benchmark('distance', bench_distance, timeout: 3600)

bench_ladder = executable(
  'bench-ladder',
  ['ladder.c', 'lessons.c', 'sparring.c', '../support/careful.c'],
  include_directories: '..',
  dependencies: spaceballs_dep,
)
benchmark('ladder', bench_ladder, timeout: 3600)

bench_melee = executable(
  'bench-melee',
  ['melee.c', 'person.c', '../games/melee/trial.c'],
  include_directories: '..',
  dependencies: spaceballs_dep,
)
benchmark('melee', bench_melee, timeout: 3600)

simulated_time = shared_module(
  'simulated-time',
  'simulated_time.c',
  c_args: '-D_GNU_SOURCE',
  dependencies: meson.get_compiler('c').find_library('m'),
)
benchmark('bytes', find_program('bytes.py'), args: [spaceballs, simulated_time], timeout: 1800)

benchmark('wire', find_program('wire.py'), args: spaceballs, timeout: 600)

benchmark('lag', find_program('lag.py'), args: spaceballs, timeout: 600)

benchmark('hiding', find_program('hiding.py'), args: spaceballs, timeout: 600)

benchmark('kills', find_program('kills.py'), args: spaceballs, timeout: 600)

benchmark('room', find_program('room.py'), args: spaceballs, timeout: 600)

if sqlite.found()
  benchmark('arcade', find_program('arcade.py'), args: spaceballs, timeout: 1800)
  benchmark('soak', find_program('soak.py'), args: spaceballs, timeout: 600)
endif
