/* The workshop, and pasting and copying codes. */
#include "arcade/sample.h"
#include "games/assets.h"
#include "games/asteroids/asteroids.h"
#include "games/registry.h"
#include "store/code.h"
#include "store/sample.h"
#include "support/console.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"
#include "text/utf8.h"
#include "ui/terminal/decoder.h"

#include <stdio.h>

#define OWN "library/own/"

/* The keys "left left left up up up up space" clear this in one throw. */
static const char LOB[] = "par 1\nrestitution 0.6\nfriction 0.2\n"
                          "fuel 0.24 0.33\nfuel 0.38 0.51\nfuel 0.55 0.58\n";

static Error error;

/* `home` is the state folder, or NULL for a kiosk. */
static ScreenStack *open_menu(const char *home)
{
    ScreenStack *stack = console_open(80, 24);
    App *app = &stack->app;
    if (home) {
        paths_find(&app->paths);
        utf8_format(app->paths.state, sizeof app->paths.state, "%s", home);
    } else {
        app_become_kiosk(app, 0);
    }
    console_menu(stack);
    return stack;
}

static ScreenStack *open_with_level(void)
{
    program_shell("mkdir -p ann/" OWN);
    test_write_file("ann/" OWN "Hill.level", LOB);
    return open_menu("ann");
}

/* The code is valid until the next call. */
static const char *code_of(DocumentKind kind, const char *name, const char *text)
{
    static Buffer code;
    Document document;
    buffer_clear(&code);
    MUST(document_of_source(&document, kind, (Source){name, text, strlen(text)}, &error) &&
         code_write(&document, &code, &error));
    document_free(&document);
    return code.data;
}

static void paste(ScreenStack *stack, const char *text)
{
    stack_event(stack, &(Event){EVENT_PASTE, .text = text});
    stack_advance(stack, stack->app.now);
}

/* Sends the first `count` bytes as a terminal does that marks no pastes. */
static void type(ScreenStack *stack, const char *text, size_t count)
{
    Decoder decoder = {0};
    Event event;
    for (size_t i = 0; i < count && text[i]; i++) {
        if (decoder_feed(&decoder, (unsigned char)text[i], &event))
            stack_event(stack, &event);
        stack_advance(stack, stack->app.now);
    }
}

static void clear_lob_and_leave(ScreenStack *stack)
{
    console_keys(stack, "left left left up up up up space");
    console_await(stack, "play again", 10);
    console_await_jobs(stack);
    console_keys(stack, "m");
}

TEST(three_keys_lead_to_an_empty_editor_and_each_new_level_has_a_name_of_its_own)
{
    char first[32];
    char second[32];
    ScreenStack *stack = open_menu("ann");
    console_keys(stack, "e enter enter");
    ck_assert_int_eq(sscanf(strstr(console_text(stack), "editing "), "editing %31s", first), 1);
    ck_assert_ptr_null(strstr(first, "level"));
    console_keys(stack, "1 m");
    ck_assert(console_is_selected(console_text(stack), first));
    console_keys(stack, "home enter enter");
    ck_assert_int_eq(sscanf(strstr(console_text(stack), "editing "), "editing %31s", second), 1);
    ck_assert_str_ne(first, second);
    console_keys(stack, "m");
    console_choose(stack, "New arena");
    console_choose(stack, "ring");
    console_close(stack);
    ck_assert_str_eq(program_shell("cat ann/" OWN "*-ring.arena").out,
                     assets_at("arenas", assets_find("arenas", "ring"))->text);
}

TEST(a_new_map_that_is_left_blank_leaves_nothing_behind)
{
    ScreenStack *stack = open_menu("ann");
    console_keys(stack, "e enter enter");
    console_await_jobs(stack);
    console_keys(stack, "m");
    ASSERT_CONTAINS(console_text(stack), "Paste a code");
    ck_assert_ptr_null(strstr(console_text(stack), "unfinished"));
    console_keys(stack, "down enter enter");
    ASSERT_CONTAINS(console_text(stack), "editing ");
    console_close(stack);
    ck_assert_str_eq(program_shell("ls ann/" OWN).out, "");
}

TEST(the_list_of_levels_follows_a_file_of_the_library_and_outlives_it)
{
    ScreenStack *stack = open_with_level();
    console_choose(stack, "level");
    console_keys(stack, "end enter");
    test_write_file("ann/" OWN "Hill.level", "fuel 0.5 0.5\n");
    console_keys(stack, "r");
    ASSERT_CONTAINS(stack->app.notice, "Read Hill.level again");
    console_keys(stack, "m");
    remove("ann/" OWN "Hill.level");
    console_keys(stack, "enter");
    ASSERT_CONTAINS(stack->app.notice, "cannot read Hill");
    ck_assert(!stack->app.failed);
    console_close(stack);
}

TEST(a_shared_level_is_kept_under_another_home_with_its_best_even_after_a_rename)
{
    ScreenStack *ann = open_with_level();
    console_keys(ann, "e end c");
    ASSERT_CONTAINS(console_text(ann), "\nSB1");
    ScreenStack *bob = open_menu("bob");
    paste(bob, ann->app.clipboard.data);
    console_close(ann);
    clear_lob_and_leave(bob);
    console_close(bob);
    bob = open_menu("bob");
    console_keys(bob, "e end");
    console_snapshot(bob, "workshop");
    console_keys(bob, "enter");
    console_choose(bob, "Rename");
    type(bob, "Quiet hill\r", SIZE_MAX);
    console_keys(bob, "m");
    ASSERT_CONTAINS(console_text(bob), "▸ Quiet hill");
    ASSERT_CONTAINS(console_text(bob), "par 1, best 1 ★");
    console_keys(bob, "m");
    console_choose(bob, "level");
    console_keys(bob, "end");
    ASSERT_CONTAINS(strstr(console_text(bob), "▸    Quiet hill"), "1     1 ★");
    console_close(bob);
}

TEST(a_changed_level_starts_afresh)
{
    ScreenStack *stack = open_with_level();
    console_keys(stack, "e end enter enter");
    clear_lob_and_leave(stack);
    ASSERT_CONTAINS(console_text(stack), "best 1");
    program_shell("echo 'mine 0.9 0.9' >>ann/" OWN "Hill.level");
    console_keys(stack, "m");
    ASSERT_CONTAINS(console_text(stack), "unsolved");
    console_close(stack);
}

TEST(a_received_mission_keeps_stars_but_none_for_the_campaign_whatever_its_name)
{
    ScreenStack *stack = open_menu("bob");
    paste(stack, code_of(DOCUMENT_MISSION, "lift-off", test_read_file(FIXTURES "v1.mission")));
    console_keys(stack, "right");
    console_await(stack, "DONE", 9);
    console_await_jobs(stack);
    console_close(stack);
    stack = open_menu("bob");
    ck_assert_uint_eq(progress_stars(&stack->app.results.progress, "lift-off"), 0);
    ck_assert_int_eq(progress_all_stars(&stack->app.results.progress), 0);
    console_keys(stack, "e");
    ASSERT_CONTAINS(console_text(stack), "mission ★");
    console_close(stack);
}

TEST(a_received_map_is_edited_as_a_copy_and_deleting_asks_first)
{
    ScreenStack *stack = open_menu("bob");
    console_keys(stack, "e");
    paste(stack, code_of(DOCUMENT_LEVEL, "Hill", LOB));
    console_keys(stack, "m enter");
    console_choose(stack, "Edit a copy");
    console_keys(stack, "2 m enter");
    console_choose(stack, "Delete");
    console_keys(stack, "enter");
    ASSERT_CONTAINS(test_read_file("bob/" OWN "Hill-2.level"), "mine");
    console_keys(stack, "enter down enter");
    ck_assert(!file_exists("bob/" OWN "Hill-2.level"));
    ck_assert_str_eq(test_read_file("bob/library/received/Hill.level"), LOB);
    console_close(stack);
}

TEST(the_menus_arena_row_reaches_the_arenas_of_the_library_that_play)
{
    ScreenStack *stack = open_with_level();
    test_write_file("ann/" OWN "broken.arena", "fuel x\n");
    test_write_file("ann/" OWN "yard.arena", "fuel 0.5 0.5\n");
    console_select(stack, "arena");
    console_keys(stack, "left");
    ASSERT_CONTAINS(console_text(stack), "‹ yard ›");
    console_keys(stack, "left");
    ASSERT_CONTAINS(console_text(stack), "‹ slalom ›");
    console_keys(stack, "right e");
    remove("ann/" OWN "yard.arena");
    console_keys(stack, "m");
    ASSERT_CONTAINS(console_text(stack), "‹ random ›");
    console_close(stack);
}

TEST(a_paste_that_comes_as_keys_presses_none_even_after_the_code)
{
    ScreenStack *stack = open_menu("bob");
    const char *code = code_of(DOCUMENT_LEVEL, "Hill", LOB);
    console_keys(stack, "e down down enter");
    type(stack, "quick, “try” this:\r", SIZE_MAX);
    type(stack, code, 30);
    console_await(stack, "damaged", 1); /* the link has stalled */
    type(stack, "\r", 1);
    type(stack, code + 30, SIZE_MAX);
    type(stack, ". \rquit me  ", SIZE_MAX);
    console_await(stack, "at rest", 1);
    ASSERT_CONTAINS(console_text(stack), "angle  60");
    console_close(stack);
}

TEST(a_code_that_is_being_typed_is_not_called_damaged)
{
    ScreenStack *stack = open_menu(NULL);
    console_keys(stack, "e down down enter");
    type(stack, "x\177", SIZE_MAX);
    for (const char *code = code_of(DOCUMENT_LEVEL, "Hill", LOB); *code; code++) {
        REQUIRE(!strstr(console_text(stack), "damaged"), "before `%s`", code);
        type(stack, code, 1);
        console_wait(stack, 0.5);
    }
    ASSERT_CONTAINS(console_text(stack), "at rest");
    console_close(stack);
}

TEST(a_bad_code_says_what_is_wrong_and_another_try_plays_and_a_kiosk_stores_nothing)
{
    ScreenStack *stack = open_menu(NULL);
    Buffer damaged = {0};
    buffer_put(&damaged, code_of(DOCUMENT_LEVEL, "Hill", LOB));
    damaged.data[20] = damaged.data[20] == 'a' ? 'b' : 'a';
    paste(stack, damaged.data);
    ASSERT_CONTAINS(console_text(stack), "The code is damaged");
    paste(stack, code_of(DOCUMENT_LEVEL, "Bare", "par 1\n"));
    ASSERT_CONTAINS(console_text(stack), "does not play");
    while (damaged.size < MAX_PASTE_BYTES)
        buffer_put(&damaged, "endless ");
    paste(stack, damaged.data);
    ASSERT_CONTAINS(console_text(stack), "too long");
    paste(stack, "SB1 is no code");
    paste(stack, code_of(DOCUMENT_LEVEL, "Hill", LOB));
    clear_lob_and_leave(stack);
    console_keys(stack, "e enter enter 1");
    ASSERT_CONTAINS(console_text(stack), "not saved");
    console_close(stack);
    ck_assert_str_eq(program_shell("find . -name '*.level' -o -name scores").out, "");
    buffer_free(&damaged);
}

TEST(a_level_that_a_full_library_cannot_keep_still_plays)
{
    program_shell("mkdir -p bob/library/received && cd bob/library/received && "
                  "touch $(seq -f %g.level 120)");
    ScreenStack *stack = open_menu("bob");
    paste(stack, code_of(DOCUMENT_LEVEL, "Hill", LOB));
    ASSERT_CONTAINS(stack->app.notice, "not kept");
    ASSERT_CONTAINS(console_text(stack), "at rest");
    console_close(stack);
}

/* Returns the rows of the code's page, which lie between blank rows under the advice. */
static const char *selected_rows(ScreenStack *stack)
{
    static Buffer rows;
    const char *start = strstr(strstr(console_text(stack), "A friend"), "\n\n") + 2;
    buffer_clear(&rows);
    buffer_add(&rows, start, (size_t)(strstr(start, "\n\n") - start));
    return rows.data;
}

TEST(a_long_save_reaches_a_friend_a_page_at_a_time_and_is_printed_whole_at_the_end)
{
    ScreenStack *ann = open_menu("ann");
    ScreenStack *bob = open_menu("bob");
    console_play(ann, &ASTEROIDS_GAME, (Setup){.seed = 77}, "you", NULL);
    console_keys(ann, "left");
    console_wait(ann, 3.1);
    console_keys(ann, "m");
    console_choose(ann, "Replays and saves");
    console_select(ann, "save");
    console_keys(ann, "c");
    stack_resize(ann, 40, 14);
    ASSERT_CONTAINS(console_text(ann), "Page 1 of");
    for (int page = 0; !strstr(console_text(bob), "PAUSED"); page++) {
        REQUIRE(page < 20, "%s", console_text(bob));
        paste(bob, selected_rows(ann));
        console_keys(ann, "right");
    }
    console_close(bob);
    bob = open_menu("bob");
    console_choose(bob, "Continue");
    ASSERT_CONTAINS(console_text(bob), "seed 77");
    console_close(bob);
    Buffer code = ann->app.clipboard;
    ann->app.clipboard = (Buffer){0};
    stack_close(ann);
    app_finish(&ann->app);
    ASSERT_CONTAINS(ann->app.exit_messages.data, code.data);
    buffer_free(&code);
    console_close(ann);
}

TEST(a_replay_is_shared_as_a_challenge_whose_best_the_friends_workshop_shows)
{
    ScreenStack *ann = open_with_level();
    console_keys(ann, "e end enter enter");
    clear_lob_and_leave(ann);
    console_keys(ann, "m m");
    console_choose(ann, "Replays and saves");
    console_select(ann, "replay");
    console_keys(ann, "c");
    ASSERT_CONTAINS(console_text(ann), "The code of this challenge");
    ScreenStack *bob = open_menu("bob");
    paste(bob, ann->app.clipboard.data);
    console_close(ann);
    ck_assert_str_eq(bob->app.notice, "A challenge: match 1 throw. It is now in your workshop.");
    clear_lob_and_leave(bob);
    console_keys(bob, "e end");
    ASSERT_CONTAINS(console_text(bob), "A challenge to match 1 throw in Bounce. Your best is 1.");
    ASSERT_CONTAINS(console_text(bob), "match 1 ★");
    console_close(bob);
}

TEST(a_challenge_from_a_replay_at_home_names_no_account)
{
    ScreenStack *stack = open_with_level();
    Document challenge;
    console_keys(stack, "e end enter enter");
    clear_lob_and_leave(stack);
    program_shell("sed -i 's/\\<you\\>/ann-smith/' ann/replays/*.replay");
    ASSERT_CONTAINS(program_shell("cat ann/replays/*.replay").out, "ann-smith");
    console_keys(stack, "m m");
    console_choose(stack, "Replays and saves");
    console_select(stack, "replay");
    console_keys(stack, "c");
    MUST(code_read(&challenge, buffer_text(&stack->app.clipboard), &error));
    ck_assert_ptr_null(strstr(challenge.text.data, "ann-smith"));
    document_free(&challenge);
    console_close(stack);
}

TEST(an_arcades_player_keeps_a_level_sees_no_path_and_may_publish_only_a_copy_of_their_own)
{
    sample_arcade();
    sample_player("ann");
    ScreenStack *stack = sample_visit("ann");
    console_keys(stack, "e");
    ASSERT_CONTAINS(console_text(stack), "Published levels");
    paste(stack, code_of(DOCUMENT_LEVEL, "Hill", LOB));
    ck_assert_str_eq(stack->app.notice, "Hill is now in your workshop.");
    console_keys(stack, "m enter");
    ck_assert_ptr_null(strstr(console_text(stack), "Publish"));
    console_choose(stack, "Edit a copy");
    console_keys(stack, "m enter");
    ASSERT_CONTAINS(console_text(stack), "Publish");
    console_close(stack);
}

TEST(the_terminal_is_sent_the_code_for_its_clipboard_and_gets_its_mouse_back_meanwhile)
{
    static Pty pty;
    const char *code = code_of(DOCUMENT_LEVEL, "Hill", LOB);
    Buffer bytes = {0};
    pty_start(&pty, (PtyOptions){.kitty = true});
    pty_wait_for(&pty, "Workshop");
    buffer_printf(&bytes, "\033[200~quit\r%s\r\033[201~", code);
    pty_type(&pty, bytes.data);
    pty_wait_for(&pty, "now in");
    pty_type(&pty, "me\033[Fc");
    test_write_file("code", code);
    buffer_clear(&bytes);
    buffer_printf(&bytes, "\033]52;c;%s\a", program_shell("base64 -w 0 code").out);
    pty_wait_for(&pty, bytes.data);
    ck_assert(!pty.modes[MODE_MOUSE]);
    pty_type(&pty, "m");
    pty_wait_for(&pty, "\033[?1002h");
    pty_quit(&pty);
    pty_close(&pty);
    buffer_free(&bytes);
}

TEST(a_notice_goes_when_a_key_leaves_its_screen_but_a_warning_stays)
{
    ScreenStack *stack = open_with_level();
    paste(stack, code_of(DOCUMENT_SAVE, "bounce", test_read_file(FIXTURES "v1-bounce.save")));
    console_keys(stack, "left");
    ASSERT_CONTAINS(console_text(stack), "This is a shared save");
    console_keys(stack, "m");
    ck_assert_str_eq(stack->app.notice, "");
    console_keys(stack, "e end enter");
    app_notify(&stack->app, "This is about the level's page.");
    console_choose(stack, "Delete");
    ASSERT_CONTAINS(console_text(stack), "Only its code can bring back");
    app_warn(&stack->app, &(Error){.message = "lost the scores"});
    console_keys(stack, "m m");
    ASSERT_CONTAINS(console_text(stack), "lost the scores");
    console_close(stack);
}

TEST(a_pause_offers_the_saves_code_in_every_venue_and_friends_takes_it)
{
    sample_arcade();
    sample_player("ann");
    for (Venue venue = VENUE_HOME; venue <= VENUE_ARCADE; venue++) {
        ScreenStack *ann = venue == VENUE_ARCADE ? sample_visit("ann")
                                                 : open_menu(venue == VENUE_HOME ? "ann" : NULL);
        ScreenStack *bob = open_menu(NULL);
        console_play(ann, &ASTEROIDS_GAME, (Setup){.seed = 77}, "you", NULL);
        console_keys(ann, "e p");
        ASSERT_CONTAINS(console_text(ann), "e: share save");
        stack_resize(ann, 40, 14);
        app_dismiss_notice(&ann->app);
        ASSERT_CONTAINS(console_text(ann), "e share save");
        console_keys(ann, "e");
        ASSERT_CONTAINS(console_text(ann), "code of this save");
        console_choose(bob, "Friends");
        if (venue == VENUE_HOME) /* a marked paste needs no row */
            console_choose(bob, "Paste a code");
        paste(bob, ann->app.clipboard.data);
        ASSERT_CONTAINS(console_text(bob), "seed 77");
        console_close(bob);
        console_close(ann);
    }
}

TEST(a_key_that_also_steers_shares_no_save_just_after_the_pause)
{
    ScreenStack *stack = open_menu(NULL);
    console_play(stack, registry_find("duel"), (Setup){.seed = 1}, "you", "you");
    console_wait(stack, 1);
    console_keys(stack, "p e");
    ASSERT_CONTAINS(console_text(stack), "PAUSED");
    console_wait(stack, 1);
    console_keys(stack, "e");
    ASSERT_CONTAINS(console_text(stack), "code of this save");
    console_close(stack);
}

TEST(a_level_of_ones_own_is_solved_only_while_its_solution_works_and_its_code_says_so)
{
    ScreenStack *stack = open_with_level();
    console_keys(stack, "e end");
    ASSERT_CONTAINS(console_text(stack), "unsolved");
    console_keys(stack, "c");
    ASSERT_CONTAINS(console_text(stack), "no working solution");
    test_write_file("ann/" OWN "Hill.level", assets_at("levels", 0)->text);
    console_keys(stack, "m");
    ASSERT_CONTAINS(console_text(stack), " solved, par ");
    ck_assert_ptr_null(strstr(console_text(stack), "☆"));
    console_keys(stack, "c");
    ck_assert_ptr_null(strstr(console_text(stack), "solution"));
    program_shell("echo 'fuel 0.05 0.95' >>ann/" OWN "Hill.level");
    console_keys(stack, "m");
    ASSERT_CONTAINS(console_text(stack), "unsolved");
    console_close(stack);
}

TEST(a_received_level_has_another_name_and_heading_than_ones_own)
{
    ScreenStack *stack = open_with_level();
    paste(stack, code_of(DOCUMENT_LEVEL, "Hill", "fuel 0.5 0.5\n"));
    console_keys(stack, "m");
    console_choose(stack, "level");
    console_keys(stack, "end");
    ASSERT_CONTAINS(console_text(stack), "Your own");
    ASSERT_CONTAINS(console_text(stack), "From others");
    ASSERT_CONTAINS(console_text(stack), "▸    Hill-2");
    console_close(stack);
}
