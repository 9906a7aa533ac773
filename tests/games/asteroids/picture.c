/* What a voyage shows. Every state is built by hand from the tables, so tuning changes no test. */
#include "support/picture.h"
#include "games/asteroids/asteroids.h"
#include "games/asteroids/draw.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/rules.h"
#include "games/asteroids/voyage/cards.h"
#include "games/asteroids/voyage/sectors.h"
#include "support/console.h"
#include "support/test.h"
#include "text/utf8.h"
#include "ui/game/game_screen.h"
#include "ui/partial_picture.h"
#include "ui/picture/figures.h"
#include "ui/picture/game_layout.h"

#include <stdio.h>

enum { ASCII = DETAIL_LEVELS, LOOKS, MAX_ROWS_OF_A_TABLE = 64 };

static Asteroids field;
static Scene scene;

/* Starts the first wave in an empty sector, with no upgrade and the ship in a corner. */
static void start(int ships)
{
    asteroids_start(&field, &(Setup){.rule_set = RULES_VOYAGE, .seed = 1, .seat_count = ships});
    field.voyage.stage = STAGE_FLYING;
    field.voyage.legs[0].sector = 0;
    field.sector = (Sector){0};
    field.ships[0].body.pos = vec(0.1, 0.1);
}

static Enemy *add_enemy(int kind, Vec place)
{
    field.enemies[field.enemy_count] = (Enemy){
        {place}, .kind = kind, .id = asteroids_new_id(&field), .armour = 90, .facing = {0, -1}};
    return &field.enemies[field.enemy_count++];
}

static int first_of_rank(EnemyRank rank)
{
    int kind = 0;
    while (ENEMY_TYPES[kind].rank != rank)
        kind++;
    return kind;
}

/* `look` is a DetailLevel, or ASCII. */
static Canvas *drawn(int width, int height, int look)
{
    const View view = {.seats = {{"ann"}, {"bob"}, {"cy"}, {"di"}}};
    Canvas *canvas = look == ASCII ? picture_blank(width, height, true)
                                   : picture_in_color(width, height, DEPTH_256, (DetailLevel)look);
    scene_clear(&scene);
    asteroids_draw(&field, &view, &scene);
    game_layout_draw(canvas, &scene, &(LayoutHints){0});
    return canvas;
}

/* Hashes the characters of the arena, which is all that shows without colour. */
static uint64_t arena_hash(int width, int height, int look)
{
    const Canvas *canvas = drawn(width, height, look);
    const Rect arena = game_layout_fit(width, height, USUAL_CELL_ASPECT).arena;
    uint64_t hash = 0;
    for (int y = arena.y; y < arena.y + arena.height; y++)
        for (int x = arena.x; x < arena.x + arena.width; x++)
            hash = hash * 1000003 + canvas_at(canvas, x, y)->code;
    return hash;
}

/* Adds a hash to the list, and returns whether it is new there. */
static bool is_new(uint64_t hashes[MAX_ROWS_OF_A_TABLE], int *count, uint64_t hash)
{
    for (int i = 0; i < *count; i++)
        if (hashes[i] == hash)
            return false;
    hashes[(*count)++] = hash;
    return true;
}

TEST(every_enemy_has_a_shape_of_its_own_without_colour_at_every_size)
{
    static const int sizes[][2] = {{50, 16}, {80, 24}, {160, 50}};
    static const int looks[] = {ASCII, DETAIL_LEAN, DETAIL_FLAT};
    for (int i = 0; i < COUNT_OF(sizes) * COUNT_OF(looks); i++) {
        const int *size = sizes[i % COUNT_OF(sizes)];
        uint64_t hashes[MAX_ROWS_OF_A_TABLE];
        int count = 0;
        for (int kind = first_of_rank(RANK_MINION); ENEMY_TYPES[kind].name; kind++) {
            start(1);
            add_enemy(kind, vec(0.5, 0.6));
            REQUIRE(
                is_new(hashes, &count, arena_hash(size[0], size[1], looks[i / COUNT_OF(sizes)])),
                "the %s is like another, in case %d", ENEMY_TYPES[kind].name, i);
        }
    }
}

TEST(a_name_without_a_figure_is_drawn_with_its_initial)
{
    Canvas *canvas = picture_blank(3, 1, true);
    figures_draw_in(canvas, (Rect){0, 0, 3, 1}, ROLE_RED, "zeppelin");
    ck_assert_str_eq(picture_text(canvas), "<Z>\n");
}

TEST(every_state_of_every_enemy_shows_without_colour)
{
    static const Enemy states[] = {
        {.mode = ENEMY_DRIFTING},
        {.mode = ENEMY_WARNING},
        {.mode = ENEMY_DAZED},
        {.mode = ENEMY_FLEEING},
        {.shield = SHIELD_FRONT},
        {.shield = SHIELD_ALL},
        {.hits = 80},
        {.arriving_ticks = 9},
        {.arriving_ticks = 9, .mode = ENEMY_WARNING},
    };
    for (int kind = first_of_rank(RANK_ROLE); ENEMY_TYPES[kind].name; kind++) {
        uint64_t hashes[MAX_ROWS_OF_A_TABLE];
        int count = 0;
        for (const Enemy *state = states; state < states + COUNT_OF(states); state++) {
            start(1);
            Enemy *enemy = add_enemy(kind, vec(0.5, 0.6));
            enemy->mode = state->mode;
            enemy->shield = state->shield;
            enemy->hits = state->hits;
            enemy->arriving_ticks = state->arriving_ticks;
            REQUIRE(is_new(hashes, &count, arena_hash(80, 24, ASCII)), "the %s, in state %d",
                    ENEMY_TYPES[kind].name, (int)(state - states));
        }
    }
}

TEST(the_circle_within_which_an_enemy_senses_is_drawn)
{
    int sensing = 0;
    for (int kind = first_of_rank(RANK_ROLE); ENEMY_TYPES[kind].name; kind++) {
        start(1);
        add_enemy(kind, vec(0.5, 0.6));
        const bool shown = strchr(picture_text(drawn(80, 24, ASCII)), '\'');
        REQUIRE(shown || ENEMY_TYPES[kind].sense_range == 0, "%s", ENEMY_TYPES[kind].name);
        sensing += ENEMY_TYPES[kind].sense_range > 0;
    }
    ck_assert_int_gt(sensing, 0);
}

TEST(every_sector_has_a_backdrop_of_its_own_in_ascii)
{
    uint64_t hashes[MAX_ROWS_OF_A_TABLE];
    int count = 0;
    for (int sector = 0; SECTOR_TYPES[sector].name; sector++) {
        start(1);
        field.voyage.legs[0].sector = sector;
        sectors_generate(&field);
        field.sector.obstacle_count = 0;
        REQUIRE(is_new(hashes, &count, arena_hash(80, 24, ASCII)), "%s", SECTOR_TYPES[sector].name);
    }
}

TEST(every_device_of_a_ship_is_seen_and_none_looks_like_a_warning)
{
    for (int i = 0; i < DEVICE_KINDS * LOOKS; i++) {
        start(1);
        field.ships[0].body.vel = vec(0.1, 0);
        const uint64_t without = arena_hash(80, 24, i % LOOKS);
        field.devices[field.device_count++] =
            (Device){(DeviceKind)(i / LOOKS), .body = {{0.5, 0.5}}, 0.05, .along = {0.2, 0.1}};
        REQUIRE(arena_hash(80, 24, i % LOOKS) != without, "case %d", i);
        const Canvas *canvas = drawn(80, 24, i % LOOKS);
        for (int cell = 0; cell < canvas->width * canvas->height; cell++)
            REQUIRE(canvas->cells[cell].layer != LAYER_WARNING, "case %d", i);
    }
}

static int count_warning_cells(const Canvas *canvas)
{
    int count = 0;
    for (int i = 0; i < canvas->width * canvas->height; i++)
        count += canvas->cells[i].layer == LAYER_WARNING && canvas->cells[i].code != ' ';
    return count;
}

/* A crowd lowers the detail, and on a slow link it is held still. */
TEST(every_warning_shows_in_every_look_even_in_a_crowd_that_is_held_still)
{
    static const Device threats[] = {
        {DEVICE_BEAM, .body = {{0.2, 0.8}}, 0.005, .wait = 100, .along = {0.6, -0.2}},
        {DEVICE_BEAM, .body = {{0.2, 0.8}}, 0.005, .along = {0.6, -0.2}},
        {DEVICE_LANE, .body = {{0.2, 0.8}}, 0.035, .wait = 100, .along = {0.6, -0.2}},
        {DEVICE_BLAST, .body = {{0.5, 0.6}}, 0.1, .wait = 100},
        {DEVICE_BLAST, .body = {{0.5, 0.6}}, 0.1},
        {DEVICE_WELL, .body = {{0.5, 0.6}}, 0.15},
    };
    for (int i = 0; i < COUNT_OF(threats) * LOOKS; i++) {
        Canvas before = {&picture_look};
        start(1);
        field.devices[field.device_count++] = threats[i / LOOKS];
        field.devices[0].owner = NO_SEAT;
        const int alone = count_warning_cells(drawn(80, 24, i % LOOKS));
        for (int rock = 0; rock < 30; rock++)
            rocks_add(&field, (Body){{rock / 30.0, 0.25}, {0.1, 0}}, ROCK_STONE, ROCK_SMALL);
        Canvas *canvas = drawn(80, 24, i % LOOKS);
        canvas_reset(&before, canvas->width, canvas->height);
        for (int cell = 0; cell < before.width * before.height; cell++)
            before.cells[cell].layer = LAYER_SOLID;
        partial_picture_hold_crowd(canvas, &before);
        REQUIRE(alone >= 15 && count_warning_cells(canvas) == alone, "case %d: %d cells, then\n%s",
                i, alone, picture_text(canvas));
        canvas_free(&before);
    }
}

/* Asserts that each word of the card is on the screen, in order. */
static void assert_whole(const Canvas *canvas, Rect area, const Card *card)
{
    char shown[4096] = "";
    size_t length = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (canvas_at(canvas, x, y)->code != ' ' && canvas_at(canvas, x, y)->code != '|')
                shown[length++] = (char)canvas_at(canvas, x, y)->code;
    for (const PanelLine *line = card->text.lines; line < card->text.lines + card->text.count;
         line++) {
        char wanted[SCENE_TEXT_SIZE] = "";
        length = 0;
        for (const char *letter = line->caption.text; *letter; letter++)
            if (*letter != ' ')
                wanted[length++] = *letter;
        REQUIRE(strstr(shown, wanted), "`%s` is cut in\n%s", line->caption.text,
                picture_text(canvas));
    }
}

static void assert_first_card_is_whole(void)
{
    const Canvas *canvas = drawn(80, 24, ASCII);
    assert_whole(canvas, (Rect){0, 0, 80 / scene.choice.count, 24}, &scene.choice.cards[0]);
}

static void assert_pointed_card_is_whole(void)
{
    const Canvas *canvas = drawn(LAYOUT_MIN_WIDTH, LAYOUT_MIN_HEIGHT, ASCII);
    assert_whole(canvas, (Rect){0, 0, canvas->width, canvas->height},
                 &scene.choice.cards[scene.choice.pointed]);
}

/* A ship that holds all but a few upgrades is offered those, each with something to combine with.
 */
TEST(the_text_of_every_upgrade_fits_its_card)
{
    int seen = 0;
    for (int upgrade = 0; upgrade < UPGRADE_COUNT; upgrade++) {
        int cards[DRAFT_CARDS];
        start(1);
        field.voyage.stage = STAGE_DRAFT;
        field.ships[0].drafts = 5;
        field.voyage.drafts = 6;
        field.ships[0].upgrades = (upgrade_bit(UPGRADE_COUNT) - 1) & ~upgrade_bit(upgrade);
        cards_offer(&field, 0, cards);
        seen += cards[0] == upgrade;
        assert_first_card_is_whole();
        assert_pointed_card_is_whole();
    }
    ck_assert_int_eq(seen, UPGRADE_COUNT);
}

TEST(the_text_of_a_route_fits_its_card)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        start(1);
        field.seed = seed;
        field.voyage.legs[0].sector = seed % 2 ? 0 : 2;
        field.voyage.stage = STAGE_ROUTE;
        assert_first_card_is_whole();
        assert_pointed_card_is_whole();
    }
}

TEST(the_pointer_shows_without_colour_and_moving_it_changes_one_row)
{
    static char before[8192];
    start(1);
    field.voyage.stage = STAGE_DRAFT;
    snprintf(before, sizeof before, "%s", picture_text(drawn(80, 24, ASCII)));
    field.ships[0].card = 1;
    const char *after = picture_text(drawn(80, 24, ASCII));
    char pointed[SCENE_TEXT_SIZE];
    int changed = 0;
    utf8_format(pointed, sizeof pointed, "> %s <", scene.choice.cards[1].name.text);
    ASSERT_CONTAINS(after, pointed);
    for (const char *old = before; *old; old = strchr(old, '\n') + 1) {
        changed += strncmp(old, after, strcspn(old, "\n") + 1) != 0;
        after = strchr(after, '\n') + 1;
    }
    ck_assert_int_eq(changed, 1);
}

TEST(a_crew_sees_the_votes_and_whom_it_waits_for)
{
    start(3);
    field.voyage.stage = STAGE_ROUTE;
    field.voyage.stage_ticks = 0;
    field.ships[1].voted = true;
    const char *text = picture_text(drawn(80, 24, ASCII));
    ASSERT_CONTAINS(text, "votes: P2");
    ASSERT_CONTAINS(text, "s left for ann, cy");
}

TEST(an_instruction_leaves_the_cards_in_view)
{
    start(2);
    field.voyage.stage = STAGE_DRAFT;
    Canvas *canvas = drawn(80, 24, ASCII);
    scene.banner_instructs = true;
    scene_banner(&scene, ROLE_ACCENT, "a friend is asking");
    game_layout_draw(canvas, &scene, &(LayoutHints){0});
    ASSERT_CONTAINS(picture_text(canvas), "a friend is asking");
    assert_whole(canvas, (Rect){0, 0, 80 / DRAFT_CARDS, 24}, &scene.choice.cards[0]);
}

TEST(a_boss_is_explained_even_in_a_window_without_panels)
{
    for (int kind = first_of_rank(RANK_BOSS); ENEMY_TYPES[kind].name; kind++) {
        if (ENEMY_TYPES[kind].rank != RANK_BOSS)
            continue;
        start(1);
        add_enemy(kind, BOSS_PLACE);
        const char *last_word = strrchr(ENEMY_TYPES[kind].answer, ' ') + 1;
        ASSERT_CONTAINS(picture_text(drawn(80, 24, ASCII)), last_word);
        ASSERT_CONTAINS(picture_text(drawn(50, 16, ASCII)), last_word);
    }
}

TEST(the_last_card_leaves_the_wreck_in_view_even_with_more_lines)
{
    for (int tenths = 0; tenths <= 10; tenths++) {
        start(1);
        field.status = STATUS_LOST;
        field.ships[0] = (Ship){{{0.5, tenths / 10.0}}, .last_harm = {HARM_ROCK}};
        Canvas *canvas = drawn(80, 24, DETAIL_LEAN);
        for (int i = 0; i < 4; i++)
            scene_banner(&scene, ROLE_PLAIN, "a record");
        game_layout_draw(canvas, &scene, &(LayoutHints){0});
        ASSERT_CONTAINS(picture_text(canvas), "[x]");
    }
}

static Effects effects_of(const Asteroids *before)
{
    Effects effects = {0};
    asteroids_add_effects(before, &field, &effects);
    return effects;
}

TEST(losing_hull_names_the_cause)
{
    char wanted[SCENE_TEXT_SIZE];
    for (int kind = first_of_rank(RANK_MINION); ENEMY_TYPES[kind].name; kind++) {
        start(1);
        const Asteroids before = field;
        field.ships[0].hull--;
        field.ships[0].last_harm = (Harm){HARM_SHOT, kind};
        const Effects effects = effects_of(&before);
        scene_clear(&scene);
        effects_draw(&effects, &scene);
        utf8_format(wanted, sizeof wanted, "hit by %s", ENEMY_TYPES[kind].name);
        ck_assert_str_eq(scene.title.text, wanted);
    }
}

TEST(what_is_swept_away_with_a_boss_does_not_explode)
{
    start(1);
    add_enemy(first_of_rank(RANK_BOSS), BOSS_PLACE);
    for (int i = 0; i < 5; i++) {
        add_enemy(first_of_rank(RANK_ROLE), vec(0.1 + 0.2 * i, 0.5));
        rocks_add(&field, (Body){{0.1 + 0.2 * i, 0.3}}, ROCK_STONE, ROCK_LARGE);
    }
    const Asteroids before = field;
    field.enemy_count = field.rock_count = 0;
    field.voyage.stage = STAGE_CLEARED;
    const Effects effects = effects_of(&before);
    ck_assert_int_eq(effects.count, 2);
    ck_assert(effects.running[0].kind == EFFECT_EXPLOSION &&
              effects.running[1].kind == EFFECT_FIREWORK);
}

static Asteroids *state_on(const ScreenStack *stack)
{
    return ((const GameScreen *)stack->screens[stack->depth - 1].self)->live->session->state;
}

/* Shows `field` in a game that is under way, and lets no time pass. */
static ScreenStack *open_on_field(void)
{
    ScreenStack *stack = console_open(80, 24);
    console_play(stack, &ASTEROIDS_GAME, (Setup){.seed = 1, .rule_set = RULES_VOYAGE}, "you", NULL);
    console_wait(stack, 3);
    *state_on(stack) = field;
    return stack;
}

TEST(a_pause_can_show_what_the_upgrades_do)
{
    start(1);
    field.ships[0].upgrades = upgrade_bit(0);
    ScreenStack *stack = open_on_field();
    console_keys(stack, "p");
    ASSERT_CONTAINS(console_text(stack), "space: details");
    console_keys(stack, "space");
    ASSERT_CONTAINS(console_text(stack), UPGRADES[0].about);
    console_keys(stack, "p");
    ck_assert(!strstr(console_text(stack), UPGRADES[0].about));
    console_close(stack);
}

TEST(a_fight_and_the_last_card_look_right)
{
    const int role = first_of_rank(RANK_ROLE);
    start(1);
    field.wave = 2;
    field.score = 4200;
    field.ships[0] = (Ship){{{0.45, 0.4}}, 90, .hull = 4, .max_hull = 6, .upgrades = 3};
    add_enemy(role + 1, vec(0.15, 0.2))->shield = SHIELD_ALL;
    add_enemy(role + 2, vec(0.8, 0.85))->mode = ENEMY_WARNING;
    add_enemy(role + 3, vec(0.2, 0.8))->arriving_ticks = 50;
    field.devices[0] =
        (Device){DEVICE_LANE, .body = {{0.8, 0.85}}, 0.035, .wait = 99, .along = {0, -0.85}};
    field.devices[1] = (Device){DEVICE_BLAST, .body = {{0.45, 0.72}}, 0.1, .wait = 9};
    field.devices[0].owner = field.devices[1].owner = NO_SEAT;
    field.device_count = 2;
    ScreenStack *stack = open_on_field();
    Asteroids *shown = state_on(stack);
    console_snapshot(stack, "voyage-fight");
    shown->status = STATUS_LOST;
    shown->ships[0].last_harm = (Harm){HARM_SHOT, role + 1};
    console_snapshot(stack, "voyage-lost");
    console_close(stack);
}
