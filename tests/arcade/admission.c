/* Keeping order: who may come in or sign up, under which names, and what is logged of it. */
#include "arcade/admission.h"
#include "arcade/log.h"
#include "arcade/sample.h"
#include "os/tree.h"
#include "support/program.h"
#include "text/utf8.h"

#include <unistd.h>

static void assert_turned_away(const char *name, const char *why)
{
    Error error;
    ck_assert(!sample_try_visit(name, &error));
    ASSERT_CONTAINS(error.message, why);
}

/* Tries to sign up as a new key, and asserts what the screen then says. */
static void sign_up(const char *key, const char *name, const char *expected)
{
    ScreenStack *stack = sample_visit(key);
    sample_type(stack, name);
    ASSERT_CONTAINS(console_text(stack), expected);
    console_close(stack);
}

TEST(a_new_key_plays_as_a_guest_only_where_guests_are_allowed)
{
    sample_arcade();
    test_write_file("limits", "accounts-per-hour 0\n");
    for (int allowed = 0; allowed < 2; allowed++) {
        ScreenStack *stack = sample_visit("new");
        console_keys(stack, "enter");
        ASSERT_CONTAINS(console_text(stack), "takes no new accounts");
        console_keys(stack, "tab");
        ASSERT_CONTAINS(console_text(stack), allowed ? "esc play as a guest" : "esc leave");
        console_keys(stack, "esc");
        ck_assert_int_eq(stack->depth, allowed);
        console_close(stack);
        sample_allow_guests();
    }
}

TEST(the_hourly_limit_outlasts_a_deleted_account_but_not_a_wrong_clock)
{
    sample_arcade();
    test_write_file("limits", "accounts-per-hour 1\n");
    sign_up("a", "ann", "Campaign");
    sample_succeed("arcade . remove ann");
    sign_up("b", "bob", "takes 1 new account an hour");
    sample_sql("UPDATE signups SET at = at - 3600");
    sign_up("b", "bob", "Campaign");
    sample_sql("UPDATE signups SET at = at + 86400");
    sign_up("c", "cy", "Campaign");
}

TEST(an_address_has_only_so_many_sessions_and_new_accounts)
{
    sample_arcade();
    test_write_file("limits", "sessions-per-address 1\naccounts-per-address 1\n");
    sample_come_from("2001:db8::1");
    sign_up("a", "ann", "Campaign");
    sample_come_from("2001:db8::2");
    sign_up("b", "bob", "an hour from one address");
    ScreenStack *first = sample_visit("a");
    sample_come_from("2001:db8::3");
    assert_turned_away(NULL, "your address has 1 session here already");
    sample_come_from("2001:db8:0:1::1");
    sign_up("b", "bob", "Campaign");
    console_close(first);

    sample_come_from("127.0.0.1");
    first = sample_visit(NULL);
    console_close(sample_visit(NULL));
    console_close(first);
}

TEST(a_banned_address_shuts_out_players_and_guests_alike)
{
    sample_arcade();
    sample_player("ann");
    sample_succeed("arcade . ban 203.0.113.77/24");
    ASSERT_CONTAINS(sample_succeed("arcade . players"), "203.0.113.0/24  banned");
    sample_come_from("::ffff:203.0.113.9");
    assert_turned_away("ann", "your address is banned");
    assert_turned_away(NULL, "your address is banned");
    sample_assert_fails("arcade . unban 203.0.113.9", 1, "no such ban");
    sample_assert_fails("arcade . ban 203.0.113", 2, "is not an address");
    sample_assert_fails("arcade . ban 'guest 1'", 1, "ban the address");
    sample_come_from("203.0.114.9");
    console_close(sample_visit("ann"));
    sample_succeed("arcade . unban 203.0.113.0/24");
    sample_come_from("203.0.113.9");
    console_close(sample_visit("ann"));
}

TEST(only_the_operator_gives_a_reserved_name_or_one_that_looks_like_it)
{
    static const char *const reserved[] = {"admin", "Adm1n",  "ADMIN_2", "r00t",
                                           "Mod-",  "guest3", "Te-d"};
    sample_arcade();
    test_write_file("limits", "reserved ted\n");
    for (int i = 0; i < COUNT_OF(reserved); i++)
        sign_up("a", reserved[i], "is reserved");
    sign_up("a", "modest", "Campaign");
    ScreenStack *stack = sample_visit("a");
    console_choose(stack, "Account");
    console_choose(stack, "name");
    sample_type(stack, "sysop");
    ASSERT_CONTAINS(console_text(stack), "is reserved");
    console_close(stack);
    sample_succeed("arcade . rename modest admin");
}

TEST(by_invitation_only_a_code_lets_a_new_key_in)
{
    char code[JOIN_CODE_SIZE];
    sample_arcade();
    sample_player("ann");
    sample_allow_guests();
    ScreenStack *early = sample_visit("early");
    test_write_file("limits", "invitation-only on\n");
    console_keys(early, "enter");
    ASSERT_CONTAINS(console_text(early), "takes an invitation");
    console_close(early);
    assert_turned_away(NULL, "by invitation");
    console_close(sample_visit("ann"));
    sample_assert_fails("arcade . invite ann", 1, "the name ann is taken");
    sample_succeed("arcade . invite bob");
    utf8_format(code, sizeof code, "%s", strchr(sample_succeed("arcade . invite bob"), '\n') + 1);
    ASSERT_CONTAINS(sample_succeed("arcade . players"), "invited");
    sample_sql("UPDATE links SET expires = expires - 13 * 86400");

    ScreenStack *stack = sample_visit("new");
    console_snapshot(stack, "arcade-invitation");
    test_write_file("limits", "invitation-only on\nvisitors 4\n");
    assert_turned_away("another", "typing their codes");
    console_close(sample_visit("ann"));
    console_keys(stack, "tab esc");
    ck_assert_int_eq(stack->depth, 0);
    console_close(stack);
    stack = sample_visit("new");
    sample_type(stack, "WRONG123");
    sample_type(stack, code);
    console_close(stack);
    ck_assert_int_eq(sample_find("bob").key_count, 1);
    sign_up("another", code, "wrong, used, or too old");
}

TEST(the_message_of_the_day_is_shown_as_text_until_a_player_has_seen_it)
{
    sample_arcade();
    sample_player("ann");
    test_write_file("motd", "\xef\xbb\xbf"
                            "Finals on Friday\t\033[2J\r\n\r\nBe kind.\r\n\r\n");
    ScreenStack *stack = sample_visit("ann");
    console_snapshot(stack, "arcade-motd");
    console_keys(stack, "enter");
    ASSERT_CONTAINS(console_text(stack), "Campaign");
    console_close(stack);
    stack = sample_visit("ann");
    console_choose(stack, "Account");
    console_choose(stack, "message of the day");
    ASSERT_CONTAINS(console_text(stack), "Finals on Friday ?[2J");
    console_close(stack);
    test_write_file("motd", "It’s “on” – Saturday");
    for (int guest = 0; guest < 2; guest++) {
        stack = sample_visit(guest ? NULL : "ann");
        ASSERT_CONTAINS(console_text(stack), "It’s “on” – Saturday");
        console_close(stack);
    }
}

TEST(the_log_says_who_did_what_from_where)
{
    sample_arcade();
    sample_come_from("203.0.113.7");
    sign_up("a", "ann", "Campaign");
    sample_enter(1, 1);
    program_shell("SUDO_USER=\"$(printf 'eve\\n')\" \"$SPACEBALLS\" arcade . ban ann");
    assert_turned_away("a", "banned");
    ck_assert_str_eq(program_shell("cut -d ' ' -f 2- log").out,
                     "203.0.113.7 guest 1 came in\n"
                     "203.0.113.7 ann signed up\n"
                     "203.0.113.7 ann left\n"
                     "- ann took place 1 in Bounce lob, with 1 throw\n"
                     "- operator (eve): ann is banned\n"
                     "203.0.113.7 ann was turned away: ann is banned from this arcade\n");
}

TEST(the_log_keeps_its_latest_lines_within_its_limit)
{
    Limits limits = LIMITS_DEFAULT;
    limits.log_megabytes = 0;
    log_event(&limits, "", "ann", "came in");
    ck_assert_int_ne(access(LOG_FILE, F_OK), 0);
    limits.log_megabytes = 1;
    for (int i = 0; i < 5000; i++)
        log_event(&limits, "", "ann", "%500s\nline %d", "", i);
    const int64_t bytes = tree_size(".").bytes;
    ck_assert(bytes > LIMITS_MEGABYTE / 2 && bytes <= LIMITS_MEGABYTE);
    ck_assert_str_eq(program_shell("tail -n 1 log | grep -o '?.*'").out, "?line 4999\n");
}

TEST(a_stalled_session_or_one_in_the_held_room_gives_way_to_its_key)
{
    static Visitors visitors = {2};
    Limits limits = LIMITS_DEFAULT;
    Visitor *old = &visitors.items[0];
    Visitor *newcomer = &visitors.items[1];
    Error error;
    limits.sessions_per_key = 1;
    *old = (Visitor){512, .key = 7, .room = 3};
    *newcomer = (Visitor){513, .key = 7, .room = NO_ROOM};
    ck_assert(!admission_check_sessions(&visitors, newcomer, &limits, &error));
    newcomer->room = 3;
    MUST(admission_check_sessions(&visitors, newcomer, &limits, &error));
    *old = (Visitor){512, .key = 7, .room = NO_ROOM, .stalled = true};
    MUST(admission_check_sessions(&visitors, newcomer, &limits, &error));
    old->key = 8;
    ck_assert(!admission_is_replaced(old, newcomer));
    old->player = newcomer->player = 1;
    ck_assert(admission_is_replaced(old, newcomer));
    old->message_version = MESSAGE_VERSION;
    ck_assert(!admission_is_replaced(old, newcomer));
}
