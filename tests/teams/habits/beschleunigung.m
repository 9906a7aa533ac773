% A team with the habits of real ones, saved as Latin-1: Grüße aus Bremen.
% It flies straight up, and stops with an error at anything that is not as documented.
function bes = beschleunigung(spiel, farbe)
  persistent calls track
  if isempty(calls)
    calls = 0;
    clc
    tic
    pause(1.1) % longer than any later tick may take
    pause
    disp(['Grüße von ' farbe])
  end
  calls = calls + 1;
  track(calls, :) = spiel.(farbe).pos;
  check_fields(spiel, farbe, calls, track);
  bes = [0; 1];
  if calls <= 4
    bes = visit_folder(farbe, calls);
    fclose all;
    unsuppressed = calls
  end
  [bes, count] = scaled(bes);
  assert(count, calls + min(calls, 4)); % a helper remembers, from whichever folder it is called
end

function way = visit_folder(farbe, style)
  home = pwd;
  if strcmp(farbe, 'rot')
    cd teams/rot
  else
    cd teams/blau
  end
  way = scaled(load('./way.txt'));
  if style == 1
    cd ../..
  elseif style == 2
    cd ..
    cd ..
  else
    cd(home)
  end
  assert(pwd, home);
end
