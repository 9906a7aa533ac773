#include "ui/screens/menu_preview.h"

#include "games/duel/duel.h"
#include "games/duel/pilots.h"
#include "os/entropy.h"
#include "ui/screens/game_view.h"

void menu_preview_start(MenuPreview *preview, const Source *arena)
{
    const Pilot pilots[] = {pilot_builtin(&DUEL_CLASSIC), pilot_builtin(&DUEL_ROOKIE)};
    const Setup setup = {.seed = entropy_seed(), .map = arena};
    Session session;
    Error ignored; /* the menu works without it */
    menu_preview_close(preview);
    if (!session_start(&session, &DUEL_GAME, &setup, pilots, &ignored) ||
        !live_game_open(&preview->live, &session, &ignored))
        menu_preview_close(preview);
    session_close(&session);
}

void menu_preview_close(MenuPreview *preview)
{
    live_game_close(&preview->live);
}

void menu_preview_wake(MenuPreview *preview, double now)
{
    preview->woken_at = now;
}

bool menu_preview_advance(MenuPreview *preview, double now)
{
    Error ignored;
    if (preview->woken_at == 0)
        preview->woken_at = now;
    return preview->live.session.game && now < preview->woken_at + PREVIEW_SECONDS &&
           live_game_advance(&preview->live, now, &ignored);
}

void menu_preview_draw(const MenuPreview *preview, App *app, Canvas *canvas, Rect arena)
{
    if (!preview->live.session.game)
        return;
    game_view_compose(app, &preview->live, (Locals){0}, arena.height, false);
    app->scene.banner_count = 0;
    scene_caption(&app->scene.title, ROLE_FAINT, "demo");
    game_layout_draw_arena(canvas, arena, &app->scene);
}
