#include "fuzz/exercise.h"

#include "ui/screens/game_view.h"

#include <string.h>

enum { TICKS = 2 * ACTIONS_MAX };

void exercise_refusal(const Error *error)
{
    require(strncmp(error->message, "input:", strlen("input:")) == 0);
}

App *exercise_app(void)
{
    static App app;
    if (app.width == 0)
        app_init(&app);
    return &app;
}

static void draw(const LiveGame *live, bool ascii)
{
    static Canvas canvas;
    App *app = exercise_app();
    app->features.unicode = !ascii;
    canvas_reset(&canvas, app->width, app->height);
    canvas.ascii = ascii;
    game_view_compose(app, live, game_view_everyone(&live->session),
                      game_layout_fit(app->width, app->height).arena.height, true);
    game_layout_draw(&canvas, &app->scene, &(LayoutHints){0});
}

static void step(Session *session, int tick)
{
    const Game *game = session->game;
    Error error;
    if (session_over(session)) {
        game->outcome(session->state);
        session_again(session);
        return;
    }
    /* The first ticks are left to the orders that came with the file. */
    const int action = tick - (TICKS - game_action_count(game));
    for (int seat = 0; action >= 0 && seat < game->seat_count; seat++)
        session_input(session, seat, (Input){.kind = INPUT_TAP, .action = action});
    require(session_tick(session, &error) == TICK_DONE);
}

void exercise_session(Session *session)
{
    const Game *game = session->game;
    LiveGame live = {.session = *session, .before = malloc(game->state_size)};
    require(live.before);
    draw(&live, false);
    for (int tick = 0; tick < TICKS; tick++) {
        memcpy(live.before, session->state, game->state_size);
        step(session, tick);
        game->observe(live.before, session->state, &live.effects);
        effects_advance(&live.effects, 1);
    }
    draw(&live, true);
    free(live.before);
}

void exercise_map(const Game *game, Source map)
{
    const Pilot pilots[SEATS_MAX] = {pilot_person(true, true), pilot_person(false, false)};
    Session session;
    Error error;
    if (session_start(&session, game, &(Setup){.map = &map}, pilots, &error))
        exercise_session(&session);
    else
        exercise_refusal(&error);
    session_close(&session);
}
