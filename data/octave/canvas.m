% Stands in for the referee's window, and turns what a team draws there into `draw` lines.
%
% `name` is the function that the team called, or 'flush' for the lines of all that is drawn, if that
% has changed. A handle is a number. Only built-in functions are called, as in the adapter.
function result = spaceballs_canvas(name, varargin)
  mlock();
  persistent things handles last changed
  if isempty(last)
    things = {};
    handles = [];
    last = 100;
    changed = false;
  end
  result = 0;
  try
    switch name
      case 'flush'
        result = '';
        if changed
          changed = false;
          result = describe(things);
        end
      case 'cla'
        things = {};
        handles = [];
        changed = true;
      case 'delete'
        kept = ~any(handles == varargin{1}(:), 1);
        things = things(kept);
        handles = handles(kept);
        changed = changed || ~all(kept);
      case 'set'
        for i = find(any(handles == varargin{1}(:), 1))
          things{i} = with_properties(things{i}, varargin(2:end));
          changed = true;
        end
      otherwise
        last = last + 1;
        result = last;
        % Many teams never delete, and the newest is what matters.
        first = max(1, numel(handles) - 48);
        things = [things(first:end) {new_thing(name, varargin)}];
        handles = [handles(first:end) last];
        changed = true;
    end
  catch
    % A drawing that cannot be followed is left out: it must never cost the team its game.
  end
end

function thing = new_thing(kind, values)
  thing = struct('kind', kind, 'xdata', [], 'ydata', [], 'position', [], 'curvature', 0, ...
                 'string', '', 'visible', 'on');
  if numel(values) > 2 && isnumeric(values{3}) && isscalar(values{1}) && values{1} == 2 % the axes
    values(1) = [];
  end
  if numel(values) > 1 && isnumeric(values{1}) && isnumeric(values{2})
    [thing.xdata, thing.ydata] = values{1:2};
    thing.position = [values{1}(1) values{2}(1)];
  end
  if strcmp(kind, 'text') && numel(values) > 2
    thing.string = values{3};
  end
  if strcmp(kind, 'quiver')
    thing.xdata = values{1}(1) + [0 values{3}(1)];
    thing.ydata = values{2}(1) + [0 values{4}(1)];
  end
  thing = with_properties(thing, values);
end

function thing = with_properties(thing, values)
  for i = 1:numel(values) - 1
    if ischar(values{i}) && isfield(thing, lower(values{i}))
      thing.(lower(values{i})) = values{i + 1};
    end
  end
  thing.shapes = '';
  try
    if strcmp(thing.visible, 'on')
      thing.shapes = shapes_of(thing);
    end
  end
end

% The newest first, since the game keeps only so many shapes.
function lines = describe(things)
  lines = "draw clear\n";
  for i = numel(things):-1:1
    lines = [lines things{i}.shapes];
  end
end

function lines = shapes_of(thing)
  x = thing.xdata(:)';
  y = thing.ydata(:)';
  box = thing.position;
  if strcmp(thing.kind, 'text')
    label = char(thing.string)(1, :);
    label(double(label) < 32) = ' ';
    lines = sprintf("draw label %g %g %s\n", box(1), box(2), label(1:min(end, 60)));
  elseif strcmp(thing.kind, 'rectangle') && all(thing.curvature == 1)
    lines = sprintf("draw circle %g %g %g\n", box(1:2) + box(3:4) / 2, box(3) / 2);
  elseif strcmp(thing.kind, 'rectangle')
    lines = path_of(box(1) + box(3) * [0 1 1 0 0], box(2) + box(4) * [0 0 1 1 0]);
  elseif numel(x) == 1 || strcmp(thing.kind, 'scatter')
    lines = sprintf("draw circle %g %g 0.01\n", [x; y](:, 1:min(end, 50)));
  else
    lines = path_of(x, y);
  end
  if lines(end) ~= "\n"
    lines = '';
  end
end

% Through at most 40 of its points.
function lines = path_of(x, y)
  points = [x; y](:, round(linspace(1, numel(x), min(numel(x), 40))));
  steps = [points(:, 1:end - 1); points(:, 2:end)];
  lines = sprintf("draw line %g %g %g %g\n", steps(:, all(isfinite(steps), 1)));
end
