/* Keys against a clock that the test moves. */
#include "cli/pilot_name.h"
#include "games/duel/duel.h"
#include "support/picture.h"
#include "support/test.h"
#include "ui/game/local_game.h"
#include "ui/screen_stack.h"

#include <stdlib.h>

#define STEP_SECONDS (1.0 / 64)

static ScreenStack stack;

static void pass(double seconds, Key typed)
{
    for (int left = (int)(seconds / STEP_SECONDS); left > 0; left--) {
        stack_advance(&stack, stack.app.now + STEP_SECONDS);
        for (int i = 0; typed != KEY_NONE && i < 5; i++) {
            stack_event(&stack, &(Event){EVENT_TAP, typed});
            stack_advance(&stack, stack.app.now);
        }
    }
}

static void start(const char *red)
{
    const double countdown_seconds = 3.25;
    Pilot pilots[2];
    Session session;
    Error error;
    app_init(&stack.app);
    stack.app.features.unicode = true;
    stack_resize(&stack, 80, 24);
    REQUIRE(pilot_parse(&pilots[0], &DUEL_GAME, red, &error) &&
                pilot_parse(&pilots[1], &DUEL_GAME, "idle", &error) &&
                session_start(&session,
                              &(Setup){&DUEL_GAME, .seed = 1, .pilots = {pilots[0], pilots[1]}},
                              &error) &&
                stack_push(&stack,
                           local_game_screen(&stack.app, &session, (AutosaveOptions){0}, &error)),
            "%s", error.message);
    stack_advance(&stack, 1);
    pass(countdown_seconds, KEY_NONE);
}

static const char *screen(void)
{
    Canvas *canvas = picture_blank(stack.app.width, stack.app.height, false);
    stack_draw(&stack, canvas);
    return picture_text(canvas);
}

static void send(EventKind kind, Key key, double seconds)
{
    stack_event(&stack, &(Event){kind, key});
    pass(seconds, KEY_NONE);
}

TEST(two_taps_together_thrust_diagonally)
{
    start("you");
    send(EVENT_TAP, 'w', STEP_SECONDS);
    send(EVENT_TAP, 'd', 0.25);
    ASSERT_CONTAINS(screen(), "thrust ↗");
    stack_close(&stack);
}

TEST(a_held_key_outlasts_another_and_ends_with_its_release)
{
    start("you");
    send(EVENT_PRESS, 'w', 0.25);
    send(EVENT_PRESS, 'd', 0.125);
    ASSERT_CONTAINS(screen(), "thrust ↗");
    send(EVENT_RELEASE, 'd', 0.75);
    ASSERT_CONTAINS(screen(), "thrust ↑");
    send(EVENT_RELEASE, 'w', 0.125);
    ck_assert_ptr_null(strstr(screen(), "thrust ↑"));
    stack_close(&stack);
}

TEST(typing_does_not_speed_up_the_world)
{
    start("classic");
    pass(2, KEY_NONE);
    char *undisturbed = strdup(screen());
    stack_close(&stack);
    start("classic");
    ck_assert(strcmp(screen(), undisturbed) != 0);
    pass(2, '#');
    ck_assert(strcmp(screen(), undisturbed) == 0);
    stack_close(&stack);
    free(undisturbed);
}
