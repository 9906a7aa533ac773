# Each bench-NAME is built from NAME.c and these other sources.
bench_sources = {
  'guard': ['../support/daredevil.c'],
  'ace': ['sparring.c', '../support/careful.c'],
  'statistics': ['../contest/field.c'],
  'daily': [
    'person.c',
    '../support/blind.c',
    '../support/careful.c',
    '../support/regular.c',
    '../support/solution.c',
  ],
  'blind': ['../support/blind.c', '../support/solution.c'],
  'export': [],
  'skill': [],
  'solver': [],
  'voyage': [
    'voyage_runs.c',
    '../support/outlook.c',
    '../support/tactics.c',
    '../support/voyager.c',
  ],
  'distance': ['person.c'],
  'ladder': ['lessons.c', 'sparring.c', '../support/careful.c'],
  'melee': ['person.c', '../games/melee/trial.c'],
}
bench_arguments = {'ace': ['200']}
foreach name, other_sources : bench_sources
  bench = executable(
    'bench-' + name,
    [name + '.c'] + other_sources,
    include_directories: '..',
    dependencies: spaceballs_dep,
  )
  benchmark(name, bench, args: bench_arguments.get(name, []), timeout: 3600)
endforeach

bench_tick = executable('bench-tick', 'tick.c', dependencies: spaceballs_dep)
benchmark('tick', find_program('tick.sh'), args: bench_tick, timeout: 300)

bench_pipes = executable('bench-pipes', 'pipes.c', dependencies: spaceballs_dep, c_args: posix_args)
melee_starter = executable(
  'melee-starter',
  '../../data/pilots/melee.c',
  dependencies: cc.find_library('m'),
)
benchmark('pipes', bench_pipes, args: melee_starter, timeout: 300)

benchmark('match', find_program('match.sh'), args: spaceballs, timeout: 300)

benchmark('cores', find_program('cores.sh'), args: spaceballs, timeout: 900)
benchmark('recording', find_program('recording.sh'), args: spaceballs, timeout: 300)

benchmark('entrants', find_program('entrants.sh'), args: spaceballs, timeout: 300)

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
