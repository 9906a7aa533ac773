#include "ui/game/daily.h"

#include "os/date.h"
#include "os/folder.h"
#include "store/replay.h"
#include "store/save_folder.h"
#include "text/utf8.h"

static App *app_of(const DailyRace *race)
{
    return race->goals->screen->app;
}

/* The path of FOLDER/NAME.replay. */
static bool find_path(const DailyRace *race, const SaveFolder *kind, char out[FILE_PATH_SIZE],
                      Error *error)
{
    char folder[FILE_PATH_SIZE];
    return paths_state(&app_of(race)->paths, kind->folder, folder, error) &&
           folder_make(folder, error) &&
           file_path(out, error, "%s/%s.%s", folder, race->name, kind->extension);
}

/* Leaves the ghost empty unless the file is a whole run of this daily. */
static void load_ghost(const DailyRace *race, const char *path, Ghost *ghost)
{
    Replay replay = {0};
    Error ignored; /* the race goes on without the ghost */
    if (replay_load(&replay, path, &ignored))
        replay_track_daily(&replay, &race->daily->mission, race->daily->id.kind, ghost, &ignored);
    replay_close(&replay);
}

DailyResult daily_race_result(const DailyRace *race, const Ghost *run)
{
    return (DailyResult){race->daily->id.date, run->ticks,
                         daily_medal(race->daily, daily_ghost_score(race->daily->id.kind, run)),
                         .kind = race->daily->id.kind, .spent = ghost_spent_by(run, run->ticks)};
}

/* Whether the present run is better than the other, which may be empty. */
static bool run_beats(const DailyRace *race, const Ghost *other)
{
    const DailyResult own = daily_race_result(race, &race->run);
    const DailyResult theirs = daily_race_result(race, other);
    return other->ticks == 0 || daily_result_beats(&own, &theirs);
}

/* Another game may have stored a better run meanwhile, whose ghost then stays. So does a file that
 * this version cannot read. */
static bool write_ghost(void *context, int *value, Error *error)
{
    DailyRace *race = context;
    char path[FILE_PATH_SIZE];
    Ghost stored = {0};
    Buffer text = {0};
    (void)value;
    bool done = find_path(race, &FOLDER_GHOSTS, path, error) &&
                recorder_copy(&race->recorder, race->goals->screen->live->session, &text, error);
    recorder_abandon(&race->recorder);
    load_ghost(race, path, &stored);
    if (done && file_has_content(path) && !replay_is_valid(path))
        done = error_set(error, "%s: this version cannot play it, and so leaves it alone", path);
    if (done && run_beats(race, &stored))
        done = atomic_file_write(path, &text, error);
    if (done)
        save_folder_mark_newest(&app_of(race)->paths, &FOLDER_GHOSTS, path, replay_is_valid);
    ghost_free(&stored);
    buffer_free(&text);
    return done;
}

static void start_recording(DailyRace *race, const LiveGame *live, const Session *session)
{
    const Paths *paths = &app_of(race)->paths;
    char path[FILE_PATH_SIZE]; /* only its folder matters, since the draft is never published */
    Error error;
    if (!paths->stores_nothing &&
        (!find_path(race, &FOLDER_TICKETS, path, &error) ||
         !recorder_start_kept(&race->recorder, paths, path, session, &error)))
        live_game_warn(live, "record the run", &error);
}

static void record_step(DailyRace *race, const LiveGame *live, const Session *session)
{
    Error error;
    daily_track(race->daily->id.kind, session->state, &race->run);
    if (!recorder_step(&race->recorder, session, &error))
        live_game_warn(live, "record the run", &error);
}

static void leave_ticket(void *self, LiveGame *live)
{
    DailyRace *race = self;
    Error error;
    if (race->run.ticks > 0 && !live->finished &&
        !ticket_leave(&race->ticket, &app_of(race)->paths, race->name, &race->recorder,
                      live->session, &error))
        live_game_warn(live, "store the run so far", &error);
}

/* Plays a resumed run's ticket into the ghost and the recorder. False if there is none. */
static bool read_ticket(DailyRace *race, const LiveGame *live)
{
    Replay replay = {0};
    const bool found =
        ticket_open(&race->ticket, &app_of(race)->paths, race->name, live->session, &replay);
    if (found)
        start_recording(race, live, &replay.session);
    while (found && replay_step(&replay))
        record_step(race, live, &replay.session);
    const bool whole = replay.ended && replay.tick == daily_race_attempt(race)->counts.ticks;
    replay_close(&replay);
    return whole;
}

static void become_practice(DailyRace *race)
{
    daily_race_attempt(race)->practice = true;
    race->ticket = (Ticket){0};
    ghost_free(&race->run);
    recorder_abandon(&race->recorder);
    app_notify(app_of(race),
               "This run was cut off, or has been flown further elsewhere. It goes on "
               "as practice, and sets no result.");
}

static void began(void *self, LiveGame *live)
{
    DailyRace *race = self;
    const DailyResult *result = progress_day(daily_race_progress(race), race->daily->id);
    if (race->won && run_beats(race, &race->best)) {
        ghost_free(&race->best);
        race->best = race->run;
        race->run = (Ghost){0};
    }
    ghost_free(&race->run);
    recorder_abandon(&race->recorder);
    ticket_use(&race->ticket);
    race->won = false;
    race->before = result ? *result : (DailyResult){0};
    race->next = (Medal)int_min((int)race->before.medal + 1, MEDAL_ACE);
    if (daily_race_attempt(race)->counts.ticks == 0) {
        daily_race_attempt(race)->on_the_day = race->opened_on_the_day;
        start_recording(race, live, live->session);
    } else if (!read_ticket(race, live)) {
        become_practice(race);
    }
}

static void stepped(void *self, LiveGame *live)
{
    DailyRace *race = self;
    if (!ticket_use(&race->ticket))
        become_practice(race);
    if (!daily_race_attempt(race)->practice)
        record_step(race, live, live->session);
}

/* The line is in ASCII, so that it can be pasted anywhere. */
static void write_share_line(const DailyRace *race)
{
    App *app = app_of(race);
    const DailyResult *best = progress_day(daily_race_progress(race), race->daily->id);
    const int streak = progress_streak(daily_race_progress(race), date_today());
    char score[SCENE_WORD_SIZE];
    if (!best)
        return;
    daily_result_format(best, score);
    utf8_format(app->share_line, sizeof app->share_line, "spaceballs daily %s: %s, %s medal%s",
                race->name, score, daily_medal_word(best->medal),
                best->assisted ? ", target key" : "");
    if (best->on_the_day && streak > 1)
        utf8_append(app->share_line, sizeof app->share_line, ", %d days in a row", streak);
}

static void ended(void *self, LiveGame *live)
{
    DailyRace *race = self;
    const Attempt *attempt = live->session->attempt;
    race->won = attempt->status == ATTEMPT_WON && !daily_race_attempt(race)->practice;
    if (!race->won)
        return;
    DailyResult result = daily_race_result(race, &race->run);
    result.on_the_day = attempt->on_the_day || attempt->date == date_today();
    result.assisted = attempt_is_assisted(attempt);
    result_store_add_day(&app_of(race)->results, result);
    if (result.medal > race->before.medal || daily_result_beats(&result, &race->before))
        effects_celebrate(&live->effects);
    write_share_line(race);
    if (race->recorder.active)
        background_start(&race->ghost_writer,
                         (BackgroundJob){write_ghost, race, race->recorder.file.fd});
    recorder_detach(&race->recorder);
}

static void poll_ghost_writer(DailyRace *race, const LiveGame *live, double seconds)
{
    BackgroundResult result;
    if (background_take(&race->ghost_writer, seconds, &result) && !result.done)
        live_game_warn(live, "store the ghost", &result.error);
}

static bool advance(void *self, LiveGame *live, double now)
{
    (void)now;
    poll_ghost_writer(self, live, 0);
    return false;
}

static void add_polls(const void *self, const LiveGame *live, PollSet *polls)
{
    (void)live;
    background_add_polls(&((const DailyRace *)self)->ghost_writer, polls);
}

static void close_race(void *self, LiveGame *live)
{
    DailyRace *race = self;
    leave_ticket(race, live);
    poll_ghost_writer(race, live, INFINITY);
    recorder_abandon(&race->recorder);
    ghost_free(&race->run);
    ghost_free(&race->best);
    daily_free(race->daily);
}

const ListenerType DAILY_LISTENER = {
    .began = began,
    .stepped = stepped,
    .ended = ended,
    .paused = leave_ticket,
    .advance = advance,
    .add_polls = add_polls,
    .close = close_race,
};

bool daily_race_open(DailyRace *race, Goals *goals, Error *error)
{
    Attempt *attempt = goals->screen->live->session->attempt;
    char path[FILE_PATH_SIZE];
    Error ignored; /* storing the run will say what is wrong */
    race->goals = goals;
    daily_name(attempt_daily(attempt), race->name);
    race->opened_on_the_day = attempt->date == date_today();
    race->daily = daily_make(attempt_daily(attempt), error);
    if (!race->daily)
        return false;
    /* A run may go on past midnight, but an old save mends no streak. */
    attempt->on_the_day = attempt->on_the_day && date_today() <= date_add(attempt->date, 1);
    if (!app_of(race)->paths.stores_nothing && find_path(race, &FOLDER_GHOSTS, path, &ignored))
        load_ghost(race, path, &race->best);
    write_share_line(race);
    return true;
}
