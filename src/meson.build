strict_warnings = cc.get_supported_arguments(
  '-Wpedantic',
  '-Wconversion',
  '-Wno-enum-float-conversion', # an enum is how C11 names an integer constant
  '-Wshadow',
  '-Wcast-qual',
  '-Wformat=2',
  '-Wno-format-nonliteral',
  '-Wmissing-prototypes',
  '-Wstrict-prototypes',
  '-Wundef',
  '-Wvla',
  '-Wwrite-strings',
)
# Tables leave their last members, and end with an entry, all zero.
zero_filling = cc.get_supported_arguments('-Wno-missing-field-initializers')

static = get_option('static')
sqlite = dependency('sqlite3', version: '>= 3.16', required: get_option('arcade'), static: static)
if sqlite.found() and not static # it is loaded at run time: see arcade/database.c
  sqlite_name = host_machine.system() == 'darwin' ? 'libsqlite3.dylib' : 'libsqlite3.so.0'
  sqlite = declare_dependency(
    compile_args: '-DSQLITE_LIBRARY="@0@"'.format(sqlite_name),
    dependencies: [sqlite.partial_dependency(compile_args: true), cc.find_library('dl', required: false)],
  )
endif
libraries = [cc.find_library('m', required: false), dependency('curses', static: static), sqlite]
static_link_args = ['-static', '-s', '-Wl,--gc-sections']

# Only os/ sees what a system has beyond POSIX.
posix_args = ['-D_POSIX_C_SOURCE=200809L']
system_args = ['-D_GNU_SOURCE']

# What os/ can use beyond POSIX: its macro, and a header and a name that show it to be there.
extras = {
  'HAVE_GETPEEREID': ['unistd.h', 'getpeereid'],
  'HAVE_SO_PEERCRED': ['sys/socket.h', 'SO_PEERCRED'],
}
if get_option('extras')
  extras += {
    'HAVE_CLOSEFROM': ['unistd.h', 'closefrom'],
    'HAVE_PIPE_SIZE': ['fcntl.h', 'F_SETPIPE_SZ'],
    'HAVE_PRCTL': ['sys/prctl.h', 'PR_SET_CHILD_SUBREAPER'],
    'HAVE_SCHED_GETAFFINITY': ['sched.h', 'sched_getaffinity'],
  }
endif
foreach macro, sign : extras
  # A function must also link: headers can be newer than the C library that is built for.
  declared = cc.has_header_symbol(sign[0], sign[1], args: '-D_GNU_SOURCE')
  if declared and (sign[1] == sign[1].to_upper() or cc.has_function(sign[1]))
    system_args += '-D' + macro
  endif
endforeach

# Each folder lists its own files. Those whose speed does not matter are built small, since a
# program's code counts in full towards the memory of each game. Those that most games never run
# are linked side by side, since the kernel maps the pages around each one that is used.
sources = []
small_sources = []
rare_sources = []
layers = ['engine', 'text', 'games', 'os', 'play', 'contest', 'store', 'room', 'arcade', 'ui', 'cli']
foreach folder : layers
  subdir(folder)
endforeach

for_size = get_option('optimization') == '3' ? ['optimization=s'] : []
os_library = static_library(
  'os',
  os_sources,
  c_args: system_args + strict_warnings + zero_filling,
  override_options: for_size,
)
small_library = static_library(
  'small',
  small_sources + rare_sources,
  c_args: posix_args + strict_warnings + zero_filling,
  override_options: for_size,
  dependencies: libraries,
)
library = static_library(
  'spaceballs',
  sources,
  asset_table,
  c_args: posix_args + strict_warnings + zero_filling,
  link_whole: [os_library, small_library],
  dependencies: libraries,
)
spaceballs_dep = declare_dependency(
  link_with: library,
  include_directories: '.',
  compile_args: system_args + zero_filling,
  dependencies: libraries,
)

main_source = files('cli/main.c')
spaceballs = executable(
  'spaceballs',
  main_source,
  c_args: strict_warnings,
  link_args: static ? static_link_args : [],
  # Each folder's code then stays together, so that fewer pages of it are mapped while not in use.
  link_whole: library,
  dependencies: spaceballs_dep,
  install: true,
)
