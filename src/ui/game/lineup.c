#include "ui/game/lineup.h"

#include "engine/body.h"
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

static void note_pace(Pace *pace, Lineup *lineup, const Replay *replay)
{
    const Session *session = &replay->session;
    const long second = replay->tick / TICKS_PER_SECOND;
    const int score = session->game->outcome(session->state).score;
    int *earlier = &pace->scores[second % BEST_PART_SECONDS];
    if (second >= BEST_PART_SECONDS && score - *earlier > pace->most) {
        pace->most = score - *earlier;
        lineup->start = (second - BEST_PART_SECONDS) * TICKS_PER_SECOND;
    }
    *earlier = score;
}

static void add_round(Lineup *lineup, const Session *session)
{
    const Game *game = session->game;
    const Outcome outcome = game->outcome(session->state);
    lineup->rounds++;
    if (game->contest)
        game->contest->report(session->state, &lineup->report);
    if (outcome.winner != NO_SEAT && session->seat_count > 1)
        lineup->seats[outcome.winner].wins++;
    for (int seat = 0; game->ranking == RANK_HIGHEST && seat < session->seat_count; seat++)
        lineup->seats[seat].score +=
            game->contest ? lineup->report.seats[seat].score : outcome.score;
}

static void play_through(Lineup *lineup, Replay *replay)
{
    const Session *session = &replay->session;
    Pace pace = {0};
    for (bool was_over = false; replay_step(replay); was_over = session_over(session)) {
        if (session_over(session) && !was_over)
            add_round(lineup, session);
        if (replay->tick % TICKS_PER_SECOND == 0)
            note_pace(&pace, lineup, replay);
    }
    lineup->ticks = lineup->end = replay->tick;
    if (session->seat_count == 1 && replay->tick / TICKS_PER_SECOND > LONG_GAME_SECONDS)
        lineup->end = lineup->start + (long)BEST_PART_SECONDS * TICKS_PER_SECOND;
    else
        lineup->start = 0;
}

bool lineup_read(Lineup *lineup, Source text, Error *error)
{
    Replay replay;
    const Session *session = &replay.session;
    *lineup = (Lineup){0};
    const bool opened = replay_open(&replay, text, error);
    if (opened && session->game->summary)
        memcpy(lineup->setting, session->game->summary(session->state).setting, SCHEMA_TEXT_SIZE);
    if (opened)
        play_through(lineup, &replay);
    const bool read = opened && replay_check(&replay, error);
    lineup->game = session->game;
    lineup->seat_count = session->seat_count;
    for (int seat = 0; read && seat < session->seat_count; seat++) {
        memcpy(lineup->seats[seat].name, session->seats[seat].name, SEAT_NAME_SIZE);
        lineup->seats[seat].role = game_view_role(session, seat);
    }
    replay_close(&replay);
    return read;
}

int lineup_compare(const LineupSeat *first, const LineupSeat *second)
{
    if (first->wins != second->wins)
        return first->wins - second->wins;
    return (first->score > second->score) - (first->score < second->score);
}

static void sort_seats(const Lineup *lineup, int order[MAX_SEATS])
{
    const LineupSeat *seats = lineup->seats;
    for (int seat = 0; seat < lineup->seat_count; seat++) {
        int place = seat;
        for (; place > 0 && lineup_compare(&seats[seat], &seats[order[place - 1]]) > 0; place--)
            order[place] = order[place - 1];
        order[place] = seat;
    }
}

static bool has_ending(const Lineup *lineup)
{
    return lineup->rounds == 1 && lineup->game->ranking == RANK_WINS && lineup->game->contest;
}

void lineup_list(const Lineup *lineup, int order[MAX_SEATS])
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        order[seat] = seat;
    if (!has_ending(lineup))
        sort_seats(lineup, order);
}

void lineup_write_result(const Lineup *lineup, char out[SCENE_TEXT_SIZE])
{
    int order[MAX_SEATS] = {0};
    sort_seats(lineup, order);
    const LineupSeat *first = &lineup->seats[order[0]];
    if (lineup->rounds == 0)
        utf8_format(out, SCENE_TEXT_SIZE, "Unfinished");
    else if (lineup->seat_count == 1 && lineup->game->ranking == RANK_HIGHEST)
        utf8_format(out, SCENE_TEXT_SIZE, "%s scores %d", first->name, first->score);
    else if (lineup->seat_count == 1)
        utf8_format(out, SCENE_TEXT_SIZE, "Finished");
    else if (lineup_compare(first, &lineup->seats[order[1]]) == 0)
        utf8_format(out, SCENE_TEXT_SIZE, "%s",
                    lineup->seat_count > 2 ? "A tie at the top" : "A draw");
    else
        utf8_format(out, SCENE_TEXT_SIZE, "%s wins", first->name);
}

void lineup_write_score(const Lineup *lineup, int seat, char out[SCENE_TEXT_SIZE])
{
    const LineupSeat *of = &lineup->seats[seat];
    const Game *game = lineup->game;
    out[0] = '\0';
    if (lineup->rounds > 0 && game->ranking == RANK_HIGHEST)
        utf8_format(out, SCENE_TEXT_SIZE, "%d %s%s", of->score, game->score_unit,
                    plural(of->score));
    else if (lineup->rounds > 1 && lineup->seat_count > 1)
        utf8_format(out, SCENE_TEXT_SIZE, "%d round%s", of->wins, plural(of->wins));
}

void lineup_write_ending(const Lineup *lineup, char out[SCENE_TEXT_SIZE])
{
    out[0] = '\0';
    if (has_ending(lineup))
        utf8_format(out, SCENE_TEXT_SIZE, "%s, %s", lineup->report.reason, lineup->report.summary);
}

static void append_time(char out[SCENE_TEXT_SIZE], const char *before, long ticks)
{
    const long seconds = lround((double)ticks * TICK_SECONDS);
    utf8_append(out, SCENE_TEXT_SIZE, "%s%ld:%02ld", before, seconds / 60, seconds % 60);
}

void lineup_write_setting(const Lineup *lineup, char out[SCENE_TEXT_SIZE])
{
    utf8_format(out, SCENE_TEXT_SIZE, "%s", lineup->game->title);
    if (lineup->setting[0])
        utf8_append(out, SCENE_TEXT_SIZE, " · %s", lineup->setting);
    if (lineup->rounds == 1 && lineup->game->contest)
        utf8_append(out, SCENE_TEXT_SIZE, " · seed %" PRIu64, lineup->report.seed);
    append_time(out, lineup->end - lineup->start < lineup->ticks ? " · the best minute of " : " · ",
                lineup->ticks);
}
