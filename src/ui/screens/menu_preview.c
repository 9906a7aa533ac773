#include "ui/screens/menu_preview.h"

#include "store/save.h"
#include "ui/game/game_view.h"

static void close_game(MenuPreview *preview)
{
    live_game_close(&preview->live);
    session_close(&preview->session);
}

/* The menu works without a preview, so a failure only leaves it empty. */
static void show_session(MenuPreview *preview)
{
    Error ignored;
    preview->live.source = &SESSION_SOURCE;
    if (preview->session.game)
        live_game_attach(&preview->live, &preview->session, &ignored);
}

static void start(MenuPreview *preview, const Setup *setup)
{
    Error ignored;
    close_game(preview);
    session_start(&preview->session, setup, &ignored);
    show_session(preview);
}

void menu_preview_start(MenuPreview *preview, Setup setup)
{
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const BuiltinPilot *builtin = setup.game->preview[seat];
        setup.pilots[seat] = builtin ? pilot_builtin(builtin) : (Pilot){PILOT_UNSET};
    }
    setup.first_to = 0; /* so that it goes on for as long as it is looked at */
    start(preview, &setup);
}

void menu_preview_show(MenuPreview *preview, const Setup *setup, const char *caption)
{
    start(preview, setup);
    preview->caption = caption;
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
    preview->woken_at = now;
}

bool menu_preview_moving(const void *self, const App *app)
{
    const MenuPreview *preview = self;
    return preview->live.session && !preview->live.clock.paused &&
           app->now < preview->woken_at + PREVIEW_SECONDS;
}

Transition menu_preview_advance(void *self, App *app, bool on_top)
{
    MenuPreview *preview = self;
    Error ignored; /* only a pilot's program can fail */
    if (on_top && !app_too_small(app) && menu_preview_moving(preview, app))
        live_game_advance(&preview->live, app->now, &app->stale, &ignored);
    return go(GO_NOWHERE);
}

void menu_preview_close(void *self, App *app, bool last)
{
    (void)app, (void)last;
    close_game(self);
}

void menu_preview_draw(const MenuPreview *preview, App *app, Canvas *canvas, Rect area)
{
    const Rect arena = game_layout_square(rect_grown(area, -1), app->look.cell_aspect);
    if (!preview->live.session)
        return;
    game_view_compose(app, (GameView){&preview->session, &preview->live.effects}, arena.height);
    scene_clear_banner(&app->scene);
    if (preview->caption)
        scene_caption(&app->scene.title, ROLE_FAINT, "%s", preview->caption);
    else
        scene_caption(&app->scene.title, ROLE_FAINT, "%s %s", preview->session.game->name,
                      preview->live.clock.paused ? "as you left it" : "demo");
    game_layout_draw_arena(canvas, arena, &app->scene);
}
