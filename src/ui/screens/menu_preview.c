#include "ui/screens/menu_preview.h"

#include "store/save.h"
#include "ui/screens/game_view.h"

static void start(MenuPreview *preview, const Setup *setup)
{
    Session session;
    Error ignored; /* the menu works without it */
    live_game_close(&preview->live);
    if (session_start(&session, setup, &ignored) &&
        !live_game_open(&preview->live, &session, &ignored))
        live_game_close(&preview->live);
}

void menu_preview_start(MenuPreview *preview, Setup setup)
{
    for (int seat = 0; seat < SEATS_MAX; seat++) {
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
    Session session;
    Error ignored; /* choosing it says what is wrong */
    live_game_close(&preview->live);
    if (save_load(&session, path, &ignored) && live_game_open(&preview->live, &session, &ignored))
        live_game_pause(&preview->live, true);
    else
        live_game_close(&preview->live);
}

void menu_preview_wake(MenuPreview *preview, double now)
{
    preview->woken_at = now;
}

bool menu_preview_moving(const void *self, const App *app)
{
    const MenuPreview *preview = self;
    return preview->live.session.game && !preview->live.clock.paused &&
           app->now < preview->woken_at + PREVIEW_SECONDS;
}

Transition menu_preview_advance(void *self, App *app, bool on_top)
{
    MenuPreview *preview = self;
    Error ignored; /* only a pilot's program can fail */
    if (on_top && !app_too_small(app) && menu_preview_moving(preview, app))
        live_game_advance(&preview->live, app->now, &ignored);
    return go(GO_NOWHERE);
}

void menu_preview_close(void *self, App *app, bool last)
{
    (void)app, (void)last;
    live_game_close(&((MenuPreview *)self)->live);
}

void menu_preview_draw(const MenuPreview *preview, App *app, Canvas *canvas, Rect area)
{
    const Rect arena = game_layout_square(rect_grown(area, -1), app->look.cell_aspect);
    if (!preview->live.session.game)
        return;
    game_view_compose(app, (GameView){&preview->live.session, &preview->live.effects},
                      arena.height);
    scene_clear_banner(&app->scene);
    if (preview->caption)
        scene_caption(&app->scene.title, ROLE_FAINT, "%s", preview->caption);
    else
        scene_caption(&app->scene.title, ROLE_FAINT, "%s %s", preview->live.session.game->name,
                      preview->live.clock.paused ? "as you left it" : "demo");
    game_layout_draw_arena(canvas, arena, &app->scene);
}
