#include "ui/export/film.h"

#include "games/voyage.h"
#include "text/hash.h"
#include "text/utf8.h"

/* How long each kind of picture stands, in ticks. */
enum {
    OPENING_TICKS = 50,
    ROUND_RESULT_TICKS = 250,
    NEW_CARDS_TICKS = 250,
    POINTED_CARD_TICKS = 70,
    STILL_TICKS = 150, /* an arena in which nothing moves */
    LAST_RESULT_TICKS = 400,
    CUT_TICKS = 50, /* the last picture of a film that ends before its replay does */
};

/* Badges help a player to find their ball and its dangers. A sparse scene is plain enough without
 * them, and they would take nearly half of its bytes, so it is shown as to a spectator. */
static void remove_badges(Scene *scene)
{
    Shape *const end = scene->shapes + scene->shape_count;
    Badge hunters = BADGE_HUNTER;
    for (const Shape *shape = scene->shapes; shape < end; shape++)
        if (shape->badge == BADGE_PREY)
            hunters = BADGE_OWN;
    for (Shape *shape = scene->shapes; shape < end; shape++) {
        shape->hunting = shape->hunting || (shape->kind == SHAPE_BALL && shape->badge == hunters);
        shape->badge = BADGE_NONE;
    }
}

static void compose(Film *film)
{
    Scene *scene = &film->app.scene;
    watch_compose(&film->watch, &film->app, &film->playback.live);
    playback_annotate(&film->playback, &film->app);
    scene->advice = (Caption){0}; /* it tells the player what to do */
    if (scene->sparse)
        remove_badges(scene);
    if (scene->title.role == ROLE_FAINT)
        scene->title.role = ROLE_PLAIN;
}

static uint64_t hash_vec(uint64_t hash, Vec value)
{
    const double fineness = 1000;
    hash = hash_word(hash, (uint64_t)lround(clamp(value.x, -2, 2) * fineness));
    return hash_word(hash, (uint64_t)lround(clamp(value.y, -2, 2) * fineness));
}

/* Compares the scene with the one before, and returns whether it is worth showing. */
static bool notice_change(Film *film)
{
    const Scene *scene = &film->app.scene;
    const CardChoice *choice = &scene->choice;
    uint64_t arena = hash_word(HASH_START, choice->count > 0 ? (uint64_t)choice->pointed : 0);
    uint64_t cards = HASH_START;
    for (int i = 0; i < choice->count; i++)
        cards = hash_text(cards, choice->cards[i].name.text);
    for (int i = 0; choice->count == 0 && i < scene->shape_count; i++)
        if (scene->shapes[i].kind >= SHAPE_DOT) /* a trail changes even behind a ball at rest */
            arena = hash_vec(hash_vec(arena, scene->shapes[i].at), scene->shapes[i].along);
    const bool changed = arena != film->arena_hash || cards != film->cards_hash;
    if (changed && choice->count > 0)
        film->held = cards != film->cards_hash ? NEW_CARDS_TICKS : POINTED_CARD_TICKS;
    film->arena_hash = arena;
    film->cards_hash = cards;
    film->still = changed ? 0 : film->still + 1;
    return film->still <= (choice->count > 0 ? 0 : STILL_TICKS);
}

static void play_next_change(Film *film)
{
    Playback *playback = &film->playback;
    const bool was_over = live_game_over(&playback->live);
    bool ended_round = false;
    do {
        live_game_skip(&playback->live, 1);
        compose(film);
        ended_round = !was_over && live_game_over(&playback->live);
        film->closing = playback->replay.tick >= film->end;
    } while (!notice_change(film) && !ended_round && !film->closing);
    if (film->closing && (ended_round || film->end == playback->length))
        film->held = LAST_RESULT_TICKS;
    else if (film->closing)
        film->held = CUT_TICKS;
    else if (ended_round)
        film->held = ROUND_RESULT_TICKS;
}

bool film_show(Film *film, long tick)
{
    for (; film->ticks < tick; film->ticks++) {
        if (film->ticks > FILM_MAX_TICKS || (film->closing && film->held == 0))
            return false;
        if (film->held == 0) {
            play_next_change(film);
        } else {
            film->held--;
            effects_advance(&film->playback.live.effects);
        }
    }
    compose(film);
    return true;
}

bool film_open(Film *film, Source replay, double start, double end, Error *error)
{
    Playback *playback = &film->playback;
    film->watch.log = LOG_HIDDEN;
    if (!playback_open(playback, replay, &film->watch, error))
        return false;
    if (playback->damaged) {
        *error = playback->fault;
        return false;
    }
    const double seconds = (double)playback->length * TICK_SECONDS;
    const long first = lround(lesser(start, seconds) * TICKS_PER_SECOND);
    film->end = end > 0 ? lround(lesser(end, seconds) * TICKS_PER_SECOND) : playback->length;
    if (first >= film->end)
        return error_set(error, "%s: nothing to export from %g s to %g s; the replay lasts %g s",
                         replay.name, start, end > 0 ? end : seconds, seconds);
    if (film->end - first > FILM_MAX_TICKS)
        return error_set(error, "%s: %.0f s is too long to export; expected a part of at most %d s",
                         replay.name, (double)(film->end - first) * TICK_SECONDS,
                         FILM_MAX_MINUTES * 60);
    playback_seek(playback, first);
    film->held = OPENING_TICKS;
    compose(film);
    notice_change(film);
    return true;
}

void film_close(Film *film)
{
    playback_close(&film->playback);
}

void film_title(const Film *film, char out[SCENE_TEXT_SIZE])
{
    const Session *session = &film->playback.replay.session;
    const char *mission = playback_title(&film->playback);
    utf8_format(out, SCENE_TEXT_SIZE, "%s", session->game->title);
    if (mission)
        utf8_append(out, SCENE_TEXT_SIZE, ": %s", mission);
    else if (voyage_is_played(session->game, session->state))
        utf8_append(out, SCENE_TEXT_SIZE, ": %s",
                    session->game->rule_sets[session->game->voyage->rule_set]);
    else if (session->seat_count == 2)
        utf8_append(out, SCENE_TEXT_SIZE, ": %s %s %s", session->seats[0].name,
                    session->game->ranking == RANK_WINS ? "v" : "and", session->seats[1].name);
}
