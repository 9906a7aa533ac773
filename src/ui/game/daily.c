#include "ui/game/daily.h"

#include "os/date.h"
#include "os/folder.h"
#include "store/replay.h"
#include "store/save_folder.h"
#include "text/utf8.h"

#include <ctype.h>

enum { SPLIT_SHOWN_TICKS = 200 };

static App *app_of(const DailyRace *race)
{
    return race->goals->screen->app;
}

static Attempt *attempt_of(const DailyRace *race)
{
    return race->goals->screen->live->session->attempt;
}

static const PlayerProgress *progress_of(const DailyRace *race)
{
    return &app_of(race)->results.progress;
}

/* The path of FOLDER/DATE.replay. */
static bool find_path(const DailyRace *race, const SaveFolder *kind, char out[FILE_PATH_SIZE],
                      Error *error)
{
    char folder[FILE_PATH_SIZE];
    return paths_state(&app_of(race)->paths, kind->folder, folder, error) &&
           folder_make(folder, error) &&
           file_path(out, error, "%s/%s.%s", folder, race->date, kind->extension);
}

/* Leaves the ghost empty unless the file is a whole run of this daily. */
static void load_ghost(const DailyRace *race, const char *path, Ghost *ghost)
{
    Replay replay = {0};
    Session start;
    const Session *run = &replay.session;
    const Setup setup = mission_setup(&race->daily->mission, pilot_person(false, false));
    Error ignored; /* the race goes on without the ghost */
    if (session_start(&start, &setup, &ignored) && replay_load(&replay, path, &ignored) &&
        run->game == start.game && session_hash(run) == session_hash(&start))
        replay_track(&replay, 0, ghost);
    if (!replay.ended || run->game->outcome(run->state).winner != 0)
        ghost_free(ghost);
    session_close(&start);
    replay_close(&replay);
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
    if (done && (stored.ticks == 0 || race->run.ticks < stored.ticks))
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
    const Game *game = session->game;
    Error error;
    ghost_track(&race->run, game->position(session->state, 0),
                game->time_trial->checkpoints(session->state));
    if (!recorder_step(&race->recorder, session, &error))
        live_game_warn(live, "record the run", &error);
}

static void leave_ticket(void *self, LiveGame *live)
{
    DailyRace *race = self;
    Error error;
    if (race->run.ticks > 0 && !live->finished &&
        !ticket_leave(&race->ticket, &app_of(race)->paths, race->date, &race->recorder,
                      live->session, &error))
        live_game_warn(live, "store the run so far", &error);
}

/* Plays a resumed run's ticket into the ghost and the recorder. False if there is none. */
static bool read_ticket(DailyRace *race, const LiveGame *live)
{
    Replay replay = {0};
    const bool found =
        ticket_open(&race->ticket, &app_of(race)->paths, race->date, live->session, &replay);
    if (found)
        start_recording(race, live, &replay.session);
    while (found && replay_step(&replay))
        record_step(race, live, &replay.session);
    const bool whole = replay.ended && replay.tick == attempt_of(race)->counts.ticks;
    replay_close(&replay);
    return whole;
}

static void become_practice(DailyRace *race)
{
    attempt_of(race)->practice = true;
    race->ticket = (Ticket){0};
    ghost_free(&race->run);
    recorder_abandon(&race->recorder);
    app_notify(app_of(race),
               "This run was cut off, or has been flown further elsewhere. It goes on "
               "as practice, and sets no time.");
}

static void began(void *self, LiveGame *live)
{
    DailyRace *race = self;
    const DailyResult *result = progress_day(progress_of(race), race->daily->date);
    if (race->won && (race->best.ticks == 0 || race->run.ticks < race->best.ticks)) {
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
    if (attempt_of(race)->counts.ticks == 0) {
        attempt_of(race)->on_the_day = race->opened_on_the_day;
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
    if (!attempt_of(race)->practice)
        record_step(race, live, live->session);
}

static const char *medal_word(Medal medal)
{
    return medal == MEDAL_NONE ? "no" : MEDAL_NAMES[medal];
}

/* The line is in ASCII, so that it can be pasted anywhere. */
static void write_share_line(const DailyRace *race)
{
    App *app = app_of(race);
    const DailyResult *best = progress_day(progress_of(race), race->daily->date);
    const int streak = progress_streak(progress_of(race), date_today());
    if (!best)
        return;
    utf8_format(app->share_line, sizeof app->share_line, "spaceballs daily %s: %.2f s, %s medal",
                race->date, best->ticks * TICK_SECONDS, medal_word(best->medal));
    if (best->on_the_day && streak > 1)
        utf8_append(app->share_line, sizeof app->share_line, ", %d days in a row", streak);
}

static void ended(void *self, LiveGame *live)
{
    DailyRace *race = self;
    const Attempt *attempt = live->session->attempt;
    race->won = attempt->status == ATTEMPT_WON && !attempt_of(race)->practice;
    if (!race->won)
        return;
    const DailyResult result = {attempt->date, race->run.ticks,
                                daily_medal(race->daily, race->run.ticks),
                                attempt->on_the_day || attempt->date == date_today()};
    result_store_add_day(&app_of(race)->results, result);
    if (result.medal > race->before.medal || result.ticks < race->before.ticks)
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

void daily_time_to_next(char out[SCENE_WORD_SIZE])
{
    const int minutes = (date_seconds_to_next_day() + 59) / 60;
    if (minutes < 60)
        utf8_format(out, SCENE_WORD_SIZE, "%d min", minutes);
    else
        utf8_format(out, SCENE_WORD_SIZE, "%d h", (minutes + 30) / 60);
}

static char letter_of(Medal medal)
{
    return (char)toupper(MEDAL_NAMES[medal][0]);
}

static void draw_ghosts(const DailyRace *race, const LiveGame *live, Scene *scene)
{
    const Daily *daily = race->daily;
    const char letter = letter_of(race->next);
    const int tick = attempt_of(race)->counts.ticks + live->ticks_ahead;
    if (tick == 0 || attempt_of(race)->status != ATTEMPT_RUNNING)
        return;
    scene_glyph(
        scene, ROLE_ACCENT,
        ghost_position(&daily->planned, (int)lround(tick / daily_slowness(daily, race->next))),
        (uint32_t)letter, letter);
    if (race->best.ticks > 0)
        scene_glyph(scene, ROLE_BLUE, ghost_position(&race->best, tick), U'○', 'o');
}

/* Seconds behind a ghost at the latest fuel; negative if ahead. */
static double behind(const Ghost *run, const Ghost *ghost, double slowness)
{
    const int last = run->split_count - 1;
    return (run->splits[last] - ghost->splits[last] * slowness) * TICK_SECONDS;
}

static void add_split(Scene *scene, const char *name, double seconds)
{
    scene_panel_value(&scene->right, name, seconds > 0 ? ROLE_WARNING : ROLE_FUEL, "%+.2f",
                      seconds);
    utf8_append(scene->right.brief.text, SCENE_TEXT_SIZE, " %s %+.2f", name, seconds);
}

static void draw_splits(const DailyRace *race, Scene *scene)
{
    const Ghost *run = &race->run;
    const Daily *daily = race->daily;
    if (run->split_count == 0)
        return;
    const int split = run->splits[run->split_count - 1];
    scene_panel_gap(&scene->right);
    scene_panel(&scene->right, ROLE_PLAIN, "◆ %d    %.2f", run->split_count, split * TICK_SECONDS);
    add_split(scene, MEDAL_NAMES[race->next],
              behind(run, &daily->planned, daily_slowness(daily, race->next)));
    if (race->best.ticks > 0)
        add_split(scene, "best", behind(run, &race->best, 1));
    if (run->ticks < split + SPLIT_SHOWN_TICKS) /* nearer to where the eye is */
        scene_caption(&scene->advice, ROLE_PLAIN, "◆ %d:%s", run->split_count,
                      scene->right.brief.text);
}

/* During the run, only the medal that the ghost flies for is shown. */
static void draw_medals(const DailyRace *race, const DailyResult *result, Panel *panel)
{
    const char letter[] = {letter_of(race->next), '\0'};
    for (int medal = MEDAL_ACE; medal > MEDAL_NONE; medal--) {
        const bool earned = result && (int)result->medal >= medal;
        const bool flies = medal == (int)race->next;
        const Role role = earned ? ROLE_FUEL : ROLE_FAINT;
        scene_panel(panel, flies ? ROLE_ACCENT : role, "%s %-6s %4.1f %s", earned ? "★" : "☆",
                    MEDAL_NAMES[medal], race->daily->medal_ticks[medal] * TICK_SECONDS,
                    flies ? letter : "");
        panel->lines[panel->count - 1].minor = !flies;
    }
}

static void draw_panel(const DailyRace *race, Scene *scene)
{
    const DailyResult *result = progress_day(progress_of(race), race->daily->date);
    const int streak = progress_streak(progress_of(race), date_today());
    Panel *panel = &scene->right;
    char wait[SCENE_WORD_SIZE];
    daily_time_to_next(wait);
    if (attempt_of(race)->practice)
        scene_panel(panel, ROLE_WARNING, "DAILY: practice");
    else
        scene_panel(panel, ROLE_ACCENT, "DAILY");
    draw_medals(race, result, panel);
    if (result)
        scene_panel(panel, ROLE_BLUE, "○ best  %6.2f", result->ticks * TICK_SECONDS);
    panel->brief = (Caption){ROLE_PLAIN};
    draw_splits(race, scene);
    const int first_minor = panel->count;
    scene_panel_gap(panel);
    scene_panel(panel, ROLE_PLAIN, "%s", race->date);
    scene_panel(panel, ROLE_FAINT, "new in %s", wait);
    if (streak > 0)
        scene_panel(panel, ROLE_FUEL, "%d day%s in a row", streak, plural(streak));
    scene_panel_demote(panel, first_minor);
}

static void show_result(const DailyRace *race, Scene *scene)
{
    const Daily *daily = race->daily;
    const int ticks = race->run.ticks;
    const Medal medal = daily_medal(daily, ticks);
    const int gain = race->before.ticks - ticks;
    scene_banner(scene, ROLE_FUEL, "%.2f s, %s medal", ticks * TICK_SECONDS, medal_word(medal));
    scene_headline(scene, "%s", medal == MEDAL_NONE ? "DONE" : "");
    for (const char *c = MEDAL_NAMES[medal]; medal != MEDAL_NONE && *c; c++)
        utf8_append(scene->headline, sizeof scene->headline, "%c", toupper(*c));
    if (gain > 0)
        scene_banner(scene, ROLE_FUEL, "★ your best yet, by %.2f s ★", gain * TICK_SECONDS);
    else if (race->before.ticks > 0)
        scene_banner(scene, ROLE_PLAIN, "%.2f s behind your best", -gain * TICK_SECONDS);
    if (medal < MEDAL_ACE)
        scene_banner(scene, ROLE_PLAIN, "%.2f s short of %s",
                     (ticks - daily->medal_ticks[medal + 1]) * TICK_SECONDS,
                     MEDAL_NAMES[medal + 1]);
    if (attempt_of(race)->on_the_day && date_today() > daily->date)
        scene_banner(scene, ROLE_PLAIN, "A new daily is out, in the menu.");
}

static void show_banner(const DailyRace *race, Scene *scene, const Caption *reason)
{
    const Attempt *attempt = attempt_of(race);
    char text[2 * SCENE_TEXT_SIZE];
    if (attempt->status == ATTEMPT_RUNNING) {
        utf8_format(text, sizeof text,
                    "Take every ◆, in any order, by hand. The ghost %c flies the time for %s%s.",
                    letter_of(race->next), MEDAL_NAMES[race->next],
                    race->best.ticks > 0 ? ", and ○ your best" : "");
        goals_brief(race->goals, text);
        return;
    }
    if (race->won) {
        show_result(race, scene);
    } else {
        scene_banner(scene, ROLE_WARNING, "NO TIME SET");
        scene_headline(scene, "NO TIME");
        if (attempt->status == ATTEMPT_WON)
            scene_banner(scene, ROLE_PLAIN, "%.2f s, in practice",
                         attempt->counts.ticks * TICK_SECONDS);
        else
            scene_banner(scene, ROLE_PLAIN, "%s", reason->text);
    }
    goals_say(race->goals, ROLE_ACCENT, "{retry} again · {menu} menu");
}

static void draw(const void *self, const LiveGame *live, Scene *scene)
{
    const DailyRace *race = self;
    Caption reason;
    if (goals_take_banner(race->goals, &reason))
        show_banner(race, scene, &reason);
    draw_ghosts(race, live, scene);
    draw_panel(race, scene);
}

const ListenerType DAILY_LISTENER = {
    .began = began,
    .stepped = stepped,
    .ended = ended,
    .paused = leave_ticket,
    .advance = advance,
    .add_polls = add_polls,
    .draw = draw,
    .close = close_race,
};

bool daily_race_open(DailyRace *race, Goals *goals, Error *error)
{
    Attempt *attempt = goals->screen->live->session->attempt;
    char path[FILE_PATH_SIZE];
    Error ignored; /* storing the run will say what is wrong */
    race->goals = goals;
    date_format(attempt->date, race->date);
    race->opened_on_the_day = attempt->date == date_today();
    race->daily = daily_make(attempt->date, error);
    if (!race->daily)
        return false;
    /* A run may go on past midnight, but an old save mends no streak. */
    attempt->on_the_day = attempt->on_the_day && date_today() <= date_add(attempt->date, 1);
    if (!app_of(race)->paths.stores_nothing && find_path(race, &FOLDER_GHOSTS, path, &ignored))
        load_ghost(race, path, &race->best);
    write_share_line(race);
    return true;
}
