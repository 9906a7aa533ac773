#include "ui/screens/play.h"

#include "ui/screens/board.h"
#include "ui/screens/help.h"
#include "ui/screens/menu.h"

typedef struct {
    App *app;
    Table table;
    Keeper keeper;
    bool vectors;
    bool begun; /* a tick has been played */
} Play;

static bool watching(const Play *play)
{
    return session_people(&play->table.session) == 0;
}

static void warn(void *app, const Error *error)
{
    app_warn(app, error);
}

static void stepped(void *context, const Session *session)
{
    Play *play = context;
    play->begun = true;
    keeper_step(&play->keeper, session);
    for (int seat = 0; seat < session->game->seat_count; seat++)
        if (session->commands[seat].buttons & BUTTON_RESIGN)
            app_warn(play->app, &session->seats[seat].forfeit);
}

static bool watch_key(Play *play, int action)
{
    if (action != WATCH_STEP)
        return board_watch_key(action, &play->table, &play->vectors);
    if (!play->table.paused)
        table_pause(&play->table, true);
    play->table.single_steps++;
    return true;
}

static void confirm(Play *play)
{
    if (play->table.paused)
        table_pause(&play->table, false);
    else
        table_again(&play->table);
}

void play_export(App *app, const Keeper *keeper, const Session *session)
{
    char path[FILE_PATH_SIZE];
    Error error;
    app_interrupt(app, INTERRUPT_AWAY); /* the notice covers a part of the arena */
    if (keeper_export(keeper, session, path, &error))
        app_notify(app, "Saved as %s", path);
    else
        app_warn(app, &error);
}

bool play_keep(App *app, Keeper *keeper, const Session *session, PlayOptions options, Error *error)
{
    return keeper_open(keeper, &app->places, session,
                       (KeeperOptions){options.record, options.origin, warn, app}, error);
}

static bool common_key(Play *play, App *app, int action)
{
    const Session *session = &play->table.session;
    const HelpKind people[] = {HELP_WATCH, HELP_ONE_PLAYER, HELP_TWO_PLAYERS};
    const bool graduated = session->game->ranking == RANK_NONE && session_over(session);
    if (action == COMMON_MENU || (action == COMMON_CONFIRM && graduated))
        menu_return(app, play);
    else if (action == COMMON_PAUSE)
        table_pause(&play->table, !play->table.paused);
    else if (action == COMMON_CONFIRM)
        confirm(play);
    else if (action == COMMON_SAVE)
        play_export(app, &play->keeper, &play->table.session);
    else if (action == COMMON_HELP)
        help_open(app, session->game, people[session_people(session)]);
    else
        return false;
    return true;
}

static bool handle(void *self, App *app, const Event *event)
{
    Play *play = self;
    Session *session = &play->table.session;
    Input input;
    for (int seat = 0; event->kind == EVENT_FOCUS_LOST && seat < session->game->seat_count; seat++)
        session_input(session, seat, (Input){.kind = INPUT_LET_GO});
    const int seat = board_translate(app, session->game, board_everyone(session), event, &input);
    if (seat != NO_SEAT) {
        session_input(session, seat, input);
        return true;
    }
    return (watching(play) && watch_key(play, app_action(app, WATCH_ACTIONS, event))) ||
           common_key(play, app, app_action(app, COMMON_ACTIONS, event));
}

static bool advance(void *self, App *app)
{
    Play *play = self;
    Error error;
    if (app_cramped(app)) {
        play->table.clock = 0;
        return false;
    }
    app->stale = app->stale || table_moving(&play->table);
    if (!table_advance(&play->table, app->now, &error))
        app_fail(app, &error);
    return table_moving(&play->table);
}

static void waits(const void *self, Waits *waits)
{
    const Play *play = self;
    if (play->table.clock > 0)
        table_waits(&play->table, waits);
}

static void interrupt(void *self, App *app, Interruption cause)
{
    Play *play = self;
    (void)app;
    if (cause == INTERRUPT_ROOMY)
        table_count_down(&play->table);
    else if (cause != INTERRUPT_CRAMPED && !(cause == INTERRUPT_STALLED && watching(play)) &&
             table_moving(&play->table))
        table_pause(&play->table, true);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    const Play *play = self;
    const Table *table = &play->table;
    const Locals locals = board_everyone(&table->session);
    StageHints hints = board_hints(app, &table->session, locals);
    if (watching(play))
        hints_add_group(&hints.left, &app->settings.keymap, WATCH_ACTIONS, WATCH_STEP_BACK,
                        HAND_BOTH);
    board_compose(app, table, locals, stage_layout(app->width, app->height).arena.height,
                  play->vectors);
    board_show_speed(app, table);
    if (play->keeper.rank == 1)
        scene_banner(&app->scene, ROLE_FUEL, "your best yet!");
    board_announce(app, table, locals);
    stage_draw(canvas, &app->scene, &hints);
}

static void close_play(void *self, App *app)
{
    Play *play = self;
    if (app->failed && !play->begun) /* a pilot's program never started */
        keeper_discard(&play->keeper);
    if (keeper_close(&play->keeper, &play->table.session) && app->screens[0].closing)
        buffer_put(&app->parting, "Saved. `spaceballs resume` goes on from here.\n");
    table_close(&play->table);
}

static const ScreenType PLAY = {handle, advance, waits, interrupt, draw, close_play};

bool play_open(App *app, Session *session, PlayOptions options, Error *error)
{
    Play *play = app_push(app, &PLAY, sizeof *play);
    if (!play) {
        session_close(session);
        *error = app->error;
        return false;
    }
    if (!table_open(&play->table, session, error) ||
        !play_keep(app, &play->keeper, &play->table.session, options, error)) {
        app_pop(app, play);
        return false;
    }
    for (int seat = 0; seat < SEATS_MAX; seat++)
        if (play->table.session.seats[seat].stand_in)
            app_notify(app,
                       "A save never starts a program, so %s flies in its place. To name it again, "
                       "use `resume --%s PILOT`.",
                       play->table.session.seats[seat].name,
                       play->table.session.game->seat_names[seat]);
    play->app = app;
    play->table.witness = (Witness){stepped, play};
    if (options.paused)
        table_pause(&play->table, true);
    return true;
}

void play_start(App *app, const Game *game, const Setup *setup, const Pilot *pilots)
{
    Session session;
    Error error;
    if (!session_start(&session, game, setup, pilots, &error) ||
        !play_open(app, &session, (PlayOptions){0}, &error))
        app_warn(app, &error);
    session_close(&session);
}
