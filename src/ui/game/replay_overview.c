#include "ui/game/replay_overview.h"

#include "engine/body.h"
#include "games/rule_sets.h"
#include "text/utf8.h"
#include "ui/game/game_view.h"

#include <inttypes.h>
#include <string.h>

enum { BEST_PART_SECONDS = 60, LONG_GAME_SECONDS = 90 };

/* The score at each of the latest seconds, as a ring, and the most gained in so long. */
typedef struct {
    int scores[BEST_PART_SECONDS];
    int most;
} Pace;

static void note_pace(Pace *pace, ReplayOverview *overview, const Replay *replay)
{
    const Session *session = &replay->session;
    const long second = replay->tick / TICKS_PER_SECOND;
    const int score = session->game->outcome(session->state).score;
    int *earlier = &pace->scores[second % BEST_PART_SECONDS];
    if (second >= BEST_PART_SECONDS && score - *earlier > pace->most) {
        pace->most = score - *earlier;
        overview->start = (second - BEST_PART_SECONDS) * TICKS_PER_SECOND;
    }
    *earlier = score;
}

static void add_round(ReplayOverview *overview, const Session *session)
{
    const Game *game = session->game;
    const Outcome outcome = game->outcome(session->state);
    overview->rounds++;
    if (game->contest)
        game->contest->report(session->state, &overview->report);
    if (outcome.winner != NO_SEAT && session->seat_count > 1)
        overview->seats[outcome.winner].wins++;
    for (int seat = 0; game->ranking == RANK_HIGHEST && seat < session->seat_count; seat++) {
        SeatOverview *player = &overview->seats[seat];
        /* A lone pilot also resigns at a contest's time limit, and then keeps its score. */
        player->forfeited =
            session->seat_count > 1 && (session->commands[seat].buttons & BUTTON_RESIGN);
        if (!player->forfeited)
            player->score += game->contest ? overview->report.seats[seat].score : outcome.score;
    }
}

static void play_through(ReplayOverview *overview, Replay *replay)
{
    const Session *session = &replay->session;
    Pace pace = {0};
    for (bool was_over = false; replay_step(replay); was_over = session_over(session)) {
        if (session_over(session) && !was_over)
            add_round(overview, session);
        if (replay->tick % TICKS_PER_SECOND == 0)
            note_pace(&pace, overview, replay);
    }
    overview->ticks = overview->end = replay->tick;
    if (session->seat_count == 1 && replay->tick / TICKS_PER_SECOND > LONG_GAME_SECONDS)
        overview->end = overview->start + (long)BEST_PART_SECONDS * TICKS_PER_SECOND;
    else
        overview->start = 0;
}

bool overview_read(ReplayOverview *overview, Source text, Error *error)
{
    Replay replay;
    const Session *session = &replay.session;
    *overview = (ReplayOverview){0};
    const bool opened = replay_open(&replay, text, error);
    bool rules_count = false;
    for (int seat = 0; opened && seat < session->seat_count; seat++)
        rules_count = rules_count || rule_sets_affect(session->game, session->seats[seat].name);
    if (rules_count && session->game->summary)
        memcpy(overview->setting, session->game->summary(session->state).setting, SCHEMA_TEXT_SIZE);
    if (opened)
        play_through(overview, &replay);
    const bool read = opened && replay_check(&replay, error);
    overview->game = session->game;
    overview->seat_count = session->seat_count;
    for (int seat = 0; read && seat < session->seat_count; seat++) {
        memcpy(overview->seats[seat].name, session->seats[seat].name, SEAT_NAME_SIZE);
        overview->seats[seat].role = game_view_role(session, seat);
    }
    replay_close(&replay);
    return read;
}

int overview_compare(const SeatOverview *first, const SeatOverview *second)
{
    if (first->wins != second->wins)
        return first->wins - second->wins;
    if (first->score != second->score)
        return first->score > second->score ? 1 : -1;
    return second->forfeited - first->forfeited;
}

static void sort_seats(const ReplayOverview *overview, int order[MAX_SEATS])
{
    const SeatOverview *seats = overview->seats;
    for (int seat = 0; seat < overview->seat_count; seat++) {
        int place = seat;
        for (; place > 0 && overview_compare(&seats[seat], &seats[order[place - 1]]) > 0; place--)
            order[place] = order[place - 1];
        order[place] = seat;
    }
}

static bool has_ending(const ReplayOverview *overview)
{
    return overview->rounds == 1 && overview->game->ranking == RANK_WINS && overview->game->contest;
}

void overview_list(const ReplayOverview *overview, int order[MAX_SEATS])
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        order[seat] = seat;
    if (!has_ending(overview))
        sort_seats(overview, order);
}

void overview_write_result(const ReplayOverview *overview, char out[SCENE_TEXT_SIZE])
{
    int order[MAX_SEATS] = {0};
    sort_seats(overview, order);
    const SeatOverview *first = &overview->seats[order[0]];
    if (overview->rounds == 0)
        utf8_format(out, SCENE_TEXT_SIZE, "Unfinished");
    else if (overview->seat_count == 1 && overview->game->ranking == RANK_HIGHEST)
        utf8_format(out, SCENE_TEXT_SIZE, "%s scores %d", first->name, first->score);
    else if (overview->seat_count == 1)
        utf8_format(out, SCENE_TEXT_SIZE, "Finished");
    else if (overview_compare(first, &overview->seats[order[1]]) == 0)
        utf8_format(out, SCENE_TEXT_SIZE, "%s",
                    overview->seat_count > 2 ? "A tie at the top" : "A draw");
    else
        utf8_format(out, SCENE_TEXT_SIZE, "%s wins", first->name);
}

void overview_write_score(const ReplayOverview *overview, int seat, char out[SCENE_TEXT_SIZE])
{
    const SeatOverview *of = &overview->seats[seat];
    const Game *game = overview->game;
    out[0] = '\0';
    if (overview->rounds == 1 && of->forfeited)
        utf8_format(out, SCENE_TEXT_SIZE, "forfeit");
    else if (overview->rounds > 0 && game->ranking == RANK_HIGHEST)
        utf8_format(out, SCENE_TEXT_SIZE, "%d %s%s", of->score, game->score_unit,
                    plural(of->score));
    else if (overview->rounds > 1 && overview->seat_count > 1)
        utf8_format(out, SCENE_TEXT_SIZE, "%d round%s", of->wins, plural(of->wins));
}

void overview_write_ending(const ReplayOverview *overview, char out[SCENE_TEXT_SIZE])
{
    out[0] = '\0';
    if (has_ending(overview))
        utf8_format(out, SCENE_TEXT_SIZE, "%s, %s", overview->report.reason,
                    overview->report.summary);
}

static void append_time(char out[SCENE_TEXT_SIZE], const char *before, long ticks)
{
    const long seconds = lround((double)ticks * TICK_SECONDS);
    utf8_append(out, SCENE_TEXT_SIZE, "%s%ld:%02ld", before, seconds / 60, seconds % 60);
}

void overview_write_setting(const ReplayOverview *overview, char out[SCENE_TEXT_SIZE])
{
    utf8_format(out, SCENE_TEXT_SIZE, "%s", overview->game->title);
    if (overview->setting[0])
        utf8_append(out, SCENE_TEXT_SIZE, " · %s", overview->setting);
    if (overview->rounds == 1 && overview->game->contest)
        utf8_append(out, SCENE_TEXT_SIZE, " · seed %" PRIu64, overview->report.seed);
    append_time(
        out, overview->end - overview->start < overview->ticks ? " · the best minute of " : " · ",
        overview->ticks);
}
