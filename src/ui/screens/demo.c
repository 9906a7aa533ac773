#include "ui/screens/demo.h"

#include "games/duel/duel.h"
#include "games/duel/pilots.h"
#include "os/clock.h"
#include "ui/screens/board.h"

void demo_start(Demo *demo, const Source *arena)
{
    const Pilot pilots[] = {pilot_built_in(&DUEL_CLASSIC), pilot_built_in(&DUEL_ROOKIE)};
    const Setup setup = {.seed = clock_seed(), .map = arena};
    Session session;
    Error ignored; /* the menu works without it */
    demo_close(demo);
    if (!session_start(&session, &DUEL_GAME, &setup, pilots, &ignored) ||
        !table_open(&demo->table, &session, &ignored))
        demo_close(demo);
    session_close(&session);
}

void demo_close(Demo *demo)
{
    table_close(&demo->table);
}

void demo_wake(Demo *demo, double now)
{
    demo->woken_at = now;
}

bool demo_advance(Demo *demo, double now)
{
    Error ignored;
    if (demo->woken_at == 0)
        demo->woken_at = now;
    return demo->table.session.game && now < demo->woken_at + DEMO_SECONDS &&
           table_advance(&demo->table, now, &ignored);
}

void demo_draw(const Demo *demo, App *app, Canvas *canvas, Rect arena)
{
    if (!demo->table.session.game)
        return;
    board_compose(app, &demo->table, (Locals){0}, arena.height, false);
    app->scene.banner_count = 0;
    scene_caption(&app->scene.title, ROLE_FAINT, "demo");
    stage_draw_arena(canvas, arena, &app->scene);
}
