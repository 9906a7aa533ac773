#include "ui/screens/game_view.h"

#include "text/utf8.h"
#include "ui/picture/raster.h"

#define NOTICEABLE_WAIT_SECONDS 0.5

Locals game_view_everyone(const Session *session)
{
    Locals locals = {0};
    for (int seat = 0; seat < session->game->seat_count; seat++)
        locals.seats[seat] = session->seats[seat].pilot.kind == PILOT_PERSON;
    return locals;
}

static Hand hand_of(Locals locals, int seat)
{
    if (!locals.seats[0] || !locals.seats[1])
        return HAND_BOTH;
    return seat == 0 ? HAND_LEFT : HAND_RIGHT;
}

void game_view_compose(App *app, const LiveGame *live, Locals locals, int rows, bool vectors)
{
    const Session *session = &live->session;
    View view = {.effects = &live->effects,
                 .row_height = 1.0 / int_max(rows, 1),
                 .ascii = app_ascii(app),
                 .vectors = vectors};
    for (int seat = 0; seat < session->game->seat_count; seat++) {
        const Seat *place = &session->seats[seat];
        view.seats[seat] = (SeatView){
            .name = place->name,
            .controls = locals.seats[seat] ? place->memory : NULL,
            .guarded = place->pilot.guarded,
            .guard_active = place->guard_ticks > 0,
            .aim = place->pilot.aim,
        };
    }
    scene_clear(&app->scene);
    session->game->draw(session->state, &view, &app->scene);
    for (int i = 0; i < app->scene.banner_count; i++)
        hints_expand(&app->scene.banner[i], &app->settings.keymap,
                     session->game->controls->actions);
}

LayoutHints game_view_hints(const App *app, const Session *session, Locals locals)
{
    const Keymap *keymap = &app->settings.keymap;
    const Game *game = session->game;
    const Controls *controls = game->controls;
    const int live =
        controls->live_actions ? controls->live_actions(session->state) : game_action_count(game);
    LayoutHints hints = {0};
    for (int seat = 0; seat < game->seat_count; seat++)
        if (locals.seats[seat])
            hints_add_group(hand_of(locals, seat) == HAND_RIGHT ? &hints.right : &hints.left,
                            keymap, controls->actions, live, hand_of(locals, seat));
    if (!app_ascii(app)) { /* in plain letters, for whoever sees blanks where the braille is */
        char name[KEY_NAME_SIZE];
        keymap_key_name(keymap, COMMON_ACTIONS, HAND_BOTH, COMMON_ASCII, name);
        hints_add(&hints.right, name, "ASCII");
    }
    hints_add_common(&hints.bar, keymap, COMMON_HELP, NULL);
    hints_add_common(&hints.bar, keymap, COMMON_PAUSE, NULL);
    hints_add_common(&hints.bar, keymap, COMMON_QUIT, NULL);
    hints_add_common(&hints.bar, keymap, COMMON_MENU, NULL);
    return hints;
}

void game_view_announce(App *app, const LiveGame *live, Locals locals)
{
    const Session *session = &live->session;
    const Keymap *keymap = &app->settings.keymap;
    const bool playing = locals.seats[0] || locals.seats[1];
    Scene *scene = &app->scene;
    char key[KEY_NAME_SIZE];
    if (live->paused && !playing) { /* whoever is stepping through wants to see it all */
        utf8_append(scene->title.text, SCENE_TEXT_SIZE, " PAUSED");
    } else if (live->paused) {
        keymap_key_name(keymap, COMMON_ACTIONS, HAND_BOTH, COMMON_PAUSE, key);
        scene->banner_count = 0;
        scene_banner(scene, ROLE_ACCENT, "PAUSED");
        scene_banner(scene, ROLE_PLAIN, "%s to go on", key);
    } else if (session_over(session)) {
        const Outcome outcome = session->game->outcome(session->state);
        keymap_key_name(keymap, COMMON_ACTIONS, HAND_BOTH, COMMON_CONFIRM, key);
        if (playing || outcome.last)
            scene_banner(scene, ROLE_PLAIN, "%s: %s", key, outcome.again);
    } else if (live->countdown > 0) {
        const int beat = int_max(1, session->game->countdown_ticks / COUNTDOWN_BEATS);
        scene_banner(scene, ROLE_ACCENT, "ready in %d", (live->countdown + beat - 1) / beat);
    } else if (live->waiting_since > 0 &&
               app->now > live->waiting_since + NOTICEABLE_WAIT_SECONDS) {
        scene_banner(scene, ROLE_WARNING, "waiting for a pilot's answer");
    }
}

static int translate_mouse(const App *app, Locals locals, const Event *event, Input *input)
{
    const Vec point =
        raster_point(game_layout_fit(app->width, app->height).arena, event->x, event->y);
    const Vec inside = vec(clamp(point.x, 0, 1), clamp(point.y, 0, 1));
    *input = (Input){.kind = INPUT_POINT_MOVE, .point = inside};
    if (event->kind != EVENT_MOUSE_DRAG)
        input->kind = event->kind == EVENT_MOUSE_DOWN ? INPUT_POINT_DOWN : INPUT_POINT_UP;
    if (event->kind == EVENT_MOUSE_DOWN && !vec_equal(point, inside))
        return NO_SEAT;
    if (locals.seats[1]) /* the mouse lies on the right */
        return 1;
    return locals.seats[0] ? 0 : NO_SEAT;
}

int game_view_translate(const App *app, const Game *game, Locals locals, const Event *event,
                        Input *input)
{
    static const InputKind kinds[] = {[EVENT_TAP] = INPUT_TAP,
                                      [EVENT_PRESS] = INPUT_PRESS,
                                      [EVENT_REPEAT] = INPUT_TAP,
                                      [EVENT_RELEASE] = INPUT_RELEASE};
    const Action *actions = game->controls->actions;
    if (event->kind >= EVENT_MOUSE_DOWN && event->kind <= EVENT_MOUSE_UP)
        return translate_mouse(app, locals, event, input);
    for (int seat = 0; event->kind <= EVENT_RELEASE && seat < game->seat_count; seat++) {
        const int action = keymap_action(&app->settings.keymap, actions, hand_of(locals, seat),
                                         event->key, event->base);
        if (!locals.seats[seat] || action < 0)
            continue;
        *input = (Input){kinds[event->kind], action};
        if (event->kind != EVENT_REPEAT || actions[action].kind == ACTION_REPEATING)
            return seat;
    }
    return NO_SEAT;
}

bool game_view_watch_key(int action, LiveGame *live, bool *vectors)
{
    if (action == WATCH_VECTORS)
        *vectors = !*vectors;
    else if (action == WATCH_SLOWER || action == WATCH_FASTER)
        live->speed = int_clamp(live->speed + (action == WATCH_FASTER ? 1 : -1), GAME_CLOCK_SLOWEST,
                                GAME_CLOCK_FASTEST);
    else
        return false;
    return true;
}

void game_view_show_speed(App *app, const LiveGame *live)
{
    if (live->speed != 0)
        utf8_append(app->scene.title.text, SCENE_TEXT_SIZE, live->speed > 0 ? " x%d" : " x1/%d",
                    1 << int_max(live->speed, -live->speed));
}
