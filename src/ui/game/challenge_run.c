#include "ui/game/challenge_run.h"

#include "store/score_challenge.h"
#include "text/utf8.h"
#include "ui/screens/code_screen.h"

#include <stdlib.h>

static int score_of(const Session *session)
{
    return session_outcome(session).score;
}

static int margin_over(const Session *session, int score)
{
    return score_challenge_margin(session->game, score_of(session), score);
}

static bool is_met(const Session *session)
{
    return score_challenge_is_met(session->game, score_of(session), session->to_beat.score);
}

static const char *verb_of(const Session *session)
{
    return score_challenge_verb(session->game, session->to_beat.score);
}

/* Writes a number with the game's unit, such as "3 throws". */
static void format_score(const Game *game, int score, char out[SCHEMA_TEXT_SIZE])
{
    utf8_format(out, SCHEMA_TEXT_SIZE, "%d %s%s", score, game->score_unit, plural(score));
}

static void ended(void *self, LiveGame *live)
{
    ChallengeRun *run = self;
    run->ended_at = run->screen->app->now;
    if (session_is_challenge(live->session) && is_met(live->session))
        effects_celebrate(&live->effects);
}

/* A game of levels comes back to the same level by its own rules. */
static bool start_over(void *self, LiveGame *live)
{
    ChallengeRun *run = self;
    Session *session = live->session;
    Buffer no_map = {0};
    Error ignored; /* a game without a map always starts */
    if (session_over(session) && (!run->has_best || margin_over(session, run->best) > 0)) {
        run->has_best = true;
        run->best = score_of(session);
    }
    if (session->game->maps)
        return false;
    const Setup setup = session_recall(session, &no_map);
    return session_start_over(session, &setup, &ignored);
}

static void draw_verdict(const ChallengeRun *run, const Session *session, Scene *scene)
{
    const int margin = margin_over(session, session->to_beat.score);
    char text[SCHEMA_TEXT_SIZE];
    format_score(session->game, abs(margin), text);
    if (margin > 0) {
        scene_headline(scene, "DONE");
        scene_banner(scene, ROLE_FUEL, "★ challenge beaten by %s ★", text);
    } else if (is_met(session)) {
        scene_headline(scene, "DONE");
        scene_banner(scene, ROLE_FUEL, "★ challenge matched ★");
    } else if (margin < 0) {
        scene_headline(scene, "MISSED");
        scene_banner(scene, ROLE_WARNING, "challenge missed by %s", text);
    } else {
        scene_headline(scene, "TIED");
        scene_banner(scene, ROLE_PLAIN, "challenge tied");
    }
    format_score(session->game, run->best, text);
    if (run->has_best && margin_over(session, run->best) > 0)
        scene_banner(scene, ROLE_FUEL, "your best yet at it");
    else if (run->has_best)
        scene_banner(scene, ROLE_FAINT, "your best: %s", text);
}

/* The score to beat goes in the title, which is the one text that every window shows. */
static void draw(const void *self, const LiveGame *live, Scene *scene)
{
    const Session *session = live->session;
    /* A small window has room for the countdown or for the game's own title. */
    const Caption title = live->countdown > 0 ? (Caption){scene->title.role} : scene->title;
    scene_caption(&scene->title, title.role, "%s %d%s%s", verb_of(session), session->to_beat.score,
                  title.text[0] ? " · " : "", title.text);
    if (session->to_beat.by[0])
        scene_caption(&scene->right.footer, ROLE_FAINT, "set by %s", session->to_beat.by);
    if (session_over(session))
        draw_verdict(self, session, scene);
}

static void announce(const ChallengeRun *run, const Session *session)
{
    const ScoreToBeat *to_beat = &session->to_beat;
    char score[SCHEMA_TEXT_SIZE];
    char best[SCHEMA_TEXT_SIZE] = "";
    format_score(session->game, to_beat->score, score);
    if (run->has_best)
        utf8_format(best, sizeof best, " Your best is %d.", run->best);
    app_notify(run->screen->app, "A challenge%s%s: %s %s.%s", to_beat->by[0] ? " from " : "",
               to_beat->by, verb_of(session), score, best);
}

void challenge_run_open(ChallengeRun *run, GameScreen *screen, bool resumed)
{
    static const ListenerType plain = {.ended = ended};
    static const ListenerType answering = {.ended = ended, .draw = draw, .starts_over = start_over};
    const Session *session = screen->live->session;
    *run = (ChallengeRun){screen, resumed};
    live_game_listen(screen->live, session_is_challenge(session) ? &answering : &plain, run);
    if (!session_is_challenge(session))
        return;
    Scores *scores = result_store_scores(&screen->app->results);
    const Score *best = scores ? scores_best(scores, session->game, session->to_beat.board) : NULL;
    run->has_best = best != NULL;
    run->best = best ? best->value : 0;
    free(scores);
    if (!session->reseated) /* the notice that the game will not count matters more */
        announce(run, session);
}

/* A game that was imported from another program's save began from no seed, and has the seed 0. */
static bool may_be_imported(const ChallengeRun *run)
{
    const Session *session = run->screen->live->session;
    Buffer map = {0};
    const bool unseeded = session_recall(session, &map).seed == 0;
    buffer_free(&map);
    return unseeded && run->resumed && session->game->import && !session_is_challenge(session);
}

static bool offers_code(const ChallengeRun *run)
{
    const LiveGame *live = run->screen->live;
    Error ignored;
    return session_over(live->session) && !live->clock.paused &&
           score_challenge_fits_session(live->session, &ignored) && !may_be_imported(run);
}

/* A pause comes first, so that a stray key cannot throw a long game away. */
static bool offers_retry(const ChallengeRun *run)
{
    const LiveGame *live = run->screen->live;
    return session_is_challenge(live->session) && live->clock.paused &&
           !session_over(live->session);
}

static Transition show_code(App *app, const Session *session)
{
    Document document = {0};
    Screen screen = {0};
    Error error;
    if (score_challenge_of_session(&document, session, app_public_name(app), &error))
        screen = code_screen(app, &document, &error);
    document_free(&document);
    return go_into_or_notify(app, screen, &error);
}

Transition challenge_run_event(ChallengeRun *run, const Event *event)
{
    App *app = run->screen->app;
    LiveGame *live = run->screen->live;
    if (app_action(app, RESULT_ACTIONS, event) == RESULT_CHALLENGE &&
        app->now >= run->ended_at + STRAY_KEY_SECONDS && offers_code(run))
        return show_code(app, live->session);
    if (app_action(app, COMMON_ACTIONS, event) != COMMON_RETRY || !offers_retry(run))
        return go(GO_UNHANDLED);
    live_game_pause(live, false);
    live_game_start_over(live);
    return go(GO_NOWHERE);
}

void challenge_run_offer_keys(const ChallengeRun *run)
{
    App *app = run->screen->app;
    const Session *session = run->screen->live->session;
    const Keymap *keymap = &app->settings.keymap;
    char key[KEY_NAME_SIZE];
    if (offers_retry(run)) {
        keymap_key_name(keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, COMMON_RETRY, key);
        scene_banner(&app->scene, ROLE_PLAIN, "%s starts over", key);
    } else if (offers_code(run)) {
        const bool replies =
            session_is_challenge(session) && margin_over(session, session->to_beat.score) > 0;
        keymap_key_name(keymap, RESULT_ACTIONS, WHOLE_KEYBOARD, RESULT_CHALLENGE, key);
        scene_banner(&app->scene, ROLE_ACCENT, "%s: %s", key,
                     replies ? "challenge them back" : "challenge a friend");
    }
}
