# tic prints each description compiled, as one line that curses takes in $TERMINFO; see ncurses(3).
tic = find_program('tic')
foreach name : ['basic', 'direct', 'emulator']
  embedded += custom_target(
    name,
    input: name + '.ti',
    output: name + '.b64',
    command: [tic, '-x', '-I', '-0', '-q', '-Q2', '@INPUT@'],
    capture: true,
  )
endforeach
