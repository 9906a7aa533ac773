#include "fuzz/exercise.h"

#include "ui/game/game_view.h"

#include <string.h>

enum { TICKS = 2 * MAX_ACTIONS };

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

static Canvas *blank_canvas(void)
{
    static Canvas canvas;
    App *app = exercise_app();
    app->features.claimed = app->features.described = DEPTH_RGB; /* so it is rich unless ASCII */
    app_update_look(app);
    canvas.look = &app->look;
    canvas_reset(&canvas, app->width, app->height);
    return &canvas;
}

void exercise_screen(Screen screen)
{
    require(screen.self);
    screen.type->draw(screen.self, exercise_app(), blank_canvas());
    screen_close(screen, exercise_app(), true);
}

static void draw(const Session *session, const Effects *effects, bool ascii)
{
    App *app = exercise_app();
    app->features.unicode = !ascii;
    game_view_compose(app, (GameView){session, effects, session_people(session), true},
                      app_layout(app).arena.height);
    game_layout_draw(blank_canvas(), &app->scene, &(LayoutHints){0});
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
    for (int seat = 0; action >= 0 && seat < session->seat_count; seat++)
        session_input(session, seat, (Input){.kind = INPUT_TAP, .action = action});
    require(session_tick(session, &error) == TICK_DONE);
}

void exercise_session(Session *session)
{
    const Game *game = session->game;
    Effects effects = {0};
    void *before = malloc(game->state_size);
    require(before);
    draw(session, &effects, false);
    for (int tick = 0; tick < TICKS; tick++) {
        memcpy(before, session->state, game->state_size);
        step(session, tick);
        game->add_effects(before, session->state, &effects);
        effects_advance(&effects);
    }
    draw(session, &effects, true);
    free(before);
}

void exercise_map(const Game *game, Source map)
{
    const Setup setup = {game, .map = &map,
                         .pilots = {pilot_person(true, true), pilot_person(false, false)}};
    Session session;
    Error error;
    if (session_start(&session, &setup, &error))
        exercise_session(&session);
    else
        exercise_refusal(&error);
    session_close(&session);
}
