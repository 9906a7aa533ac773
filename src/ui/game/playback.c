#include "ui/game/playback.h"

#include "os/date.h"
#include "text/utf8.h"
#include "ui/game/mission.h"

/* This much is played before a seek's target, to draw the trails. */
enum { RUN_UP_TICKS = 2 * TICKS_PER_SECOND };

static bool has_ticks_left(const LiveGame *live)
{
    const Playback *playback = live->source_data;
    return playback->replay.tick < playback->length;
}

static bool try_is_over(const Session *session)
{
    return session->attempt && session->attempt->status != ATTEMPT_RUNNING;
}

static TickResult play_tick(LiveGame *live, Error *error)
{
    Playback *playback = live->source_data;
    (void)error;
    if (!has_ticks_left(live) || !replay_step(&playback->replay))
        return TICK_DONE;
    const bool was_finished = live->finished;
    live->finished = try_is_over(live->session);
    live_game_stepped(live);
    if (live->finished && !was_finished && live->session->attempt->status == ATTEMPT_WON)
        effects_celebrate(&live->effects);
    return TICK_DONE;
}

void playback_seek(Playback *playback, long tick)
{
    const long target = tick < playback->length ? tick : playback->length;
    replay_seek(&playback->replay, target - RUN_UP_TICKS);
    playback->live.finished = try_is_over(&playback->replay.session);
    live_game_jumped(&playback->live);
    live_game_skip(&playback->live, target - playback->replay.tick);
}

/* `tick` counts within the round that shows, as the ticks that a pilot is told do. */
static void go_to(LiveGame *live, int tick)
{
    Playback *playback = live->source_data;
    Replay *replay = &playback->replay;
    const Session *session = &replay->session;
    if (tick < session->tick)
        replay_seek(replay, replay->tick - (session->tick - tick));
    while (session->tick < tick && !session_over(session) && has_ticks_left(live) &&
           replay_step(replay)) {
    }
    playback_seek(playback, replay->tick);
}

static void toggle_pause(LiveGame *live)
{
    live_game_pause(live, !live->clock.paused);
}

static void confirm(LiveGame *live)
{
    if (!has_ticks_left(live))
        playback_seek(live->source_data, 0);
    live_game_pause(live, false);
}

static void interrupt(LiveGame *live, Interruption cause)
{
    if (cause == INTERRUPT_AWAY && has_ticks_left(live))
        live_game_pause(live, true);
}

bool playback_open(Playback *playback, Source text, Watch *watch, Error *error)
{
    static const StepSource source = {has_ticks_left, play_tick, NULL, toggle_pause,
                                      confirm,        interrupt, go_to};
    Replay *replay = &playback->replay;
    playback->live = (LiveGame){&source, playback};
    if (!replay_open(replay, text, error))
        return false;
    replay_follow_mission(replay);
    playback->damaged = !replay_check(replay, &playback->fault);
    playback->length = replay->tick;
    watch->in_mission = replay->daily.date || replay->session.attempt;
    watch_open_log_if_written(watch, &replay->session);
    replay_seek(replay, 0);
    return live_game_attach(&playback->live, &replay->session, error);
}

void playback_close(Playback *playback)
{
    live_game_close(&playback->live);
    replay_close(&playback->replay);
}

void playback_name_seat(Playback *playback, int seat, const char *name)
{
    utf8_format(playback->replay.session.seats[int_clamp(seat, 0, MAX_SEATS - 1)].name,
                SEAT_NAME_SIZE, "%s", name);
}

const char *playback_title(const Playback *playback)
{
    const Replay *replay = &playback->replay;
    if (replay->daily.date)
        return DAILY_RULES[replay->daily.kind].title;
    return replay->session.attempt ? replay->session.attempt->mission->title : NULL;
}

static void show_daily(const Replay *replay, Scene *scene)
{
    const DailyKind kind = replay->daily.kind;
    const Session *session = &replay->session;
    const Caption position = scene->title;
    char date[DATE_TEXT_SIZE];
    char score[SCENE_WORD_SIZE];
    date_format(replay->daily.date, date);
    daily_format_score(kind, daily_score(kind, session->tick, daily_spent(kind, session->state)),
                       score);
    scene_caption(&scene->title, position.role, "%s%s%s", DAILY_RULES[kind].title,
                  position.text[0] ? " · " : "", position.text);
    daily_draw(kind, session->state, scene);
    if (scene->right.count > 0)
        scene_panel_gap(&scene->right);
    scene_panel(&scene->right, ROLE_ACCENT, "DAILY");
    scene_panel(&scene->right, ROLE_PLAIN, "%s", date);
    if (DAILY_RULES[kind].unit || scene->at_rest)
        scene_panel(&scene->right, ROLE_PLAIN, "%s", score);
}

void playback_annotate(const Playback *playback, App *app)
{
    LiveGame live = playback->live; /* a copy, since goals belong to a screen that may change it */
    Goals goals = {&(GameScreen){.app = app, .live = &live}};
    app->scene.at_rest = live.clock.paused || !has_ticks_left(&live);
    if (playback->replay.daily.date)
        show_daily(&playback->replay, &app->scene);
    else if (live.session->attempt)
        mission_draw(&goals, 0, &app->scene);
}
