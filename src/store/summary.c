#include "store/summary.h"

#include "engine/body.h"
#include "os/file.h"
#include "play/attempt.h"
#include "store/replay.h"
#include "store/save.h"
#include "text/utf8.h"

#include <string.h>

static const Summary UNREADABLE = {.result = "does not read"};

/* Returns the seat of the only person, or NO_SEAT. It goes by name, because a replay stores no
 * more. */
static int lone_person(const Session *session)
{
    SeatSet people = 0;
    for (int seat = 0; seat < session->seat_count; seat++)
        if (strcmp(session->seats[seat].name, PILOT_PERSON_NAME) == 0)
            people |= seat_bit(seat);
    return seats_count(people) == 1 ? seats_first(people) : NO_SEAT;
}

static void name_opponents(const Session *session, char *out, size_t size)
{
    const int person = lone_person(session);
    int named = 0;
    for (int seat = 0; seat < session->seat_count; seat++) {
        const char *name = session->seats[seat].name;
        if (seat == person)
            continue;
        if (named > 0 && strcmp(name, PILOT_PERSON_NAME) == 0)
            name = "friend";
        utf8_append(out, size, "%s%s", named++ > 0 || person != NO_SEAT ? " v " : "", name);
    }
}

static Summary describe(const Session *session, long ticks)
{
    const Game *game = session->game;
    const GameSummary of_game = game->summary ? game->summary(session->state) : (GameSummary){0};
    const long seconds =
        lround(greater(1, (double)(ticks > 0 ? ticks : of_game.ticks) * TICK_SECONDS));
    char against[sizeof UNREADABLE.against] = "";
    Summary summary = {0};
    if (session->seat_count == 2 || (session->seat_count > 2 && !of_game.setting[0]))
        name_opponents(session, against, sizeof against);
    utf8_format(summary.game, sizeof summary.game, "%s", game->name);
    utf8_format(summary.against, sizeof summary.against, "%s",
                against[0] ? against + (against[0] == ' ') : of_game.setting);
    utf8_format(summary.result, sizeof summary.result, "%s", of_game.score_text);
    if (ticks > 0 || of_game.ticks > 0)
        utf8_format(summary.length, sizeof summary.length, "%ld:%02ld", seconds / 60, seconds % 60);
    return summary;
}

static void name_daily(DailyId id, Summary *summary)
{
    static const char *const months[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                         "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    utf8_format(summary->game, sizeof summary->game, "daily");
    utf8_format(summary->against, sizeof summary->against, "%s %d %s", DAILY_RULES[id.kind].title,
                id.date % 100, months[id.date / 100 % 100 - 1]);
}

Summary summary_of_save(const char *path)
{
    Session session;
    Error ignored;
    Summary summary = save_load(&session, path, &ignored) ? describe(&session, 0) : UNREADABLE;
    if (session.attempt && session.attempt->date)
        name_daily(attempt_daily(session.attempt), &summary);
    else if (session.attempt)
        utf8_format(summary.against, sizeof summary.against, "%s", session.attempt->mission->title);
    session_close(&session);
    return summary;
}

static void describe_result(const Session *session, ReplayResult result, char *out, size_t size)
{
    const Game *game = session->game;
    const int person = lone_person(session);
    if (game->score_unit)
        utf8_format(out, size, "%d %s%s", result.score, game->score_unit, plural(result.score));
    else if (!result.finished || result.winner == NO_SEAT)
        utf8_format(out, size, "%s", result.finished ? "draw" : "unfinished");
    else if (person != NO_SEAT)
        utf8_format(out, size, "%s", result.winner == person ? "won" : "lost");
    else
        utf8_format(out, size, "%s won", game->seats.names[result.winner]);
}

/* A game may be unfinished when a mission's goal is met, and skimming judges no goal. So the file's
 * name is what shows that a mission was won. For an older replay it names the mission too. */
static void describe_mission(const char *path, const Attempt *attempt, Summary *summary)
{
    const char *file = file_name_of(path);
    if (strncmp(file, SUMMARY_MISSION_PREFIX, strlen(SUMMARY_MISSION_PREFIX)) == 0) {
        const char *name = file + strlen(SUMMARY_MISSION_PREFIX);
        const int before_date = (int)strcspn(name, "0123456789");
        utf8_format(summary->against, sizeof summary->against, "%.*s", int_max(0, before_date - 1),
                    name);
        utf8_format(summary->result, sizeof summary->result, "mission won");
    }
    if (attempt)
        utf8_format(summary->against, sizeof summary->against, "%s", attempt->mission->title);
}

/* The replay of a resumed run begins in its middle. */
static Summary describe_daily(Replay *replay, DailyId id)
{
    const int earlier_ticks = replay->session.tick;
    ReplayResult result = {0};
    Error ignored;
    if (DAILY_RULES[id.kind].unit ? !replay_check(replay, &ignored) : !replay_skim(replay, &result))
        return UNREADABLE;
    const int ticks = result.ticks + (int)replay->tick;
    const int spent = daily_spent(id.kind, replay->session.state);
    Summary summary = describe(&replay->session, ticks);
    name_daily(id, &summary);
    daily_format_score(id.kind, daily_score(id.kind, earlier_ticks + ticks, spent), summary.result);
    return summary;
}

Summary summary_of_replay(const char *path)
{
    Replay replay;
    ReplayResult result;
    Summary summary = UNREADABLE;
    Error ignored;
    const bool loaded = replay_load(&replay, path, &ignored);
    if (loaded)
        replay_follow_mission(&replay);
    if (loaded && replay.daily.date) {
        summary = describe_daily(&replay, replay.daily);
        if (summary.game[0] && strstr(file_name_of(path), SUMMARY_UNFINISHED_MARK))
            utf8_format(summary.result, sizeof summary.result, "unfinished");
    } else if (loaded && replay_skim(&replay, &result)) {
        summary = describe(&replay.session, result.ticks);
        describe_result(&replay.session, result, summary.result, sizeof summary.result);
        describe_mission(path, replay.session.attempt, &summary);
    }
    replay_close(&replay);
    return summary;
}
