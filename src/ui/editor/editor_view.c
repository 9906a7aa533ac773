#include "ui/editor/editor_view.h"

#include "text/utf8.h"
#include "ui/picture/dots.h"
#include "ui/screens/page.h"

#include <ctype.h>
#include <string.h>

enum {
    GRID_LINES = 10,
    MAX_PATH_DOTS = 600,
    KEY_COLUMNS = 7,
    ROOMY_COLUMNS = 14, /* a narrower margin has room only for a key and a word */
    ROOMY_ROWS = 8,
    MAX_SIDE_COLUMNS = 22,
    MAX_THROWS_LISTED = 4,
};

#define PATH_DOT_GAP 0.025

/* A margin of the arena, which is filled from the top. */
typedef struct {
    Canvas *canvas;
    Rect rest;
} Margin;

/* A stroke that has just been begun has no length, which is no mistake of the maker's. */
static int problems_to_show(const MapCursor *cursor)
{
    return map_cursor_is_unfinished(cursor) ? 0
                                            : int_min(cursor->map.problems.count, WARNINGS_KEPT);
}

static bool has_problem(const MapCursor *cursor, const MapThing *thing)
{
    for (int i = 0; i < problems_to_show(cursor); i++)
        if (thing->line > 0 && cursor->map.problems.lines[i] == thing->line)
            return true;
    return false;
}

static void add_path(Scene *scene, const Ghost *path)
{
    Vec last = ghost_position(path, 0);
    for (int tick = 1, dots = 0; tick <= path->ticks && dots < MAX_PATH_DOTS; tick++) {
        const Vec at = ghost_position(path, tick);
        if (vec_distance(at, last) < PATH_DOT_GAP)
            continue;
        scene_dot(scene, ROLE_RED, at, ':');
        last = at;
        dots++;
    }
}

static void compose(Scene *scene, const MapCursor *cursor)
{
    const EditedMap *map = &cursor->map;
    scene_clear(scene);
    scene->at_rest = true;
    scene->frame = map->maps->editing->frame;
    for (int x = 1; x < GRID_LINES; x++)
        for (int y = 1; y < GRID_LINES; y++)
            scene_dot(scene, ROLE_FAINT, vec((double)x / GRID_LINES, (double)y / GRID_LINES), '.');
    if (map->path.ticks > 0)
        add_path(scene, &map->path);
    for (const MapThing *thing = map->things; thing < map->things + map->thing_count; thing++) {
        Shape shape = thing->part->shape;
        shape.at = thing->place.ends[0];
        shape.along = vec_sub(thing->place.ends[1], shape.at);
        scene_add(scene, shape);
        if (has_problem(cursor, thing))
            scene_label(scene, ROLE_WARNING, vec_step(shape.at, shape.along, 0.5), "(!)");
    }
}

/* Stars would be taken for the grid's dots. */
static void draw_arena(Canvas *canvas, Rect arena, const Scene *scene)
{
    Look starless = *canvas->look;
    starless.detail.stars = false;
    game_layout_draw_arena(&(Canvas){&starless, canvas->width, canvas->height, canvas->cells},
                           arena, scene);
}

/* Draws brackets round the cursor's cell, and marks its row and column on the frame. */
static void draw_cursor(const MapCursor *cursor, Canvas *canvas, Rect arena)
{
    const Vec at = edited_map_round(cursor->at);
    const Dot dot = dots_at(dots_place(&(Viewport){canvas, arena}, &(Shape){.at = at}, 1));
    const int x = arena.x + dot.x / DOTS_ACROSS;
    const int y = arena.y + dot.y / DOTS_DOWN;
    const Pen ink = {cursor->carrying ? ROLE_FUEL : ROLE_ACCENT, STYLE_REVERSE};
    canvas_put(canvas, arena.x - 1, y, bold(ROLE_PLAIN), U'›');
    canvas_put(canvas, arena.x + arena.width, y, bold(ROLE_PLAIN), U'‹');
    canvas_fill(canvas, (Rect){x - 1, y, 1, 1}, COLOR_DEFAULT);
    canvas_fill(canvas, (Rect){x + 1, y, 1, 1}, COLOR_DEFAULT);
    canvas_put(canvas, x - 1, y, ink, '[');
    canvas_put(canvas, x + 1, y, ink, ']');
}

/* Returns the next row of the margin, which has no width if the margin is full. */
static Rect take_row(Margin *margin)
{
    Rect *rest = &margin->rest;
    if (rest->height <= 0)
        return (Rect){0};
    rest->height--;
    return (Rect){rest->x, rest->y++, rest->width, 1};
}

/* Leaves a row empty, if the margin has more than `needed` rows left. */
static void leave_gap(Margin *margin, int needed)
{
    if (margin->rest.height > needed)
        take_row(margin);
}

static void add_prose(Margin *margin, Pen ink, const char *text)
{
    const int rows = canvas_paragraph(margin->canvas, margin->rest, ink, text);
    margin->rest.y += rows;
    margin->rest.height -= rows;
}

static Rect add_button(EditorView *view, Margin *margin, int order)
{
    const Rect row = take_row(margin);
    if (view->button_count < EDITOR_MAX_BUTTONS) {
        view->buttons[view->button_count].area = row;
        view->buttons[view->button_count++].order = order;
    }
    return row;
}

static void add_key(EditorView *view, Margin *margin, int order, const char *key, const char *label)
{
    const Rect row = add_button(view, margin, order);
    const int used = canvas_text(margin->canvas, row.x, row.y, row.width, bold(ROLE_PLAIN), key);
    const int indent = row.width >= ROOMY_COLUMNS ? int_max(KEY_COLUMNS, used + 1) : used + 1;
    canvas_text(margin->canvas, row.x + indent, row.y, row.width - indent, pen(ROLE_FAINT), label);
}

static void add_action(EditorView *view, Margin *margin, const App *app, EditAction action)
{
    char key[KEY_NAME_SIZE];
    keymap_key_name(&app->settings.keymap, EDIT_ACTIONS, WHOLE_KEYBOARD, (int)action, key);
    add_key(view, margin, (int)action, key, EDIT_ACTIONS[action].hint);
}

static void add_part(EditorView *view, Margin *margin, const MapPart *part, int index)
{
    Canvas *canvas = margin->canvas;
    const Rect row = add_button(view, margin, ORDER_FIRST_PART + index);
    const int indent = row.width >= ROOMY_COLUMNS ? 4 : 2;
    if (row.width == 0)
        return;
    canvas_put(canvas, row.x, row.y, bold(ROLE_PLAIN), (uint32_t)('1' + index));
    canvas_text(canvas, row.x + 2, row.y, indent - 3, pen(part->shape.role), part->icon);
    canvas_text(canvas, row.x + indent, row.y, row.width - indent,
                (Pen){ROLE_PLAIN, index == view->tool ? STYLE_REVERSE : STYLE_NORMAL},
                part->keyword);
}

static void draw_tools(EditorView *view, const MapCursor *cursor, const App *app, Margin margin)
{
    const MapPart *parts = cursor->map.maps->editing->parts;
    const Keymap *keymap = &app->settings.keymap;
    Hints arrows = {0};
    char key[KEY_NAME_SIZE];
    add_prose(&margin, bold(ROLE_ACCENT), "ADD");
    for (int i = 0; parts[i].keyword; i++)
        add_part(view, &margin, &parts[i], i);
    if (margin.rest.width < ROOMY_COLUMNS) {
        keymap_key_name(keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, COMMON_HELP, key);
        leave_gap(&margin, 1);
        add_key(view, &margin, NO_ORDER, key, "keys");
        return;
    }
    leave_gap(&margin, EDIT_GRID - EDIT_GRAB + 3);
    hints_add_group(&arrows, keymap, EDIT_ACTIONS, EDIT_GRAB, WHOLE_KEYBOARD);
    add_key(view, &margin, NO_ORDER, arrows.items[0].keys, arrows.items[0].label);
    for (EditAction action = EDIT_GRAB; action <= EDIT_UNDO; action++)
        add_action(view, &margin, app, action);
    keymap_key_name(keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, COMMON_RETRY, key);
    add_key(view, &margin, ORDER_REDO, key, "redo");
    add_action(view, &margin, app, EDIT_GRID);
}

/* A problem's text goes on to say what a typed line should hold, which the editor leaves out. */
static void word_problem(const Error *problem, char out[ERROR_SIZE])
{
    size_t length = 0;
    for (const char *c = problem->message; *c && *c != ';'; c++)
        if (*c != '`')
            out[length++] = *c;
    out[length] = '\0';
    out[0] = (char)toupper((unsigned char)out[0]);
    utf8_append(out, ERROR_SIZE, ".");
}

/* Lists the values of the attempt's first lines, so that the player can make the same throws. */
static void add_attempt(Margin *margin, const EditedMap *map)
{
    const char *line = buffer_text(&map->attempt);
    if (*line)
        add_prose(margin, pen(ROLE_RED), "angle, power");
    for (int i = 0; *line && i < MAX_THROWS_LISTED; i++) {
        char values[SCENE_TEXT_SIZE];
        line += strcspn(line, " ") + 1;
        utf8_format(values, sizeof values, "%.*s", (int)strcspn(line, "\n"), line);
        line += strcspn(line, "\n") + 1;
        add_prose(margin, pen(ROLE_PLAIN), values);
    }
}

static void add_verdict(const EditorView *view, const MapCursor *cursor, Margin *margin)
{
    const EditedMap *map = &cursor->map;
    const GameMaps *maps = map->maps;
    const bool lists_throws = view->searching || map->attempt.size > 0;
    char text[ERROR_SIZE];
    if (map_cursor_is_unfinished(cursor)) {
        utf8_format(text, sizeof text, "Draw %s.", map->things[cursor->pointed].part->about);
        add_prose(margin, pen(ROLE_PLAIN), text);
        return;
    }
    for (int i = 0; i < problems_to_show(cursor); i++) {
        word_problem(&map->problems.first[i], text);
        add_prose(margin, pen(ROLE_WARNING), text);
        leave_gap(margin, 0);
    }
    if (map->solved_in > 0) {
        utf8_format(text, sizeof text, "★ solved in %d", map->solved_in);
        add_prose(margin, bold(ROLE_FUEL), text);
        utf8_format(text, sizeof text, "par is %d", maps->par(edited_map_source(map)));
        add_prose(margin, pen(ROLE_PLAIN), text);
    } else if (map->problems.count == 0 && (margin->rest.width >= ROOMY_COLUMNS || !lists_throws)) {
        add_prose(margin, pen(ROLE_PLAIN),
                  maps->solutions ? "Play it to the end to set par." : "Ready to play.");
    }
    leave_gap(margin, ROOMY_ROWS);
    if (view->searching) {
        utf8_format(text, sizeof text, "solver: %.0f%%", 100 * view->progress);
        add_prose(margin, bold(ROLE_ACCENT), text);
    } else {
        add_attempt(margin, map);
    }
}

static void draw_status(EditorView *view, const MapCursor *cursor, const App *app, Margin margin)
{
    const EditAction last = cursor->map.maps->solutions ? EDIT_SOLVE : EDIT_SHARE;
    const int key_rows = (int)last - EDIT_PLAY + 1;
    Margin keys = margin;
    char text[SCENE_TEXT_SIZE];
    keys.rest.y += keys.rest.height - key_rows;
    keys.rest.height = key_rows;
    margin.rest.height -= key_rows + 1;
    for (EditAction action = EDIT_PLAY; action <= last; action++)
        add_action(view, &keys, app, action);
    if (margin.rest.width >= ROOMY_COLUMNS) {
        utf8_format(text, sizeof text, "at %.3f %.3f", cursor->at.x, cursor->at.y);
        add_prose(&margin, pen(ROLE_PLAIN), text);
        utf8_format(text, sizeof text, "grid %g", map_cursor_spacing(cursor));
        add_prose(&margin, pen(ROLE_FAINT), text);
        leave_gap(&margin, 0);
    }
    add_verdict(view, cursor, &margin);
}

/* Says what the keys would do where the cursor is. Once the map has been changed, it says nothing
 * of an empty place. */
static void advise(const MapCursor *cursor, const App *app, Caption *advice)
{
    char text[SCENE_TEXT_SIZE];
    if (cursor->pointed == NO_THING && cursor->map.undone.size == 0)
        scene_caption(advice, ROLE_ACCENT, "a digit adds a thing at the cursor");
    if (cursor->pointed == NO_THING)
        return;
    const MapPart *part = cursor->map.things[cursor->pointed].part;
    const bool whole = cursor->hold == HOLD_WHOLE;
    if (cursor->carrying)
        utf8_format(text, sizeof text, "move %s%s, then {grab}", whole ? "the " : "this end",
                    whole ? part->keyword : "");
    else
        utf8_format(text, sizeof text, "%s · {grab} moves %s", part->keyword,
                    whole ? "it" : "this end");
    advice->role = cursor->carrying ? ROLE_FUEL : ROLE_ACCENT;
    hints_expand(text, &app->settings.keymap, EDIT_ACTIONS, advice->text, sizeof advice->text);
}

void editor_view_draw(EditorView *view, const MapCursor *cursor, App *app, Canvas *canvas)
{
    const Rect arena = app_layout(app).arena;
    const int gap = arena.x > ROOMY_COLUMNS + 2 ? 2 : 1; /* with the frame */
    const int width = int_min(arena.x - gap, MAX_SIDE_COLUMNS);
    const Keymap *keymap = &app->settings.keymap;
    Rect foot = {0, arena.y + arena.height, canvas->width, 1};
    Scene *scene = &app->scene;
    Hints bar = {0};
    compose(scene, cursor);
    scene->title = view->title;
    draw_arena(canvas, arena, scene);
    view->button_count = 0;
    draw_tools(view, cursor, app,
               (Margin){canvas, {arena.x - gap - width, arena.y, width, arena.height}});
    draw_status(view, cursor, app,
                (Margin){canvas, {arena.x + arena.width + gap, arena.y, width, arena.height}});
    if (view->answer.text[0])
        scene->advice = view->answer;
    else
        advise(cursor, app, &scene->advice);
    hints_add_common(&bar, keymap, COMMON_HELP, NULL);
    hints_add_common(&bar, keymap, COMMON_MENU, "leave");
    hints_add_common(&bar, keymap, COMMON_QUIT, NULL);
    game_layout_draw_bar(canvas, foot, scene, &bar);
    draw_cursor(cursor, canvas, arena);
}

void editor_view_draw_map(const MapCursor *cursor, App *app, Canvas *canvas, Rect area)
{
    compose(&app->scene, cursor);
    draw_arena(canvas, game_layout_square(rect_grown(area, -1), app->look.cell_aspect),
               &app->scene);
}

int editor_view_order_at(const EditorView *view, const Event *event)
{
    for (int i = 0; i < view->button_count; i++)
        if (event_is_in(event, view->buttons[i].area))
            return view->buttons[i].order;
    return NO_ORDER;
}
