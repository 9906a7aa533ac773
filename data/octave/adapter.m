% Flies a contest team's beschleunigung.m over the spaceballs pilot protocol.
%
% The game starts Octave in a scratch folder, which holds a copy of the team's folder. The
% protocol's answers go to descriptor 3, and standard output to the log, so that whatever the team
% prints does no harm.
%
% The team shares this interpreter. So this is a locked function file, which `clear all` spares;
% no file stays open for `fclose all` to close; and once the team is on the path only built-in
% functions that Matlab has too are called, since any other name may be one of the team's own.
function spaceballs_adapter()
  mlock();
  team = getenv('SPACEBALLS_TEAM');
  prepare_octave();
  prepare_files(team);
  skip_waits_for_keys();
  stand_in_for_referee();
  try
    fly(team);
  catch failure
    fprintf(2, "\n%s\n", explain(failure, team));
    exit(1);
  end
end

function prepare_octave()
  warning('off', 'Octave:shadowed-function');
  crash_dumps_octave_core(false);
  % Like Matlab, start from the same random numbers every time, so that a game can be repeated.
  rand('state', 0);
  randn('state', 0);
  addpath(pwd());
end

% Makes the copy behave as the team's folder did under Matlab on Windows. The original referee has
% the teams in teams/rot and teams/blau. Those are real folders of links here, because `cd ../..`
% would not lead back from a link to the whole copy.
function prepare_files(team)
  [~, listing] = system('find "$SPACEBALLS_TEAM" -mindepth 1 -depth ! -type l -print0');
  paths = ostrsplit(listing, char(0), true);
  code = '';
  for path = paths
    [~, ~, extension] = fileparts(path{1});
    if any(strcmpi(extension, {'.m', '.txt', '.csv'})) && isfile(path{1})
      text = convert_to_utf8(path{1});
      code = [code merge(strcmp(extension, '.m'), text, '')];
    end
  end
  cellfun(@(path) link_spellings(path, code), paths);
  system('mkdir teams; for side in rot blau; do cp -Rs "$SPACEBALLS_TEAM" teams/$side; done');
end

% Matlab saves UTF-8 since R2020a, some editors put a byte-order mark first, and older versions
% saved Windows-1252. A team may have files of all these kinds, and Notepad's UTF-16.
function text = convert_to_utf8(path)
  file = fopen(path, 'r');
  bytes = fread(file, [1 Inf], 'uint8=>uint8');
  fclose(file);
  text = char(bytes(1 + 3 * strncmp(char(bytes), char([239 187 191]), 3):end));
  if strncmp(text, char([255 254]), 2)
    text = native2unicode(bytes(3:end), 'UTF-16LE');
  elseif ~is_utf8(text)
    text = native2unicode(uint8(text), 'CP1252');
  end
  if ~isequal(uint8(text), bytes)
    file = fopen(path, 'w');
    fwrite(file, text);
    fclose(file);
  end
end

function valid = is_utf8(text)
  valid = isempty(text) || strcmp(__u8_validate__(text), text);
end

% Windows ignores the case of names. So a file or folder gets a link in lower case, and one for each
% way in which the team's code spells it. The names of functions keep their case in Matlab too.
function link_spellings(path, code)
  name = path(find(path == '/', 1, 'last') + 1:end);
  if is_utf8(name) && ~endsWith(name, '.m')
    spellings = regexpi(code, regexptranslate('escape', name), 'match');
    for spelling = setdiff([spellings {lower(name)}], {name})
      [~] = symlink(name, [path(1:end - numel(name)) spelling{1}]);
    end
  end
end

% Nobody is there to press a key, and standard input is the game's.
function skip_waits_for_keys()
  eval('function pause(varargin), mlock(); if nargin > 0, builtin(''pause'', varargin{:}); end, end');
  pause(0);
end

% The functions of the referee, and those that need its window. A team's own come before them.
function stand_in_for_referee()
  mkdir('stubs');
  for name = {'cla', 'line', 'plot', 'quiver', 'rectangle', 'scatter', 'set', 'text'}
    write_stub(name{1}, ['handle = spaceballs_canvas(''' name{1} ''', varargin{:}); ' ...
                         'varargout = num2cell(handle + zeros(1, nargout));']);
  end
  for name = {'annotation', 'axes', 'axis', 'clf', 'drawnow', 'figure', 'fill', 'gca', 'gcf', ...
              'grid', 'hold', 'image', 'imshow', 'legend', 'patch', 'plot3', 'title', 'uistack', ...
              'viscircles', 'xlabel', 'xlim', 'ylabel', 'ylim'}
    write_stub(name{1}, 'varargout = num2cell(2 + zeros(1, nargout));');
  end
  for name = {'findall', 'findobj', 'get'}
    write_stub(name{1}, 'varargout = {[]};');
  end
  for name = {'isgraphics', 'ishandle', 'ishghandle', 'isvalid'}
    write_stub(name{1}, 'varargout = {varargin{1} > 0};');
  end
  write_stub('delete', ['if ischar(varargin{1}), cellfun(@unlink, glob(varargin)); ' ...
                        'else, spaceballs_canvas(''delete'', varargin{:}); end']);
  write_stub('schnitt_kreis_bande', ['k = varargin{1}; ' ...
             'varargout = {any(k.pos - k.radius <= 0) || any(k.pos + k.radius >= 1)};']);
  write_stub('schnitt_kreis_kreis', ['[a, b] = varargin{:}; ' ...
             'varargout = {(a.radius + b.radius) ^ 2 >= sum((a.pos(:) - b.pos(:)) .^ 2)};']);
  addpath([pwd() '/stubs']);
end

function write_stub(name, body)
  file = fopen(['stubs/' name '.m'], 'w');
  fprintf(file, "function varargout = %s(varargin)\n  %s\nend\n", name, body);
  fclose(file);
end

function fly(team)
  greeting = read_through("\nstart");
  farbe = merge(strcmp(rest_of_line(greeting, 'side'), 'red'), 'rot', 'blau');
  words = strsplit(rest_of_line(greeting, 'rules'));
  spiel = new_game(str2double(words(2:2:end)));
  name = getenv('SPACEBALLS_NAME');
  name(isspace(name)) = ' ';
  addpath(team);
  spiel.(farbe) = introduce(spiel.(farbe), team);
  say("ready %s\n", name);
  while true
    text = read_through("\ngo");
    if isempty(text)
      return;
    end
    spiel = update(spiel, text);
    bes = direction(beschleunigung(spiel, farbe));
    say('%s', [spaceballs_canvas('flush') sprintf("%.17g %.17g\n", bes)]);
  end
end

% Few teams read these, so one whose files are missing or broken plays all the same.
function ball = introduce(ball, team)
  try
    daten = team_daten();
    ball.name = daten.name;
    ball.mitarbeiter = daten.mitarbeiter;
  end
  if exist([team '/media/logo.jpg'], 'file')
    try
      ball.logo = imread([team '/media/logo.jpg']);
    end
  end
end

function say(template, values)
  game = fopen('/dev/fd/3', 'w');
  fwrite(game, sprintf(template, values));
  fclose(game);
end

% The game's lines up to one that ends with the letters of `ending`, or '' at the end of the game.
% fgetl would wait for the character after the newline, which comes only after our answer.
function text = read_through(ending)
  text = '';
  while numel(text) < numel(ending) || ~strcmp(text(end - numel(ending) + 1:end), ending)
    part = fscanf(0, ['%[^' ending(end) ']'], 'C');
    last = fread(0, 1, 'char=>char');
    if isempty(last)
      text = '';
      return;
    end
    text = [text part last];
  end
end

function text = rest_of_line(lines, start)
  text = regexp(lines, ['^' start ' ([^\n]*)'], 'tokens', 'once', 'lineanchors'){1};
end

function spiel = new_game(rules)
  spiel = struct('dt', rules(1), 't_end', rules(1) * rules(2), 'n_t', rules(2), 'i_t', 0, 't', 0, ...
                 'bes', rules(3), 'spaceball_radius', rules(4), 'tanke_radius', rules(5), ...
                 'mine_radius', rules(6), 'kreis_radius', 0.075, 'n_mine', -1, 'n_tanke', -1, ...
                 'spielfeld_handle', 2);
  spiel.farbe = struct('rot', [1 0 0.3], 'blau', [0 0.4 1], 'gruen', [0 0.8 0.32], ...
                       'hellrot', [1 0.6 0.72], 'hellblau', [0.6 0.76 1], ...
                       'grau', [0.4 0.4 0.4], 'hellgrau', [0.8 0.8 0.8]);
  spiel.rot = struct('pos', [0 0], 'ges', [0 0], 'bes', [0 0], 'radius', rules(4), 'getankt', 0, ...
                     'punkte', 0, 'ereignis', '', 'spur', zeros(rules(2), 2), ...
                     'name', 'rot', 'mitarbeiter', {{}}, 'logo', zeros(1, 1, 3, 'uint8'));
  spiel.blau = spiel.rot;
  spiel.blau.name = 'blau';
end

% A 1xn struct array, which is still a struct when n is 0.
function objects = read_objects(text, keyword, radius)
  lines = regexp(text, ['^' keyword ' [^\n]*'], 'match', 'lineanchors');
  places = reshape(sscanf([lines{:} ''], [keyword ' %f %f']), 2, [])';
  objects = struct('pos', reshape(num2cell(places, 2), 1, []), 'radius', radius, 'graphics_handle', 0);
end

function spiel = update(spiel, text)
  spiel.i_t = sscanf(rest_of_line(text, 'tick'), '%f');
  spiel.t = spiel.i_t * spiel.dt;
  for side = {'rot', 'blau'; 'red', 'blue'}
    values = sscanf(rest_of_line(text, ['ball ' side{2}]), '%f')';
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
    spiel.tanke = read_objects(text, 'fuel', spiel.tanke_radius);
    spiel.mine = read_objects(text, 'mine', spiel.mine_radius);
    spiel.n_tanke = numel(spiel.tanke);
    spiel.n_mine = numel(spiel.mine);
  end
end

function bes = direction(bes)
  numeric = isnumeric(bes) || islogical(bes);
  if numeric && numel(bes) == 1 && imag(bes) ~= 0
    error('beschleunigung returned a complex number; expected [real(z) imag(z)]');
  elseif numeric && any(imag(bes(:)) ~= 0)
    fprintf(2, ["\nspaceballs: hint: beschleunigung returned a complex direction, and only its " ...
                "real part counts; look for sqrt of a negative number, or acos or asin beyond 1\n"]);
  end
  if numeric && numel(bes) == 1 && bes == 0
    bes = [0 0];
  end
  if ~numeric || numel(bes) ~= 2
    error('beschleunigung returned a %dx%d %s; expected a 1x2 direction, or 0', ...
          size(bes, 1), size(bes, 2), class(bes));
  end
  bes = full(real(double(bes)));
end

% One line, since a forfeit's message quotes only the last line of the log.
function text = explain(failure, team)
  text = failure.message;
  try
    regexp(text, '.', 'once');
  catch % regexp insists on valid UTF-8
    text(text > 127) = '?';
  end
  missing = regexp(text, '^''(\w+)'' undefined', 'tokens', 'once');
  if ~isempty(missing)
    text = [text why_missing([team '/' missing{1}])];
  end
  text = regexprep(text, {'^parse error near line (\d+) of file [^\n]*/([^\n]*)', '\s+'}, {'$2:$1:', ' '});
  for frame = failure.stack(:)'
    if strncmp(frame.file, [team '/'], numel(team) + 1) || ~isempty(strfind(frame.file, '/teams/'))
      file = frame.file(find(frame.file == '/', 1, 'last') + 1:end);
      text = sprintf('%s:%d: %s', file, frame.line, text);
      return;
    end
  end
end

function text = why_missing(stem)
  text = '';
  for extension = {'.mexw32', '.mexw64', '.mexa64', '.mexmaci64', '.mexmaca64'}
    if exist([stem extension{1}], 'file')
      text = ['; its ' extension{1} ' file is for Matlab: rebuild it with `mkoctfile --mex`'];
    end
  end
  if exist([stem '.p'], 'file')
    text = '; Octave cannot run compiled .p files';
  end
end
