#include "cli/publish.h"
#include "cli/playlist.h"
#include "games/registry.h"
#include "store/sample.h"
#include "support/program.h"
#include "support/test.h"
#include "text/utf8.h"

#define CATCH FIXTURES "v1-duel-nearest.replay"

/* Prints the names in a CSV file, and fails unless the other cells are numbers or empty. */
static const char READ_CSV[] =
    "import csv, sys\n"
    "text = open(sys.argv[1], encoding='utf-8-sig', newline='').read()\n"
    "assert text.count('\\n') == text.count('\\r\\n')\n"
    "head, *rows = csv.reader(text.splitlines(), strict=True)\n"
    "assert all(len(row) == len(head) and [float(it or 0) for it in row[2:]] for row in rows)\n"
    "sys.stdout.buffer.write('|'.join(row[1] for row in rows).encode())\n";

/* Prints a page's text, and fails unless it is well nested, has no script, and refers only to files
 * beside it. */
static const char READ_PAGE[] =
    "import html.parser, os, sys\n"
    "class Page(html.parser.HTMLParser):\n"
    "    open = []\n"
    "    def handle_starttag(self, tag, pairs):\n"
    "        assert tag != 'script'\n"
    "        self.open += [tag] * (tag not in ('meta', 'link', 'img', 'br'))\n"
    "        for key, value in pairs:\n"
    "            assert not key.startswith('on')\n"
    "            if key in ('href', 'src') and value[0] != '#':\n"
    "                assert value in os.listdir(os.path.dirname(sys.argv[1])), value\n"
    "    def handle_endtag(self, tag):\n"
    "        assert self.open.pop() == tag, tag\n"
    "    def handle_data(self, text):\n"
    "        assert 'url(' not in text and '@import' not in text\n"
    "        if 'style' not in self.open:\n"
    "            sys.stdout.buffer.write(text.encode())\n"
    "Page().feed(open(sys.argv[1], encoding='utf-8').read())\n"
    "assert not Page.open\n";

static Pilot pilots[TOURNAMENT_MAX_PILOTS];
static const Terms terms = {.choices = {"timed"}};
static Tournament tournament;
static Standings standings;
static Error error;

static const char *read_with(const char *script, const char *path)
{
    char command[FILE_PATH_SIZE];
    test_require_program("python3");
    test_write_file("read.py", script);
    utf8_format(command, sizeof command, "python3 -S read.py %s", path);
    const Run run = program_shell(command);
    REQUIRE(run.status == 0, "%s: %.1500s", path, run.err);
    return run.out;
}

/* Imagines a contest of two seeds, in which each pilot beats those after it. The last forfeits its
 * games of the second seed. */
static void hold_contest(const char *game_name, int count)
{
    const Game *game = registry_find(game_name);
    Schedule schedule = {count, false, 7, 2, game, schedule_usual_seats(game, count)};
    for (int i = 0; i < count; i++) {
        schedule.numbers[i] = i + 1;
        pilots[i].text = pilots[i].text ? pilots[i].text : "exec:python3 /home/secret/a.py";
    }
    MUST(tournament_start(&tournament, schedule, pilots, NULL, &error));
    for (long index = 0; index < schedule_games(&schedule); index++) {
        const Pairing pairing = schedule_pairing(&schedule, index);
        ContestResult result = {game, .report.seed = pairing.seed, .seat_count = schedule.seats};
        for (int seat = 0; seat < schedule.seats; seat++) {
            result.report.seats[seat].score = count - pairing.pilots[seat];
            if (pairing.pilots[seat] < pairing.pilots[result.winner])
                result.winner = seat;
            if (pairing.pilots[seat] == count - 1 && pairing.seed == 8)
                result.conduct[seat] = (Conduct){FORFEIT_EXIT, 321, {"its log ends: /home/secret"}};
        }
        tournament_add(&tournament, pairing, &result);
    }
    standings = standings_of(&tournament);
}

static const BestGames *final_of(const char *replay)
{
    static BestGames best = {{{BEST_FINAL, "The final", "They led.", {{0, 1}}}}, 1};
    utf8_format(best.games[0].replay, FILE_PATH_SIZE, "%s", replay);
    return &best;
}

static const char *csv(void)
{
    Buffer text = {0};
    publish_csv(&standings, &text);
    test_write_file("a.csv", buffer_text(&text));
    buffer_free(&text);
    return test_read_file("a.csv");
}

TEST(names_stay_text_in_a_spreadsheet)
{
    static const char *const names[] = {"a,\"b\"", "=1+1", "+a",  "-a",  " @a", "\t=a",
                                        "a\r\nb",  "Zoë",  "007", "3-4", "12"};
    for (int i = 0; i < COUNT_OF(names); i++)
        pilots[i].text = names[i];
    hold_contest("duel", COUNT_OF(names));
    ASSERT_CONTAINS(csv(), "\xef\xbb\xbfrank,name,");
    ASSERT_CONTAINS(csv(), ",-");
    ck_assert_str_eq(read_with(READ_CSV, "a.csv"),
                     "a,\"b\"|'=1+1|'+a|'-a|' @a|?=a|a??b|Zoë|'007|'3-4|12");
}

TEST(every_game_has_a_row_for_each_entrant_and_a_sound_page)
{
    pilots[0].text = "ace";
    pilots[1].text = "folder:/srv/ann";
    for (const Game *const *game = GAMES; *game; game++) {
        if (!(*game)->contest)
            continue;
        hold_contest((*game)->name, 3);
        ck_assert_int_eq(strncmp(csv(), "rank,name,", strlen("rank,name,")), 0);
        ASSERT_CONTAINS(csv(), "\r\n2,\"ann\",");
        MUST(publish_report("out", &terms, &standings, &(BestGames){0}, &error));
        ck_assert_str_eq(read_with(READ_CSV, "out/standings.csv"), "ace|ann|a.py");
        const char *text = read_with(READ_PAGE, "out/index.html");
        ASSERT_CONTAINS(text, (*game)->title);
        /* Melee's rules would only set the strength of `pilot`, which did not enter. */
        ck_assert_int_eq(strstr(text, "rulestimed") == NULL, *game == registry_find("melee"));
        ASSERT_CONTAINS(text,
                        "3 a.pyexit It ended in the middle of a game, first at seed 8, tick 321.");
        ASSERT_CONTAINS(test_read_file("out/index.html"),
                        "<td class=\"l5\">0</td><td class=\"self\"></td><td class=\"w5\">100</td>");
        tournament_free(&tournament);
    }
}

TEST(no_file_of_a_report_holds_a_path_or_a_log)
{
    const Run run = program_shell("sed -e 's|^player .*|player /home/secret # secret|' -e 's|^log "
                                  "\\(.\\) .*|log \\1 secret|' "
                                  "-e '/^tick/i draw 1 label 0.5 0.5 secret' " FIXTURES
                                  "v5-duel-notes.replay >secret.replay");
    ck_assert_int_eq(run.status, 0);
    ASSERT_CONTAINS(test_read_file("secret.replay"), " secret\n");
    hold_contest("duel", 2);
    MUST(publish_report("out", &terms, &standings, final_of("secret.replay"), &error));
    ck_assert_str_eq(program_shell("grep -rl 'secret\\|^draw' out").out, "");
    ASSERT_CONTAINS(test_read_file("out/final.svg"), "a.py v a.py (2)");
    ASSERT_CONTAINS(program_run("replay --check out/final.replay").out, "ok");
}

TEST(names_stay_text_on_the_page_and_in_the_films)
{
    pilots[0] = (Pilot){.text = "ace", .name = "\"><script>&amp;"};
    pilots[1].text = "folder:a\xe2\x80\xae<i>\xe2\x80\xac\xff";
    hold_contest("duel", 2);
    MUST(publish_report("out", &terms, &standings, final_of(CATCH), &error));
    const char *text = read_with(READ_PAGE, "out/index.html");
    ASSERT_CONTAINS(text, "1 \"><script>&amp;");
    ASSERT_CONTAINS(text, "2 a?<i>??");
    ck_assert_str_eq(program_shell("grep -l '<script\\|<i>\\|\xe2\x80' out/*.html out/*.svg").out,
                     "");
}

TEST(a_new_report_replaces_the_old_one_and_nothing_else)
{
    hold_contest("duel", 2);
    MUST(publish_report("out", &terms, &standings, final_of(CATCH), &error));
    test_write_file("out/notes.txt", "mine");
    MUST(publish_report("out", &terms, &standings, final_of(CATCH), &error));
    MUST(publish_report("out", &terms, &standings, &(BestGames){0}, &error));
    ck_assert_str_eq(program_shell("ls -A out").out,
                     "contest.show\nindex.html\nnotes.txt\nstandings.csv\n");
    test_write_file("out/final.replay", "mine");
    ck_assert(!publish_report("out", &terms, &standings, &(BestGames){0}, &error));
    ASSERT_CONTAINS(error.message, "out/final.replay: not part of a report");
    ck_assert_str_eq(test_read_file("out/final.replay"), "mine");
}

TEST(a_report_is_not_written_through_a_link_to_another_file)
{
    hold_contest("duel", 2);
    program_shell("mkdir real && ln -s real out && echo mine >marks.csv");
    MUST(publish_report("out", &terms, &standings, &(BestGames){0}, &error));
    MUST(publish_report("out/", &terms, &standings, &(BestGames){0}, &error));
    program_shell("ln -sf ../marks.csv out/standings.csv");
    ck_assert(!publish_report("out", &terms, &standings, &(BestGames){0}, &error));
    ck_assert_str_eq(test_read_file("marks.csv"), "mine\n");
}

TEST(a_folder_with_another_page_is_refused)
{
    test_write_file("index.html", "<p>mine");
    ck_assert(!publish_check_folder(".", &error));
    ASSERT_CONTAINS(error.message, "index.html: not part of a report");
    ck_assert(!publish_check_folder("index.html", &error));
    ck_assert(!publish_check_folder("", &error));
    ck_assert_str_eq(test_read_file("index.html"), "<p>mine");
}

TEST(a_contest_that_is_cut_short_says_so)
{
    hold_contest("duel", 2);
    tournament.schedule.seeds++;
    MUST(publish_report("out", &terms, &standings, &(BestGames){0}, &error));
    ASSERT_CONTAINS(test_read_file("out/index.html"), "incomplete: 4 of its 6 games");
}

TEST(a_large_cross_table_groups_its_columns)
{
    hold_contest("asteroids", 45);
    MUST(publish_report("out", &terms, &standings, &(BestGames){0}, &error));
    const char *page = test_read_file("out/index.html");
    ASSERT_CONTAINS(page, "<span>43 to 45</span>");
    ASSERT_CONTAINS(page,
                    "<td class=\"l5\">0</td><td class=\"l0\">50</td><td class=\"w5\">100</td>");
}

TEST(a_long_solo_game_is_cut_to_the_minute_in_which_it_scored_most)
{
    Playlist playlist = {0};
    MUST(playlist_add(&playlist, FIXTURES "v1-bounce-levels.replay", &error));
    MUST(playlist_add(&playlist, FIXTURES "v1-duel-series.replay", &error));
    const ReplayOverview *solo = &playlist.games[0].overview;
    const ReplayOverview *series = &playlist.games[1].overview;
    ck_assert_int_eq(solo->end - solo->start, 6000);
    ck_assert_int_le(solo->end, solo->ticks);
    ck_assert_int_eq(series->end - series->start, series->ticks);
    ck_assert_int_eq(series->rounds, 3);
    playlist_free(&playlist);
}

TEST(a_playlist_reads_back_as_written_and_a_damaged_one_names_the_place)
{
    Playlist playlist = {0};
    Buffer text = {0};
    Rng rng = {1};
    hold_contest("duel", 2);
    MUST(publish_report("out", &terms, &standings, final_of(CATCH), &error));
    MUST(playlist_add_report(&playlist, "out", &error));
    playlist_write(&playlist, &text);
    ck_assert_str_eq(text.data, test_read_file("out/contest.show"));
    for (int trial = 0; trial < 500; trial++) {
        char *byte = &text.data[rng_below(&rng, (int)text.size)];
        const char kept = *byte;
        *byte = " \n9%-x"[rng_below(&rng, 6)];
        REQUIRE(playlist_check(file_source("a", &text), &error) ||
                    strncmp(error.message, "a:", 2) == 0,
                "%s", error.message);
        *byte = kept;
    }
    buffer_free(&text);
    playlist_free(&playlist);
}
