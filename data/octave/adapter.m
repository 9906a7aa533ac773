% Flies a contest team's beschleunigung.m over the spaceballs pilot protocol.
%
% The game starts Octave in a scratch folder in which teams/rot and teams/blau both lead to the
% team's folder. The protocol's answers go to descriptor 3, and standard output to the log, so
% that whatever the team prints does no harm.
1;

function ball = spaceballs_new_ball(radius, ticks)
  ball = struct('pos', [0 0], 'ges', [0 0], 'bes', [0 0], 'radius', radius, 'getankt', 0, ...
                'punkte', 0, 'ereignis', '', 'spur', zeros(ticks, 2));
end

function spiel = spaceballs_new_game(rules)
  spiel = struct('dt', rules(1), 't_end', rules(1) * rules(2), 'n_t', rules(2), 'i_t', 0, 't', 0, ...
                 'bes', rules(3), 'spaceball_radius', rules(4), 'tanke_radius', rules(5), ...
                 'mine_radius', rules(6), 'kreis_radius', 0.075, 'n_mine', -1, 'n_tanke', -1);
  spiel.farbe = struct('rot', [1 0 0], 'blau', [0 0 1], 'gruen', [0 0.7 0], ...
                       'hellrot', [1 0.7 0.7], 'hellblau', [0.7 0.7 1], ...
                       'grau', [0.5 0.5 0.5], 'hellgrau', [0.9 0.9 0.9]);
  spiel.rot = spaceballs_new_ball(rules(4), rules(2));
  spiel.blau = spiel.rot;
end

% A 1xn struct array, which is still a struct when n is 0.
function objects = spaceballs_objects(text, keyword, radius)
  lines = regexp(text, ['^' keyword ' [^\n]*'], 'match', 'lineanchors');
  places = reshape(sscanf([lines{:} ''], [keyword ' %f %f']), 2, [])';
  objects = struct('pos', reshape(num2cell(places, 2), 1, []), 'radius', radius, 'graphics_handle', 0);
end

% The game's lines up to one that ends with the letters of `ending`, or '' at the end of input.
% fgetl would wait for the character after the newline, which comes only after our answer.
function text = spaceballs_read_through(ending)
  text = '';
  while numel(text) < numel(ending) || ~strcmp(text(end - numel(ending) + 1:end), ending)
    part = fscanf(stdin, ['%[^' ending(end) ']'], 'C');
    last = fread(stdin, 1, 'char=>char');
    if isempty(last)
      text = '';
      return;
    end
    text = [text part last];
  end
end

function text = spaceballs_line(lines, start)
  text = regexp(lines, ['^' start ' ([^\n]*)'], 'tokens', 'once', 'lineanchors'){1};
end

function spiel = spaceballs_update(spiel, text)
  spiel.i_t = str2double(spaceballs_line(text, 'tick'));
  spiel.t = spiel.i_t * spiel.dt;
  for side = {'rot', 'blau'; 'red', 'blue'}
    values = sscanf(spaceballs_line(text, ['ball ' side{2}]), '%f')';
    ball = spiel.(side{1});
    ball.pos = values(1:2);
    ball.ges = values(3:4);
    ball.bes = values(5:6);
    ball.getankt = values(7);
    if spiel.i_t > 1
      ball.spur(spiel.i_t - 1, :) = ball.pos;
    end
    spiel.(side{1}) = ball;
  end
  if numel(strfind(text, 'fuel')) ~= spiel.n_tanke || numel(strfind(text, 'mine')) ~= spiel.n_mine
    spiel.tanke = spaceballs_objects(text, 'fuel', spiel.tanke_radius);
    spiel.mine = spaceballs_objects(text, 'mine', spiel.mine_radius);
    spiel.n_tanke = numel(spiel.tanke);
    spiel.n_mine = numel(spiel.mine);
  end
end

function bes = spaceballs_ask(spiel, farbe)
  bes = beschleunigung(spiel, farbe);
  if isequal(bes, 0)
    bes = [0 0];
  end
  if ~(isnumeric(bes) || islogical(bes)) || numel(bes) ~= 2
    error('beschleunigung returned a %s %s; expected a 1x2 direction, or 0', mat2str(size(bes)), class(bes));
  end
  bes = real(double(bes));
end

function spaceballs_fly(team)
  answers = fopen('/dev/fd/3', 'w');
  greeting = spaceballs_read_through("\nstart\n");
  farbe = merge(strcmp(spaceballs_line(greeting, 'side'), 'red'), 'rot', 'blau');
  words = strsplit(spaceballs_line(greeting, 'rules'));
  spiel = spaceballs_new_game(str2double(words(2:2:end)));
  addpath(team);
  [~, name, extension] = fileparts(team);
  fprintf(answers, "ready %s\n", regexprep([name extension], '\s', ' '));
  fflush(answers);
  while true
    text = spaceballs_read_through("\ngo");
    if isempty(text)
      return;
    end
    spiel = spaceballs_update(spiel, text);
    fprintf(answers, "%.17g %.17g\n", spaceballs_ask(spiel, farbe));
    fflush(answers);
  end
end

% Contest files are often Latin-1. Read as that, any bytes at all are valid text.
if exist('__mfile_encoding__')
  __mfile_encoding__('ISO-8859-1');
end
warning('off', 'Octave:shadowed-function');
crash_dumps_octave_core(false);
try
  spaceballs_fly(getenv('SPACEBALLS_TEAM'));
catch failure
  place = '';
  if ~isempty(failure.stack) && ~strncmp(failure.stack(1).name, 'spaceballs_', 11)
    place = sprintf('%s:%d: ', failure.stack(1).name, failure.stack(1).line);
  end
  fflush(stdout);
  fprintf(stderr, "\n%s%s\n", place, regexprep(failure.message, '\s+', ' '));
  fflush(stderr);
  exit(1);
end
