#include "store/scoreboard.h"

#include "games/registry.h"
#include "text/choice.h"
#include "text/json.h"

enum { HIGH_SCORES_SHOWN = 10 };

static const char *way_flown(const Game *game, TargetUse use)
{
    if (use == TARGET_UNKNOWN || !game->controls->automatic)
        return "";
    return use == TARGET_USED ? ", target key" : ", by hand";
}

/* Ends a line. The rules that are played today need no mention. */
static void put_revision(const Game *game, int revision, Buffer *out)
{
    if (revision != game->revision)
        buffer_printf(out, " (rules %d)", revision);
    buffer_put(out, "\n");
}

static void write_standings(const Scores *scores, const Game *game, const char *mark, Buffer *out)
{
    static const char *const assists[2][2] = {{"none", "aim"}, {"guard", "guard+aim"}};
    bool first = true;
    for (int i = 0; i < scores->standing_count; i++) {
        const Standing *standing = &scores->standings[i];
        if (!choice_same(standing->game, game->name))
            continue;
        if (first)
            buffer_printf(out, "%s%-10s won draw lost assists\n", mark, game->title);
        first = false;
        buffer_printf(out, "%-9s %4d %4d %4d %s%s", standing->opponent, standing->won,
                      standing->drawn, standing->lost, assists[standing->guard][standing->aim],
                      way_flown(game, standing->target_use));
        put_revision(game, standing->revision, out);
    }
}

/* High scores get a table for each board. */
static void write_high(const Game *game, const Score *score, int rank, const char *mark,
                       Buffer *out)
{
    if (rank == 1) {
        buffer_printf(out, "%s%s%s, %s", out->size ? "\n" : "", mark, game->title, score->board);
        put_revision(game, score->revision, out);
    }
    if (rank <= HIGH_SCORES_SHOWN)
        buffer_printf(out, "%2d. %9d  %s%s\n", rank, score->value, score->date,
                      way_flown(game, score->target_use));
}

/* Lowest scores are bests to beat: one line for each board. */
static void write_low(const Game *game, const Score *score, int rank, const char *mark, Buffer *out)
{
    if (out->size == 0)
        buffer_printf(out, "%s%-20s best\n", mark, game->title);
    if (rank == 1) {
        buffer_printf(out, "%-20s %4d %s", score->board, score->value, score->date);
        put_revision(game, score->revision, out);
    }
}

static void write_scores(const Scores *scores, const Game *game, const char *mark, Buffer *out)
{
    const Score *previous = NULL;
    int rank = 0;
    for (int i = 0; i < scores->score_count; i++) {
        const Score *score = &scores->scores[i];
        if (!choice_same(score->game, game->name))
            continue;
        rank = previous && scores_same_board(previous, score) ? rank + 1 : 1;
        if (game->ranking == RANK_LOWEST)
            write_low(game, score, rank, mark, out);
        else
            write_high(game, score, rank, mark, out);
        previous = score;
    }
}

void scoreboard_write(const Scores *scores, const char *mark, Buffer *out)
{
    const size_t start = out->size;
    for (const Game *const *game = GAMES; *game; game++) {
        Buffer section = {0};
        write_standings(scores, *game, mark, &section);
        write_scores(scores, *game, mark, &section);
        buffer_printf(out, "%s%s", section.size && out->size > start ? "\n" : "",
                      buffer_text(&section));
        buffer_free(&section);
    }
    if (out->size == start)
        buffer_put(out, "No scores yet: finish a game first.\n");
}

static void write_target_use_json(TargetUse use, Buffer *out)
{
    if (use == TARGET_UNKNOWN)
        json_null(out, "target");
    else
        json_bool(out, "target", use == TARGET_USED);
}

void scoreboard_write_json(const Scores *scores, Buffer *out)
{
    json_begin_array(out, "records");
    for (int i = 0; i < scores->standing_count; i++) {
        const Standing *standing = &scores->standings[i];
        json_begin_object(out, NULL);
        json_string(out, "game", standing->game);
        json_string(out, "opponent", standing->opponent);
        json_bool(out, "guard", standing->guard);
        json_bool(out, "aim", standing->aim);
        json_int(out, "won", standing->won);
        json_int(out, "drawn", standing->drawn);
        json_int(out, "lost", standing->lost);
        json_int(out, "revision", standing->revision);
        write_target_use_json(standing->target_use, out);
        json_end_object(out);
    }
    json_end_array(out);
    json_begin_array(out, "scores");
    for (int i = 0; i < scores->score_count; i++) {
        const Score *score = &scores->scores[i];
        json_begin_object(out, NULL);
        json_string(out, "game", score->game);
        json_string(out, "board", score->board);
        json_string(out, "date", score->date);
        json_int(out, "score", score->value);
        json_int(out, "revision", score->revision);
        write_target_use_json(score->target_use, out);
        json_end_object(out);
    }
    json_end_array(out);
}
