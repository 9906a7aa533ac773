#include "ui/editor/editor.h"

#include "store/code.h"
#include "store/map_file.h"
#include "store/watched_file.h"
#include "text/choice.h"
#include "text/utf8.h"
#include "ui/editor/editor_view.h"
#include "ui/editor/map_settings.h"
#include "ui/editor/test_play.h"
#include "ui/picture/raster.h"
#include "ui/screens/help.h"
#include "ui/screens/page.h"
#include "ui/screens/sharing.h"
#include "ui/terminal/tty.h"

#include <stdlib.h>
#include <string.h>

enum {
    SEARCH_STEPS_PER_TURN = 20, /* of the loop; each is a millisecond or so */
    REREAD_SECONDS = 1,
};

typedef struct {
    const Game *game;
    Document document; /* its text is brought up to date only when it is needed */
    MapCursor cursor;
    EditorView view;
    TestSubject subject;
    WatchedFile file;
    double reread_at; /* when to look whether the file has been changed elsewhere; 0 for never */
    /* Why the text that was put in the file elsewhere does not read. Until it does, nothing can be
     * changed here, since that would overwrite it. */
    Error unreadable;
    bool armed;      /* the next click adds a thing, even on top of another */
    bool mouse_down; /* the button went down in the arena, and is still down */
    bool may_lose;   /* the player has just been told that leaving loses the map */
    void *search;    /* the solver's; NULL unless it is at work */
} Editor;

/* Shows a sentence below the map, or as a notice if the window is too narrow for it. */
static void answer(Editor *editor, App *app, Role role, const char *text)
{
    const bool fits = utf8_width(text) + 2 <= app->width;
    scene_caption(&editor->view.answer, role, "%s", fits ? text : "");
    if (!fits)
        app_notify(app, "%s", text);
}

/* From here on: the solver. */

static void stop_search(Editor *editor)
{
    free(editor->search);
    editor->search = NULL;
}

/* Checks that the map can be played, and says why not as the editor's panel does. */
static bool check_playable(const Editor *editor, Error *error)
{
    const Source map = edited_map_source(&editor->cursor.map);
    const Source named = {editor->document.name, map.text, map.size};
    void *state = setup_first_state(
        (Setup){editor->game, .map = &named, .seat_count = editor->game->seats.usual}, error);
    const bool starts = state != NULL;
    free(state);
    return starts || error_set(error, "First mend what is named on the right.");
}

static bool start_search(Editor *editor, Error *error)
{
    const EditedMap *map = &editor->cursor.map;
    const MapSolutions *solutions = map->maps->solutions;
    if (!solutions)
        return true;
    if (map->solved_in == 1)
        return error_set(error, "No solution is shorter than yours.");
    if (!check_playable(editor, error))
        return false;
    editor->view.progress = 0;
    editor->search = calloc(1, solutions->search_size);
    if (!editor->search)
        return error_system(error, "cannot start the solver");
    if (solutions->search_begin(editor->search, edited_map_source(map), map->solved_in, error))
        return true;
    stop_search(editor);
    return false;
}

/* The solver's answer replaces only a solution of the maker's, so that a map which has a solution
 * has been finished by a person. Par stays what a person made. */
static void finish_search(Editor *editor, App *app, const Buffer *lines)
{
    EditedMap *map = &editor->cursor.map;
    char text[SCENE_TEXT_SIZE] = "The solver found this way. Play it to set par.";
    stop_search(editor);
    if (lines->size == 0) {
        answer(editor, app, ROLE_ACCENT,
               map->solved_in > 0 ? "The solver found no shorter way."
                                  : "The solver found no way, though there may be one.");
        return;
    }
    edited_map_show_attempt(map, buffer_text(lines));
    if (map->solved_in > 0) {
        utf8_format(text, sizeof text, "The solver needs only %d. That is now the stored solution.",
                    edited_map_keep_attempt(map, false));
        edited_map_commit(map);
        edited_map_show_attempt(map, buffer_text(lines));
    }
    answer(editor, app, ROLE_ACCENT, text);
}

static void continue_search(Editor *editor, App *app)
{
    Buffer lines = {0};
    double *progress = &editor->view.progress;
    for (int i = 0; i < SEARCH_STEPS_PER_TURN && *progress < 1; i++)
        *progress = editor->cursor.map.maps->solutions->search_step(editor->search, &lines);
    if (*progress >= 1)
        finish_search(editor, app, &lines);
    buffer_free(&lines);
}

/* From here on: the file. */

static void store(Editor *editor, App *app)
{
    Error notice;
    if (!editor->unreadable.message[0])
        watched_file_set(&editor->file, &editor->cursor.map.committed);
    const bool was_behind = watched_file_is_behind(&editor->file);
    if (watched_file_advance(&editor->file, app->now, 0, &notice))
        app_warn(app, &notice);
    app->needs_redraw = app->needs_redraw || was_behind != watched_file_is_behind(&editor->file);
}

/* Takes over what has been changed elsewhere, as one step of undo. */
static void reread(Editor *editor, App *app)
{
    EditedMap *map = &editor->cursor.map;
    Error *unreadable = &editor->unreadable;
    if (editor->reread_at == 0 || editor->cursor.carrying)
        return;
    editor->reread_at = app->now + REREAD_SECONDS;
    if (!watched_file_reread(&editor->file))
        return;
    stop_search(editor);
    if (edited_map_replace(map, file_source(file_name_of(editor->file.path), &editor->file.stored),
                           unreadable)) {
        unreadable->message[0] = '\0';
        edited_map_commit(map);
        app_notify(app, "The file was changed elsewhere, and has been read again.");
    } else {
        app_notify(app, "%s", unreadable->message);
    }
    map_cursor_look(&editor->cursor);
}

static const Document *current_document(Editor *editor)
{
    buffer_clear(&editor->document.text);
    buffer_put(&editor->document.text, buffer_text(&editor->cursor.map.committed));
    return &editor->document;
}

/* Prints the map's code when the program ends, for work that is in no file. */
static void rescue(Editor *editor, App *app)
{
    Buffer code = {0};
    Error ignored;
    if (code_write(current_document(editor), &code, &ignored))
        buffer_printf(&app->exit_messages, "This code holds your %s as you left it:\n%s\n",
                      editor->cursor.map.maps->kind, buffer_text(&code));
    buffer_free(&code);
}

static void close_editor(void *self, App *app, bool last)
{
    Editor *editor = self;
    EditedMap *map = &editor->cursor.map;
    Error notice;
    (void)last;
    if (editor->cursor.carrying)
        map_cursor_put_down(&editor->cursor, &notice);
    if (map->committed.size > 0 && !editor->unreadable.message[0])
        watched_file_set(&editor->file, &map->committed);
    const bool has_file = editor->file.path[0];
    const bool stored = watched_file_close(&editor->file, app->now, &notice);
    if (notice.message[0])
        app_warn(app, &notice);
    if (has_file ? !stored : map->undone.size > 0)
        rescue(editor, app);
    stop_search(editor);
    edited_map_close(map);
    buffer_free(&editor->subject.controls);
    document_free(&editor->document);
}

/* From here on: keys and the mouse. */

static bool step_in_history(Editor *editor, bool back, Error *error)
{
    MapCursor *cursor = &editor->cursor;
    const bool stepped = back ? edited_map_undo(&cursor->map) : edited_map_redo(&cursor->map);
    map_cursor_look(cursor);
    return stepped || error_set(error, "There is nothing to %s.", back ? "undo" : "redo");
}

/* Carries out an order that opens no other screen. Nothing is being carried. */
static bool edit(Editor *editor, int order, Error *error)
{
    MapCursor *cursor = &editor->cursor;
    switch (order) {
    case EDIT_GRAB:
        return map_cursor_pick_up(cursor, error);
    case EDIT_NEXT:
        map_cursor_go_to_next(cursor);
        return true;
    case EDIT_COPY:
        return map_cursor_copy(cursor, error);
    case EDIT_MIRROR:
        return map_cursor_mirror(cursor, error);
    case EDIT_DELETE:
        return map_cursor_delete(cursor, error);
    case EDIT_UNDO:
    case ORDER_REDO:
        return step_in_history(editor, order == EDIT_UNDO, error);
    case EDIT_SOLVE:
        return start_search(editor, error);
    default:
        editor->view.tool = order - ORDER_FIRST_PART;
        return map_cursor_add(cursor, &cursor->map.maps->editing->parts[editor->view.tool], error);
    }
}

static Screen open_screen(Editor *editor, App *app, EditAction action, Error *error)
{
    if (action == EDIT_SETTINGS)
        return map_settings_screen(&editor->cursor, error);
    if (!check_playable(editor, error))
        return (Screen){0};
    if (action == EDIT_PLAY)
        return test_play_screen(app, &editor->subject, error);
    return code_screen(app, current_document(editor), error);
}

static bool check_readable(const Editor *editor, App *app, Error *error)
{
    if (!editor->unreadable.message[0])
        return true;
    app_notify(app, "Mend the file first: %s", editor->unreadable.message);
    return error_set(error, "The file does not read.");
}

/* Carries out an order that concerns what is carried, or any other once that is put down. */
static Transition obey(Editor *editor, App *app, int order, Error *error)
{
    static const Vec directions[] = {{0, 1}, {0, -1}, {-1, 0}, {1, 0}};
    MapCursor *cursor = &editor->cursor;
    const bool was_carrying = cursor->carrying;
    const bool was_searching = editor->search != NULL;
    if (order <= EDIT_RIGHT || order == EDIT_GRID) {
        if (order == EDIT_GRID)
            map_cursor_change_grid(cursor);
        else
            map_cursor_step(cursor, directions[order]);
        return go(GO_NOWHERE);
    }
    stop_search(editor);
    if (was_carrying && order == EDIT_UNDO) {
        map_cursor_put_back(cursor);
        return go(GO_NOWHERE);
    }
    if (!check_readable(editor, app, error) ||
        (was_carrying && order != EDIT_DELETE && !map_cursor_put_down(cursor, error)) ||
        (was_carrying && order == EDIT_GRAB) || (was_searching && order == EDIT_SOLVE))
        return go(GO_NOWHERE);
    if (order < EDIT_PLAY || order > EDIT_SHARE) {
        edit(editor, order, error);
        return go(GO_NOWHERE);
    }
    const Screen screen = open_screen(editor, app, (EditAction)order, error);
    return screen.self ? (Transition){GO_INTO, screen} : go(GO_NOWHERE);
}

static Transition handle_mouse(Editor *editor, App *app, const Event *event, Error *error)
{
    MapCursor *cursor = &editor->cursor;
    const Rect arena = app_layout(app).arena;
    const bool presses = event->kind == EVENT_MOUSE_DOWN;
    const int order = presses ? editor_view_order_at(&editor->view, event) : NO_ORDER;
    if (order >= ORDER_FIRST_PART) {
        editor->view.tool = order - ORDER_FIRST_PART;
        editor->armed = true;
        const MapPart *part = &cursor->map.maps->editing->parts[editor->view.tool];
        error_set(error, "Click to add %s: %s.", part->keyword, part->about);
        return go(GO_NOWHERE);
    }
    if (order != NO_ORDER)
        return obey(editor, app, order, error);
    if (presses)
        editor->mouse_down = event_is_in(event, rect_grown(arena, 1));
    if (!editor->mouse_down)
        return go(GO_NOWHERE);
    if (event->kind == EVENT_MOUSE_UP) {
        editor->mouse_down = false;
        return cursor->carrying ? obey(editor, app, EDIT_GRAB, error) : go(GO_NOWHERE);
    }
    if (presses || cursor->carrying)
        map_cursor_go_to(cursor, raster_point(arena, event->x, event->y));
    if (!presses || cursor->carrying)
        return go(GO_NOWHERE);
    const bool adds = editor->armed || cursor->pointed == NO_THING;
    editor->armed = false;
    return obey(editor, app, adds ? ORDER_FIRST_PART + editor->view.tool : EDIT_GRAB, error);
}

static int order_of_key(const Editor *editor, const App *app, const Event *event)
{
    const MapPart *parts = editor->cursor.map.maps->editing->parts;
    const int action = app_action(app, EDIT_ACTIONS, event);
    const int common = app_action(app, COMMON_ACTIONS, event);
    if (action >= 0 || !event_is_key_down(event))
        return action;
    for (int i = 0; parts[i].keyword; i++)
        if (event->key == (Key)('1' + i) || event->base == (Key)('1' + i))
            return ORDER_FIRST_PART + i;
    if (event->key == KEY_RUBOUT) /* elsewhere it goes back, but here people mean to rub out */
        return EDIT_DELETE;
    if (common == COMMON_CONFIRM)
        return EDIT_GRAB;
    return common == COMMON_RETRY ? ORDER_REDO : NO_ORDER;
}

static Transition handle_common_key(Editor *editor, App *app, int action, Error *error)
{
    MapCursor *cursor = &editor->cursor;
    const bool leaves = action == COMMON_MENU || action == COMMON_PAUSE || action == COMMON_QUIT;
    if (action == COMMON_HELP)
        return go_into(app, help_for_editor(app, cursor->map.maps, error), error);
    if (action == COMMON_PAUSE && (cursor->carrying || editor->search)) {
        stop_search(editor);
        map_cursor_put_back(cursor);
    } else if (action == COMMON_SAVE) {
        error_set(error, editor->file.path[0] ? "Every change is saved as you make it."
                                              : "Nothing is stored here, but a code keeps it.");
    } else if (leaves && !editor->file.path[0] && cursor->map.undone.size > 0 &&
               !editor->may_lose) {
        editor->may_lose = true;
        error_set(error, "Nothing is stored here: share it first, or leave again.");
    } else {
        return go(leaves && action != COMMON_QUIT ? GO_BACK : GO_UNHANDLED);
    }
    return go(GO_NOWHERE);
}

static Transition handle(void *self, App *app, const Event *event)
{
    Editor *editor = self;
    const bool mouse = event->kind >= EVENT_MOUSE_DOWN && event->kind <= EVENT_MOUSE_UP;
    const int order = order_of_key(editor, app, event);
    const int common = app_action(app, COMMON_ACTIONS, event);
    Error refusal = {0};
    Transition transition;
    if (app_too_small(app) || (!mouse && order == NO_ORDER && common < 0))
        return go(GO_UNHANDLED);
    reread(editor, app);
    editor->may_lose = editor->may_lose && !mouse && order == NO_ORDER;
    if (mouse)
        transition = handle_mouse(editor, app, event, &refusal);
    else if (order != NO_ORDER)
        transition = obey(editor, app, order, &refusal);
    else
        transition = handle_common_key(editor, app, common, &refusal);
    if (event->kind != EVENT_MOUSE_UP || refusal.message[0])
        answer(editor, app, ROLE_WARNING, refusal.message);
    store(editor, app);
    return transition;
}

/* This runs beneath the settings and the test play too, which change the map. */
static Transition advance(void *self, App *app, bool on_top)
{
    Editor *editor = self;
    if (editor->search && on_top) {
        continue_search(editor, app);
        app->needs_redraw = true;
    }
    store(editor, app);
    if (app->now >= editor->reread_at)
        reread(editor, app);
    return go(GO_NOWHERE);
}

static bool moving(const void *self, const App *app)
{
    (void)app;
    return ((const Editor *)self)->search != NULL;
}

static void add_polls(const void *self, PollSet *polls)
{
    const Editor *editor = self;
    retried_job_add_polls(&editor->file.job, polls);
    if (editor->reread_at > 0 && !editor->cursor.carrying)
        poll_set_until(polls, editor->reread_at);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    Editor *editor = self;
    const char *name = editor->document.name;
    Caption *title = &editor->view.title;
    if (editor->unreadable.message[0])
        scene_caption(title, ROLE_WARNING, "%s · the file does not read", name);
    else if (!editor->file.path[0] || editor->file.job.retry_seconds > 0)
        scene_caption(title, ROLE_WARNING, "%s · not saved", name);
    else
        scene_caption(title, ROLE_PLAIN, "editing %s", name);
    editor->view.searching = editor->search != NULL;
    editor_view_draw(&editor->view, &editor->cursor, app, canvas);
}

static bool open_map(Editor *editor, const Document *start, const char *path, Error *error)
{
    if (path && !watched_file_open(&editor->file, path, error))
        return false;
    const Source source = editor->file.stored.size > 0 ? file_source(path, &editor->file.stored)
                                                       : document_source(start);
    return edited_map_open(&editor->cursor.map, editor->game->maps, source, error);
}

Screen editor_screen(App *app, const Document *start, const char *path, Error *error)
{
    static const ScreenType type = {handle, draw,      advance,
                                    moving, add_polls, .close = close_editor};
    const Screen screen = screen_new(&type, sizeof(Editor), error);
    Editor *editor = screen.self;
    if (!editor)
        return screen;
    editor->game = document_map_game(start->kind);
    editor->document.kind = start->kind;
    utf8_format(editor->document.name, sizeof editor->document.name, "%s", start->name);
    if (!open_map(editor, start, path, error))
        return screen_close(screen, app, false);
    if (path && app->venue == VENUE_HOME)
        editor->reread_at = REREAD_SECONDS;
    editor->subject = (TestSubject){editor->game, &editor->cursor.map, editor->document.name};
    map_cursor_start(&editor->cursor);
    return screen;
}

Screen editor_file_screen(App *app, const char *path, const char *built_in, Error *error)
{
    const char *extension = file_extension_of(path);
    const char *name = file_name_of(path);
    const int kind = *extension ? choice_find(DOCUMENT_KINDS, extension + 1) : -1;
    const Game *game = kind < 0 ? NULL : document_map_game((DocumentKind)kind);
    char folder[FILE_PATH_SIZE];
    MapFile first = {0};
    Screen screen = {0};
    file_folder_of(path, folder);
    if (!game) {
        error_usage(error, "cannot edit `%s`; expected FILE.level or FILE.arena", path);
    } else if (!file_is_folder(folder)) {
        error_set(error, "%s: there is no such folder", folder);
    } else if (built_in && file_has_content(path)) {
        error_set(error, "%s is there already, so it cannot start from `%s`", path, built_in);
    } else if (map_file_open(&first, game->maps, built_in, NULL, error) && tty_check(error)) {
        Document start = {(DocumentKind)kind};
        utf8_format(start.name, sizeof start.name, "%.*s", (int)(extension - name), name);
        if (first.source)
            buffer_add(&start.text, first.source->text, first.source->size);
        screen = editor_screen(app, &start, path, error);
        document_free(&start);
    }
    map_file_close(&first);
    return screen;
}
