#include "store/keymap.h"
#include "games/duel/duel.h"
#include "support/test.h"

static Keymap keymap;

static const char *duel_action(Key key, Key base)
{
    const Action *group = DUEL_GAME.controls->actions;
    const int action = keymap_action(&keymap, group, WHOLE_KEYBOARD, key, base);
    return action < 0 ? "none" : group[action].name;
}

TEST(every_action_of_a_single_player_has_a_letter)
{
    keymap_reset(&keymap, KEYBOARD_QWERTY);
    ck_assert_int_lt(keymap.count, KEYMAP_CAPACITY);
    for (const Binding *each = keymap.bindings; each < keymap.bindings + keymap.count; each++) {
        bool letter = false;
        for (int i = 0; i < BINDING_KEYS; i++)
            letter = letter || (each->keys[i] >= 'a' && each->keys[i] <= 'z');
        /* The letter that confirms is the one that tries again: see common_confirms(). */
        letter = letter || strcmp(each->name, "confirm") == 0;
        REQUIRE(letter || each->seat != WHOLE_KEYBOARD, "%s has no letter", each->name);
    }
}

static bool collide(const Binding *a, const Binding *b)
{
    const bool common = a->group == COMMON_ACTIONS || b->group == COMMON_ACTIONS;
    const bool together =
        a->group == b->group && (a->seat == WHOLE_KEYBOARD) == (b->seat == WHOLE_KEYBOARD);
    for (int i = 0; (common || together) && i < BINDING_KEYS; i++)
        for (int k = 0; k < BINDING_KEYS; k++)
            if (a->keys[i] != KEY_NONE && a->keys[i] == b->keys[k])
                return true;
    return false;
}

TEST(no_two_live_actions_share_a_key_on_any_layout)
{
    const Binding *all = keymap.bindings;
    for (int layout = 0; KEYMAP_LAYOUT_NAMES[layout]; layout++) {
        keymap_reset(&keymap, (KeyboardLayout)layout);
        for (int i = 0; i < keymap.count; i++)
            for (int k = 0; k < i; k++)
                REQUIRE(!collide(&all[i], &all[k]), "%s: %s and %s", KEYMAP_LAYOUT_NAMES[layout],
                        all[i].name, all[k].name);
    }
}

TEST(a_key_that_is_bound_to_steering_no_longer_opens_practice)
{
    keymap_reset(&keymap, KEYBOARD_QWERTY);
    ck_assert_int_eq(keymap_action(&keymap, RESULT_ACTIONS, WHOLE_KEYBOARD, 'o', KEY_NONE), 0);
    const Binding *up = keymap_binding(&keymap, DUEL_GAME.controls->actions, WHOLE_KEYBOARD, 0);
    keymap_bind(&keymap, (int)(up - keymap.bindings), (Key[BINDING_KEYS]){'o'});
    ck_assert_int_eq(keymap_action(&keymap, RESULT_ACTIONS, WHOLE_KEYBOARD, 'o', KEY_NONE), -1);
    ck_assert_int_eq(keymap_action(&keymap, RESULT_ACTIONS, WHOLE_KEYBOARD, '<', KEY_NONE), 0);
}

TEST(a_layout_keeps_the_cluster_in_its_place)
{
    keymap_reset(&keymap, KEYBOARD_DVORAK);
    ck_assert_str_eq(duel_action(',', KEY_NONE), "up");
    ck_assert_str_eq(duel_action('e', KEY_NONE), "right");
    keymap_reset(&keymap, KEYBOARD_AZERTY);
    ck_assert_str_eq(duel_action('z', KEY_NONE), "up");
    ck_assert_str_eq(duel_action('q', KEY_NONE), "left");
}

TEST(movement_goes_by_place_when_the_terminal_tells_it)
{
    keymap_reset(&keymap, KEYBOARD_QWERTY);
    ck_assert_str_eq(duel_action(U'ц', 'w'), "up");
    ck_assert_str_eq(duel_action(U'ц', KEY_NONE), "none");
    ck_assert_int_eq(keymap_action(&keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, U'й', 'q'),
                     COMMON_QUIT);
    ck_assert_int_eq(keymap_action(&keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, 'a', 'q'), -1);
}

TEST(a_foreign_letter_goes_by_its_place_on_any_layout_unless_it_is_bound)
{
    for (int layout = 0; KEYMAP_LAYOUT_NAMES[layout]; layout++) {
        keymap_reset(&keymap, (KeyboardLayout)layout);
        ck_assert_str_eq(duel_action(U'ц', 'w'), "up");
        keymap_bind(&keymap, COMMON_PAUSE, (Key[BINDING_KEYS]){U'ц'});
        ck_assert_str_eq(duel_action(U'ц', 'w'), "none");
    }
}
