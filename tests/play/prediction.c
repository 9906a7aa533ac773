/* Drawing ahead: what it shows, and what it must leave alone. */
#include "play/prediction.h"
#include "engine/collide.h"
#include "engine/torus.h"
#include "games/asteroids/asteroids.h"
#include "games/asteroids/ship.h"
#include "games/duel/duel.h"
#include "games/duel/rules.h"
#include "games/melee/controls.h"
#include "games/melee/melee.h"
#include "games/melee/state.h"
#include "games/registry.h"
#include "games/steering.h"
#include "support/test.h"
#include "ui/game/game_view.h"

enum { ROWS = 22, TRIP_TICKS = 20 };

typedef struct {
    Session session;
    LiveGame live;
    Prediction prediction;
} Play;

static App app;

static void open_play(Play *play, Setup setup, bool guarded)
{
    Error error;
    app_init(&app);
    app.round_trip = TRIP_TICKS * TICK_SECONDS;
    setup.pilots[0] = pilot_person(guarded, true);
    *play = (Play){.live = {&SESSION_SOURCE}};
    ck_assert(session_start(&play->session, &setup, &error));
    ck_assert(live_game_attach(&play->live, &play->session, &error));
    live_game_count_down(&play->live);
}

static void close_play(Play *play)
{
    prediction_close(&play->prediction);
    live_game_close(&play->live);
    session_close(&play->session);
}

static GameView view_of(const Play *play)
{
    return (GameView){&play->session, &play->live.effects, seat_bit(0)};
}

static void draw_ahead(Play *play)
{
    game_view_compose_ahead(&app, view_of(play), &play->live, &play->prediction, ROWS);
}

/* Returns the tick that the picture shows. */
static int pass(Play *play, int ticks)
{
    live_game_skip(&play->live, ticks);
    draw_ahead(play);
    return play->session.tick + play->live.ticks_ahead;
}

static Vec own_place(void)
{
    const Scene *scene = &app.scene;
    for (const Shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count; shape++)
        if (shape->badge == BADGE_OWN)
            return shape->at;
    ck_abort_msg("the scene has nothing of the player's own");
    return vec(0, 0);
}

/* Returns a number that changes if a thing appears, vanishes or changes its sign. The sight and the
 * guard's mark are guides, and a fuel is the same fuel when it is lit. */
static uint64_t census(const Scene *scene)
{
    uint64_t sum = 0;
    for (const Shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count; shape++) {
        const uint32_t glyph = shape->glyph == U'◈' ? U'◆' : shape->glyph;
        const bool guide = shape->kind == SHAPE_GLYPH && (glyph == '+' || glyph == '!');
        if ((shape->kind >= SHAPE_PLATFORM && !guide) || shape->kind == SHAPE_SPARK ||
            shape->kind == SHAPE_FLASH)
            sum += rng_next(&(Rng){(uint64_t)shape->kind << 32 | glyph});
    }
    return sum;
}

static bool same_panel(const Panel *a, const Panel *b)
{
    bool same = a->count == b->count && strcmp(a->brief.text, b->brief.text) == 0;
    for (int i = 0; same && i < a->count; i++)
        same = a->lines[i].number == b->lines[i].number &&
               strcmp(a->lines[i].caption.text, b->lines[i].caption.text) == 0;
    return same;
}

/* Melee's equals, whose digits are the same, may bump. */
static bool collide(const Shape *craft, const Shape *other)
{
    const bool rivals = craft->badge == BADGE_OWN && other->kind == SHAPE_BALL &&
                        craft->glyph != other->glyph &&
                        (other->badge == BADGE_HUNTER || other->badge == BADGE_PREY);
    const bool hazard = other->kind == SHAPE_SPHERE || other->kind == SHAPE_ROCK ||
                        other->kind == SHAPE_SAUCER ||
                        (other->kind == SHAPE_SHOT && other->badge == BADGE_HUNTER);
    return (rivals || hazard) &&
           vec_length(torus_offset(craft->at, other->at)) < craft->radius + other->radius - 1e-9;
}

static int count_collisions(const Scene *scene)
{
    const Shape *end = scene->shapes + scene->shape_count;
    int count = 0;
    for (const Shape *craft = scene->shapes; craft < end; craft++) {
        if (craft->kind != SHAPE_BALL && (craft->kind != SHAPE_SHIP || craft->badge != BADGE_OWN))
            continue;
        count += !scene->wraps && collide_wall(craft->at, craft->radius);
        for (const Shape *other = scene->shapes; other < end; other++)
            count += collide(craft, other);
    }
    return count;
}

static bool is_shielded(const Session *session)
{
    return (session->game == &ASTEROIDS_GAME && !ship_is_vulnerable(session->state, 0)) ||
           (session->game == &MELEE_GAME && !melee_is_solid(((Melee *)session->state)->balls));
}

static uint64_t generator_of(const Game *game, const void *state)
{
    if (game == &ASTEROIDS_GAME)
        return ((const Asteroids *)state)->rng.state;
    return game == &MELEE_GAME ? ((const Melee *)state)->rng.state : 0;
}

static void check_picture(Play *play)
{
    static Scene truth;
    const Session *session = &play->session;
    game_view_compose(&app, view_of(play), ROWS);
    memcpy(&truth, &app.scene,
           offsetof(Scene, shapes) + (size_t)app.scene.shape_count * sizeof(Shape));
    draw_ahead(play);
    const Scene *scene = &app.scene;
    const bool same_text =
        same_panel(&scene->left, &truth.left) && same_panel(&scene->right, &truth.right) &&
        scene->banner_count == truth.banner_count && scene->bell == truth.bell &&
        scene->frame == truth.frame && strcmp(scene->title.text, truth.title.text) == 0;
    const char *name = session->game->name;
    REQUIRE(same_text, "%s, tick %d: the text is not true", name, session->tick);
    REQUIRE(census(scene) == census(&truth), "%s, tick %d: something has come or gone early", name,
            session->tick);
    REQUIRE(is_shielded(session) || count_collisions(scene) <= count_collisions(&truth),
            "%s, tick %d: a collision shows early", name, session->tick);
    REQUIRE(play->live.ticks_ahead == 0 || generator_of(session->game, play->prediction.state) ==
                                               generator_of(session->game, session->state),
            "%s, tick %d: a random number was drawn", name, session->tick);
}

/* A replay holds the commands, so equal commands make equal replays. */
static void check_same_game(const Session *a, const Session *b)
{
    for (int seat = 0; seat < a->seat_count; seat++) {
        const Command left = a->commands[seat];
        const Command right = b->commands[seat];
        REQUIRE(vec_equal(left.thrust, right.thrust) && left.turn == right.turn &&
                    left.buttons == right.buttons,
                "%s, tick %d: a command differs", a->game->name, a->tick);
    }
}

static void play_at_random(const Game *game, uint64_t seed)
{
    static Play drawn;
    static Play unseen;
    const Setup setup = {game, .seed = seed, .seat_count = seed % 3 ? 0 : game->seats.max};
    Rng rng = {seed};
    open_play(&drawn, setup, seed % 2);
    open_play(&unseen, setup, seed % 2);
    for (int tick = 0; tick < 1500; tick++) {
        const Input input = {INPUT_TAP, rng_below(&rng, game_action_count(game))};
        if (tick % 30 == 0) {
            live_game_input(&drawn.live, 0, input);
            live_game_input(&unseen.live, 0, input);
        }
        live_game_skip(&drawn.live, 1);
        live_game_skip(&unseen.live, 1);
        check_same_game(&drawn.session, &unseen.session);
        if (tick % 9 == 0)
            check_picture(&drawn);
    }
    ck_assert_int_eq(drawn.live.ticks_ahead, game->project ? TRIP_TICKS : 0);
    ck_assert(session_hash(&drawn.session) == session_hash(&unseen.session));
    close_play(&drawn);
    close_play(&unseen);
}

TEST(the_game_is_untouched_and_nothing_shows_before_it_happens)
{
    for (const Game *const *game = GAMES; *game; game++)
        for (uint64_t seed = 1; seed <= 6; seed++)
            play_at_random(*game, seed);
}

TEST(the_picture_is_where_the_player_will_be)
{
    const Setup setups[] = {{&DUEL_GAME, .seat_count = 1}, {&MELEE_GAME}, {&ASTEROIDS_GAME}};
    for (int i = 0; i < COUNT_OF(setups); i++) {
        Play play;
        open_play(&play, setups[i], true);
        pass(&play, play.live.countdown - 1);
        pass(&play, 10);
        live_game_input(&play.live, 0,
                        (Input){INPUT_PRESS, STEERING_DOWN}); /* or a ship's thrust */
        pass(&play, 50);
        const Vec shown = own_place();
        ck_assert(!vec_equal(shown, setups[i].game->position(play.session.state, 0)));
        live_game_skip(&play.live, TRIP_TICKS);
        ASSERT_VEC(setups[i].game->position(play.session.state, 0), shown.x, shown.y, 1e-9);
        close_play(&play);
    }
}

TEST(a_trail_reaches_the_ball_that_is_drawn)
{
    Play play;
    double gap = INFINITY;
    open_play(&play, (Setup){&MELEE_GAME}, true);
    live_game_input(&play.live, 0, (Input){INPUT_TAP, STEERING_RIGHT});
    pass(&play, play.live.countdown - 1);
    pass(&play, 80);
    for (int i = 0; i < app.scene.shape_count; i++)
        if (app.scene.shapes[i].kind == SHAPE_TRAIL)
            gap = lesser(gap, vec_distance(app.scene.shapes[i].at, own_place()));
    ck_assert(gap < vec_distance(own_place(), MELEE_GAME.position(play.session.state, 0)) / 3);
    close_play(&play);
}

static const Shape *find_shape(ShapeKind kind, uint32_t glyph)
{
    const Scene *scene = &app.scene;
    const Shape *shape = scene->shapes;
    while (shape < scene->shapes + scene->shape_count &&
           (shape->kind != kind || shape->glyph != glyph || shape->badge == BADGE_OWN))
        shape++;
    ck_assert(shape < scene->shapes + scene->shape_count);
    return shape;
}

TEST(a_rival_about_to_take_a_fuel_is_marked_as_a_hunter_with_its_true_digit)
{
    Play play;
    open_play(&play, (Setup){&MELEE_GAME, .seat_count = 2}, true);
    Melee *melee = play.session.state;
    melee->mine_count = 0;
    melee->fuel_count = 1;
    melee->fuel[0] = vec(0.5, 0.5);
    melee->balls[0] = (MeleeBall){{{0.1, 0.1}}};
    melee->balls[1] = (MeleeBall){{{0.45, 0.5}, {0.2, 0}}};
    pass(&play, 0);
    ck_assert(find_shape(SHAPE_BALL, '0')->badge == BADGE_PLAIN);
    ck_assert(find_shape(SHAPE_GLYPH, U'◆')->role == ROLE_FUEL);
    pass(&play, play.live.countdown - 1);
    ck_assert(find_shape(SHAPE_BALL, '0')->badge == BADGE_HUNTER);
    ck_assert(find_shape(SHAPE_GLYPH, U'◆')->role == ROLE_FAINT);
    close_play(&play);
}

static int times_asked;

static Command count_question(void *memory, const void *state, int seat)
{
    (void)memory;
    (void)state;
    (void)seat;
    times_asked++;
    return (Command){0};
}

TEST(no_pilot_is_asked_about_an_imagined_state)
{
    static const BuiltinPilot counter = {"counter", "", count_question};
    Play play;
    open_play(&play, (Setup){&DUEL_GAME, .pilots[BLUE] = pilot_builtin(&counter)}, true);
    for (int frame = 0; frame < 30; frame++)
        pass(&play, 10);
    ck_assert_int_eq(play.live.ticks_ahead, TRIP_TICKS);
    ck_assert_int_eq(times_asked, play.session.tick);
    close_play(&play);
}

TEST(the_picture_runs_smoothly_whatever_the_round_trip_does)
{
    Play play;
    Rng rng = {1};
    int shown = 0;
    open_play(&play, (Setup){&DUEL_GAME, .seat_count = 1}, true);
    for (int tick = 0; tick < 1000; tick++) {
        const bool wobbles = tick < 500;
        if (wobbles)
            app.round_trip = tick > 0 ? rng_between(&rng, 0.19, 0.21) : 0.2;
        else if (tick % 20 == 0)
            app.round_trip = rng_between(&rng, 0, 1);
        const int step = pass(&play, 1) - shown;
        REQUIRE(wobbles ? step == (shown > 0) || shown + step == 1 : step >= 0 && step <= 2,
                "at tick %d the picture moved by %d", tick, step);
        REQUIRE(play.live.ticks_ahead <= PREDICTION_MAX_TICKS, "too far ahead");
        shown += step;
    }
    close_play(&play);
}

TEST(a_pause_and_a_crash_do_not_move_the_picture)
{
    Play play;
    open_play(&play, (Setup){&DUEL_GAME, .seat_count = 1}, false);
    live_game_input(&play.live, 0, (Input){INPUT_TAP, STEERING_RIGHT});
    pass(&play, play.live.countdown - 1);
    pass(&play, 50);
    Vec shown = own_place();
    live_game_pause(&play.live, true);
    app.round_trip = 0.4;
    draw_ahead(&play);
    ASSERT_VEC(own_place(), shown.x, shown.y, 0);
    live_game_pause(&play.live, false);
    while (!session_over(&play.session)) {
        shown = own_place();
        pass(&play, 1);
    }
    ASSERT_VEC(DUEL_GAME.position(play.prediction.state, RED), shown.x, shown.y, 0.005);
    close_play(&play);
}

TEST(a_near_terminal_sees_the_true_state)
{
    Play play;
    open_play(&play, (Setup){&MELEE_GAME}, true);
    app.round_trip = 0.029;
    for (int frame = 0; frame < 10; frame++)
        pass(&play, 50);
    ck_assert(!play.prediction.state && !app.scene.left.footer.text[0]);
    close_play(&play);
}

TEST(a_hunter_that_is_about_to_catch_the_viewer_is_still_marked_as_one)
{
    static Melee melee;
    static Scene scene;
    const MeleeControls controls = {0};
    const View view = {{{"you", &controls}, {"pilot"}}, 1.0 / ROWS};
    const Command commands[MAX_SEATS] = {0};
    melee = (Melee){.ball_count = 2, .last_tick = 1000};
    melee.balls[0] = (MeleeBall){.body = {{0.5, 0.5}}, .fuel = 1};
    melee.balls[1] = (MeleeBall){.body = {{0.55, 0.5}, {-0.2, 0}}, .fuel = 3};
    for (int tick = 0; tick < TRIP_TICKS; tick++)
        MELEE_GAME.project(&melee, commands);
    ck_assert(seats_have(melee.forecast.caught, 0));
    MELEE_GAME.draw(&melee, &view, &scene);
    int hunters = 0;
    for (int i = 0; i < scene.shape_count; i++)
        hunters += scene.shapes[i].kind == SHAPE_BALL && scene.shapes[i].badge == BADGE_HUNTER;
    ck_assert_int_eq(hunters, 1);
}
