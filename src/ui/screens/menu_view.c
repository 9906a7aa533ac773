#include "ui/screens/menu_view.h"

#include "games/voyage.h"
#include "play/attempt.h"
#include "store/save.h"
#include "text/utf8.h"
#include "ui/arcade/arcade.h"
#include "ui/arcade/meeting.h"
#include "ui/arcade/news.h"
#include "ui/game/game_view.h"
#include "ui/picture/backdrop.h"
#include "ui/picture/lettering.h"

enum { MAX_SKIPPED_TICKS = 1000 };

static void close_game(MenuPreview *preview)
{
    live_game_close(&preview->live);
    session_close(&preview->session);
    preview->caption = NULL;
}

/* The menu works without a preview, so a failure only leaves it empty. */
static void show_session(MenuPreview *preview)
{
    Error ignored;
    preview->live.source = &SESSION_SOURCE;
    if (preview->session.game)
        live_game_attach(&preview->live, &preview->session, &ignored);
}

void menu_preview_show(MenuPreview *preview, const Setup *setup, const char *caption)
{
    Error ignored;
    close_game(preview);
    if (setup->game)
        session_start(&preview->session, setup, &ignored);
    show_session(preview);
    preview->caption = caption;
}

/* Cards cannot be read in a preview, so its pilots choose at once. */
static void skip_choices(MenuPreview *preview)
{
    const Session *session = preview->live.session;
    for (int i = 0; i < MAX_SKIPPED_TICKS && session && session_choosing(session); i++)
        live_game_skip(&preview->live, 1);
}

void menu_preview_start(MenuPreview *preview, Setup setup)
{
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const BuiltinPilot *builtin = setup.game->preview[seat];
        setup.pilots[seat] = builtin ? pilot_builtin(builtin) : (Pilot){PILOT_UNSET};
    }
    setup.first_to = 0; /* an endless series, so that the demo never ends */
    menu_preview_show(preview, &setup, NULL);
    skip_choices(preview);
}

void menu_preview_load(MenuPreview *preview, const char *path)
{
    Error ignored; /* choosing the save says what is wrong with it */
    close_game(preview);
    save_load(&preview->session, path, &ignored);
    show_session(preview);
    preview->live.clock.paused = true;
}

void menu_preview_wake(MenuPreview *preview, double now)
{
    preview->last_input_at = now;
}

bool menu_preview_moving(const void *self, const App *app)
{
    const MenuPreview *preview = self;
    return preview->live.session && !preview->live.clock.paused &&
           app->now < preview->last_input_at + PREVIEW_SECONDS;
}

Transition menu_preview_advance(void *self, App *app, bool on_top)
{
    MenuPreview *preview = self;
    Error ignored; /* only a pilot's program can fail */
    if (on_top && !app_too_small(app) && menu_preview_moving(preview, app)) {
        live_game_advance(&preview->live, app->now, &app->needs_redraw, &ignored);
        skip_choices(preview);
    }
    return go(GO_NOWHERE);
}

void menu_preview_close(void *self, App *app, bool last)
{
    (void)app, (void)last;
    close_game(self);
}

static const char *name_of(const Session *session)
{
    const Game *game = session->game;
    if (session->attempt)
        return session->attempt->mission->title;
    return voyage_is_played(game, session->state) ? game->rule_sets[game->voyage->rule_set]
                                                  : game->name;
}

void menu_preview_draw(const MenuPreview *preview, App *app, Canvas *canvas, Rect area)
{
    const Rect arena = game_layout_square(rect_grown(area, -1), app->look.cell_aspect);
    if (!preview->live.session) {
        if (preview->caption) {
            canvas_frame(canvas, rect_grown(arena, 1), ROLE_FAINT);
            canvas_title(canvas, rect_grown(arena, 1), pen(ROLE_FAINT), preview->caption);
        }
        return;
    }
    game_view_compose(app, (GameView){&preview->session, &preview->live.effects}, arena.height);
    scene_clear_banner(&app->scene);
    if (preview->caption)
        scene_caption(&app->scene.title, ROLE_FAINT, "%s", preview->caption);
    else
        scene_caption(&app->scene.title, ROLE_FAINT, "%s %s", name_of(&preview->session),
                      preview->live.clock.paused ? "as you left it" : "demo");
    game_layout_draw_arena(canvas, arena, &app->scene);
}

enum {
    LIST_WIDTH = 36,
    GAP = 4,
    MIN_ONE_ROW_ABOUT_COLUMNS = 56, /* in a narrower window, the explanation has two rows */
    MIN_ROWS_UNDER_LOGO = 18,       /* the logo shrinks to leave these free */
    MAX_ABOUT_ROWS = 4,
    MIN_PREVIEW_ROWS = 10,
    MAX_PREVIEW_ROWS = 36,
    PAGE_ROWS = 15, /* for a list with tabs */
};

/* Returns the rows that the selected row's explanation and the key hints need. */
static int footer_rows(const Canvas *canvas, const List *list, MenuViewOptions options)
{
    const int needed = canvas_paragraph(&(Canvas){0}, (Rect){.width = canvas->width},
                                        pen(ROLE_PLAIN), list_about(list));
    return 1 +
           int_clamp(needed,
                     int_max(options.about_rows, 1) + (canvas->width < MIN_ONE_ROW_ABOUT_COLUMNS),
                     MAX_ABOUT_ROWS);
}

static void draw_footer(const App *app, Canvas *canvas, const List *list, MenuViewOptions options)
{
    const Keymap *keymap = &app->settings.keymap;
    const Rect about = {0, canvas->height - footer_rows(canvas, list, options), canvas->width,
                        footer_rows(canvas, list, options) - 1};
    Hints hints = {0};
    if (utf8_width(list_about(list)) <= about.width)
        canvas_centre(canvas, about, pen(ROLE_PLAIN), list_about(list));
    else
        canvas_paragraph(canvas, about, pen(ROLE_PLAIN), list_about(list));
    hints_add_common(&hints, keymap, COMMON_CONFIRM, options.verb);
    if (list->tabs.count > 0 || (!options.is_main_menu && list->rows[list->selected].cycles))
        hints_add(&hints, "← →", list->rows[list->selected].cycles ? "change" : "page");
    if (!options.is_main_menu)
        hints_add_common(&hints, keymap, COMMON_MENU, "back");
    hints_add_common(&hints, keymap, COMMON_QUIT, NULL);
    hints_add_common(&hints, keymap, COMMON_ASCII,
                     canvas_is_ascii(canvas) ? "braille" : "plain ASCII");
    hints_add_common(&hints, keymap, COMMON_HELP, NULL);
    hints_draw_bar(canvas, (Rect){0, canvas->height - 1, canvas->width, 1}, &hints);
}

/* Returns the height to give the list. If it folds, its gaps use the rows that folding frees. */
static int list_rows(const List *list)
{
    int rows = list->count + 1;
    for (const Row *row = list->rows; row < list->rows + list->count; row++)
        rows += row->heading && (row->heading[0] || !list->folds);
    return rows;
}

/* Draws the preview and an arcade's news side by side if they fit, or else one above the other, or
 * else only the one that `news_first` chooses. */
static void draw_preview_and_news(App *app, Canvas *canvas, const MenuPreview *preview, Rect area,
                                  int preview_width, bool news_first)
{
    const bool side_by_side = area.width >= preview_width + GAP + NEWS_WIDTH;
    Rect news = {area.x + area.width - int_min(NEWS_WIDTH, area.width), area.y,
                 int_min(NEWS_WIDTH, area.width), area.height};
    const int needed = int_min(news_rows(app, news.width), area.height);
    if (side_by_side) {
        area.width = preview_width;
    } else if (area.height - needed >= MIN_PREVIEW_ROWS) {
        area.height -= needed;
        news = (Rect){area.x, area.y + area.height, area.width, needed};
    } else if (news_first) {
        news = area;
        area.height = 0;
    } else {
        news.height = 0;
    }
    if (area.height > 0)
        menu_preview_draw(preview, app, canvas, area);
    if (news.height > 0)
        news_draw(app, canvas, news);
}

/* Says who the visitor is beside the tabs, with their rating if there is room. */
static void draw_visitor(const App *app, Canvas *canvas, const Tabs *tabs, int right)
{
    const ArcadePlayer *player = &app->arcade->visit.player;
    char text[SCENE_TEXT_SIZE];
    utf8_format(text, sizeof text, "%s %d", player->name, player->rating);
    if (!player->rating || right - utf8_width(text) <= tabs->next.x + 1)
        utf8_format(text, sizeof text, "%s", player->name);
    canvas_text(canvas, int_max(tabs->next.x + 2, right - utf8_width(text)), tabs->next.y, right,
                pen(ROLE_FAINT), text);
}

/* Returns the width of the preview and the news together, or 0 if the window is too small for
 * them. */
static int side_width(const App *app, int free_columns, Rect preview)
{
    if (preview.height < MIN_PREVIEW_ROWS)
        return 0;
    if (app->venue != VENUE_ARCADE) /* an arcade's rows stay in place when the first news comes */
        return preview.width;
    if (free_columns >= preview.width + GAP + NEWS_WIDTH)
        return preview.width + GAP + NEWS_WIDTH;
    return int_max(preview.width, int_min(free_columns, NEWS_WIDTH));
}

Rect menu_view_draw(App *app, Canvas *canvas, List *list, const MenuPreview *preview,
                    MenuViewOptions options)
{
    const int spare = canvas->height - MIN_ROWS_UNDER_LOGO;
    const int margin = spare > 5 ? 1 + spare / 16 : 0;
    backdrop_draw(canvas, (Rect){0, 0, canvas->width, canvas->height});
    int top =
        margin + lettering_draw_logo(canvas, (Rect){1, margin, canvas->width - 2, spare - margin});
    top += int_max(1, margin) + (margin > 1);
    const int height = canvas->height - footer_rows(canvas, list, options) - top - (margin > 1);
    const int free_columns = canvas->width - LIST_WIDTH - GAP - 2;
    const Rect square = rect_grown(
        game_layout_square((Rect){0, 0, free_columns - 2, int_min(height, MAX_PREVIEW_ROWS) - 2},
                           app->look.cell_aspect),
        1);
    const int width = side_width(app, free_columns, square);
    /* Tabs stay in one place, however many rows their pages have. */
    const int rows = int_min(height, list->rows[0].tab ? PAGE_ROWS : list_rows(list));
    const Rect column = {(canvas->width - LIST_WIDTH - (width > 0 ? GAP + width : 0)) / 2,
                         top + (height - rows + 1) / 2, LIST_WIDTH, rows};
    const Rect side = {column.x + LIST_WIDTH + GAP, top + (height - square.height) / 2, width,
                       square.height};
    list_draw(list, canvas, column);
    if (width > 0 && app->venue == VENUE_ARCADE && news_has_any(app))
        draw_preview_and_news(app, canvas, preview, side, square.width, options.news_first);
    else if (width > 0)
        menu_preview_draw(preview, app, canvas, side);
    if (app->venue == VENUE_ARCADE && options.is_main_menu)
        draw_visitor(app, canvas, &list->tabs, column.x + column.width - 2);
    draw_footer(app, canvas, list, options);
    return (Rect){0, 0, canvas->width, top - (top > CHALLENGE_BANNER_MIN_ROWS)};
}
