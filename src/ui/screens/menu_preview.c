#include "ui/screens/menu_preview.h"

#include "ui/screens/game_view.h"

void menu_preview_start(MenuPreview *preview, Setup setup)
{
    Session session;
    Error ignored; /* the menu works without it */
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const BuiltinPilot *builtin = setup.game->preview[seat];
        setup.pilots[seat] = builtin ? pilot_builtin(builtin) : (Pilot){PILOT_UNSET};
    }
    menu_preview_close(preview);
    if (session_start(&session, &setup, &ignored) &&
        !live_game_open(&preview->live, &session, &ignored))
        menu_preview_close(preview);
}

void menu_preview_close(MenuPreview *preview)
{
    live_game_close(&preview->live);
}

void menu_preview_wake(MenuPreview *preview, double now)
{
    preview->woken_at = now;
}

bool menu_preview_moving(const MenuPreview *preview, double now)
{
    return preview->live.session.game && now < preview->woken_at + PREVIEW_SECONDS;
}

void menu_preview_advance(MenuPreview *preview, double now)
{
    Error ignored; /* only a pilot's program can fail */
    if (menu_preview_moving(preview, now))
        live_game_advance(&preview->live, now, &ignored);
}

void menu_preview_draw(const MenuPreview *preview, App *app, Canvas *canvas, Rect arena)
{
    if (!preview->live.session.game)
        return;
    game_view_compose(app, (GameView){&preview->live.session, &preview->live.effects},
                      arena.height);
    app->scene.banner_count = 0;
    scene_caption(&app->scene.title, ROLE_FAINT, "demo");
    game_layout_draw_arena(canvas, arena, &app->scene);
}
