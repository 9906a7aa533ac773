#include "fuzz/exercise.h"

#include "ui/screens/board.h"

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

static void draw(const Table *table, bool ascii)
{
    static Canvas canvas;
    App *app = exercise_app();
    app->abilities.unicode = !ascii;
    canvas_reset(&canvas, app->width, app->height);
    canvas.ascii = ascii;
    board_compose(app, table, board_everyone(&table->session),
                  stage_layout(app->width, app->height).arena.height, true);
    stage_draw(&canvas, &app->scene, &(StageHints){0});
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
    Table table = {.session = *session, .before = malloc(game->state_size)};
    require(table.before);
    draw(&table, false);
    for (int tick = 0; tick < TICKS; tick++) {
        memcpy(table.before, session->state, game->state_size);
        step(session, tick);
        game->observe(table.before, session->state, &table.effects);
        effects_advance(&table.effects, 1);
    }
    draw(&table, true);
    free(table.before);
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
