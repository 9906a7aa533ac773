#include "ui/game/game_view.h"

#include "engine/body.h"
#include "text/utf8.h"
#include "ui/picture/raster.h"

#include <string.h>

enum { COUNTDOWN_BEATS = 3 };

#define NOTICEABLE_WAIT_SECONDS 0.5

/* Whose keys in the key map the seat is played with. */
static int keys_of(GameView view, int seat)
{
    return seats_count(view.local) > 1 ? seat : WHOLE_KEYBOARD;
}

Role game_view_role(const Session *session, int seat)
{
    return session->game->sharing ? session->game->sharing->roles[seat] : ROLE_PLAIN;
}

static SeatView describe_seat(GameView view, int seat)
{
    const Seat *place = &view.session->seats[seat];
    const bool local = seats_have(view.local, seat);
    return (SeatView){
        .name = place->name,
        .controls = local ? place->memory : NULL,
        .guarded = place->pilot.guarded,
        .aim = place->pilot.aim,
        .guard_active = place->guard_ticks > 0,
        .followed = seats_have(view.followed, seat),
    };
}

static View describe(GameView view, int rows)
{
    View told = {.row_height = 1.0 / int_max(rows, 1),
                 .vectors = view.vectors,
                 .in_mission = view.in_mission,
                 .in_challenge = session_is_challenge(view.session),
                 .long_briefs = view.long_briefs};
    for (int seat = 0; seat < MAX_SEATS; seat++)
        told.seats[seat] = describe_seat(view, seat);
    return told;
}

/* A game knows no keys, so its advice names a common one as an {action}. */
void game_view_compose(App *app, GameView view, int rows)
{
    const View told = describe(view, rows);
    scene_clear(&app->scene);
    view.session->game->draw(view.session->state, &told, &app->scene);
    if (strchr(app->scene.advice.text, '{')) {
        const Caption advice = app->scene.advice;
        hints_expand(advice.text, &app->settings.keymap, COMMON_ACTIONS, app->scene.advice.text,
                     sizeof advice.text);
    }
    effects_draw(view.effects, &app->scene);
}

/* Replaces what is in the scene's arena. */
static void draw_prediction(Scene *scene, GameView view, const Prediction *prediction, int rows)
{
    Scene *ahead = prediction->scene;
    View told = describe(view, rows);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (seats_have(view.local, seat))
            told.seats[seat].controls = prediction->controls[seat];
    scene_clear(ahead);
    view.session->game->draw(prediction->state, &told, ahead);
    effects_draw(&prediction->effects, ahead);
    scene->focus = ahead->focus;
    scene->label_count = ahead->label_count;
    scene->shape_count = ahead->shape_count;
    memcpy(scene->labels, ahead->labels, sizeof scene->labels);
    memcpy(scene->shapes, ahead->shapes, (size_t)ahead->shape_count * sizeof *scene->shapes);
}

void game_view_compose_ahead(App *app, GameView view, LiveGame *live, Prediction *prediction,
                             int rows)
{
    prediction_follow(prediction, live, app->round_trip, app->settings.values[SETTING_PREDICT]);
    game_view_compose(app, view, rows);
    if (prediction_make(prediction, live, view.local))
        draw_prediction(&app->scene, view, prediction, rows);
    const int ticks = prediction->round_trip_ticks;
    if (ticks > 0)
        scene_caption(&app->scene.left.footer,
                      ticks > PREDICTION_MAX_TICKS ? ROLE_WARNING : ROLE_FAINT, "ping %d ms",
                      ticks * 1000 / TICKS_PER_SECOND);
}

/* A game's first two actions move along its cards. */
static void add_choice_hints(Hints *hints, const Keymap *keymap, const Controls *controls)
{
    char confirm[KEY_NAME_SIZE];
    char own[KEY_NAME_SIZE];
    char keys[HINT_KEYS_SIZE];
    hints_add_group(hints, keymap, controls->actions, 2, WHOLE_KEYBOARD);
    hints->items[0].label = "choose";
    keymap_key_name(keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, COMMON_CONFIRM, confirm);
    keymap_key_name(keymap, controls->actions, WHOLE_KEYBOARD, controls->choose_action, own);
    utf8_format(keys, sizeof keys, "%s or %s", confirm, own);
    hints_add(hints, keys, "take");
}

LayoutHints game_view_hints(const App *app, GameView view)
{
    const Session *session = view.session;
    const Keymap *keymap = &app->settings.keymap;
    const Game *game = session->game;
    const Controls *controls = game->controls;
    const int live =
        controls->live_actions ? controls->live_actions(session->state) : game_action_count(game);
    LayoutHints hints = {0};
    for (int seat = 0, shown = 0; seat < session->seat_count; seat++)
        if (seats_have(view.local, seat))
            hints_add_group(shown++ % 2 ? &hints.right : &hints.left, keymap, controls->actions,
                            live, keys_of(view, seat));
    if (view.local && session_choosing(session))
        add_choice_hints(&hints.choice, keymap, controls);
    /* In plain letters, for whoever sees blanks where the braille is. */
    if (!app_ascii(app) && !app->look.detail.rich)
        hints_add_common(&hints.right, keymap, COMMON_ASCII, "ASCII");
    hints_add_common(&hints.bar, keymap, COMMON_HELP, NULL);
    hints_add_common(&hints.bar, keymap, COMMON_PAUSE, NULL);
    hints_add_common(&hints.bar, keymap, COMMON_QUIT, NULL);
    hints_add_common(&hints.bar, keymap, COMMON_MENU, NULL);
    return hints;
}

/* Adds the keys that lead on from a result. */
static void offer_next_round(Scene *scene, const Keymap *keymap, const Game *game, Outcome outcome,
                             bool playing)
{
    char key[KEY_NAME_SIZE];
    keymap_key_name(keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, COMMON_CONFIRM, key);
    if (playing || outcome.last)
        scene_banner(scene, ROLE_ACCENT, "%s: %s", key, outcome.again);
    keymap_key_name(keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, COMMON_RETRY, key);
    if (playing && game->controls->restart_button && outcome.carries_on)
        scene_banner(scene, ROLE_ACCENT, "%s: this level again", key);
}

static void announce_wait(const Session *session, Scene *scene)
{
    scene_banner(scene, ROLE_WARNING, "waiting for a pilot's answer");
    for (int seat = 0; seats_count(session_programs(session)) > 1 && seat < session->seat_count;
         seat++) {
        const Seat *place = &session->seats[seat];
        if (place->program && !place->answered && !place->conduct.forfeit)
            scene_banner(scene, game_view_role(session, seat), "%s", place->name);
    }
    scene_banner(scene, ROLE_FAINT, "does it flush its output?");
}

void game_view_announce(App *app, const LiveGame *live, SeatSet local)
{
    const Session *session = live->session;
    const Keymap *keymap = &app->settings.keymap;
    const bool playing = local != 0;
    Scene *scene = &app->scene;
    char key[KEY_NAME_SIZE];
    /* A picture that is drawn ahead leaves its first countdown early. */
    const bool counting = live->countdown > 0 && (session->tick > 0 || live->ticks_ahead == 0);
    scene->at_rest = live->clock.paused || live->held || counting || live_game_over(live);
    if (live->clock.paused && !playing) /* no banner hides what is being studied */
        return;
    if (live->clock.paused) {
        keymap_key_name(keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, COMMON_PAUSE, key);
        scene_clear_banner(scene);
        scene_banner(scene, ROLE_ACCENT, "PAUSED");
        scene_banner(scene, ROLE_PLAIN, "%s to go on", key);
    } else if (session_over(session)) {
        offer_next_round(scene, keymap, session->game, session->game->outcome(session->state),
                         playing);
    } else if (counting) {
        const int beat = int_max(1, session->game->countdown_ticks / COUNTDOWN_BEATS);
        scene->countdown = (live->countdown + beat - 1) / beat;
        scene->title.role = ROLE_ACCENT;
        utf8_append(scene->title.text, SCENE_TEXT_SIZE, " · ready in %d", scene->countdown);
    } else if (live->waiting_since > 0 &&
               app->now > live->waiting_since + NOTICEABLE_WAIT_SECONDS) {
        announce_wait(session, scene);
    }
}

static int translate_mouse(const App *app, GameView view, const Event *event, Input *input)
{
    const Vec point = raster_point(app_layout(app).arena, event->x, event->y);
    const Vec inside = vec(clamp(point.x, 0, 1), clamp(point.y, 0, 1));
    *input = (Input){.kind = INPUT_POINT_MOVE, .point = inside};
    if (event->kind != EVENT_MOUSE_DRAG)
        input->kind = event->kind == EVENT_MOUSE_DOWN ? INPUT_POINT_DOWN : INPUT_POINT_UP;
    if (event->kind == EVENT_MOUSE_DOWN && !vec_equal(point, inside))
        return NO_SEAT;
    /* The mouse lies on the right, beside the last seat's keys. */
    int seat = view.session->seat_count - 1;
    while (seat > NO_SEAT && !seats_have(view.local, seat))
        seat--;
    return seat;
}

int game_view_translate(const App *app, GameView view, const Event *event, Input *input)
{
    static const InputKind kinds[] = {[EVENT_TAP] = INPUT_TAP,
                                      [EVENT_PRESS] = INPUT_PRESS,
                                      [EVENT_REPEAT] = INPUT_TAP,
                                      [EVENT_RELEASE] = INPUT_RELEASE};
    const Action *actions = view.session->game->controls->actions;
    if (event->kind >= EVENT_MOUSE_DOWN && event->kind <= EVENT_MOUSE_UP)
        return translate_mouse(app, view, event, input);
    for (int seat = 0; event->kind <= EVENT_RELEASE && seat < view.session->seat_count; seat++) {
        const int action = keymap_action(&app->settings.keymap, actions, keys_of(view, seat),
                                         event->key, event->base);
        if (!seats_have(view.local, seat) || action < 0)
            continue;
        *input = (Input){kinds[event->kind], action};
        if (event->kind != EVENT_REPEAT || actions[action].kind == ACTION_REPEATING)
            return seat;
    }
    return NO_SEAT;
}
