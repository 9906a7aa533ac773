#include "cli/export.h"
#include "games/registry.h"
#include "games/voyage.h"
#include "store/sample.h"
#include "support/program.h"
#include "support/test.h"
#include "support/tmux.h"
#include "text/utf8.h"
#include "ui/export/film.h"

#include <stdlib.h>

#define DUEL FIXTURES "v2-duel.replay"
#define MISSION FIXTURES "v9-mission.replay"

/* Prints an SVG's text, and fails if it is malformed or could run or fetch anything. */
static const char READ_SVG[] =
    "import sys, xml.etree.ElementTree as tree\n"
    "root = tree.parse(sys.argv[1]).getroot()\n"
    "ids = {'#' + it.get('id', '') for it in root.iter()}\n"
    "for it in root.iter():\n"
    "    assert it.tag.split('}')[1] not in ('script', 'image', 'a', 'foreignObject'), it.tag\n"
    "    for key, value in it.items():\n"
    "        assert not key.startswith('on') and (key != 'href' or value in ids), key\n"
    "        assert not value.startswith('url') or value[4:-1] in ids, value\n"
    "    times = [float(time) for time in it.get('keyTimes', '0;1').split(';')]\n"
    "    assert times == sorted(times) and times[0] == 0 and times[-1] == 1, times\n"
    "    assert len(times) in (2, it.get('values', '').count(';') + 1)\n"
    "sys.stdout.buffer.write(''.join(root.itertext()).encode())\n";

/* Prints a cast's title and its output, without the only escape sequences that it may have. */
static const char READ_CAST[] =
    "import sys, json, re\n"
    "header, *events = map(json.loads, open(sys.argv[1], encoding='utf-8'))\n"
    "assert header['version'] == 2 and [it[0] for it in events] == sorted(it[0] for it in events)\n"
    "text = re.sub(r'\\x1b\\[([0-9;]*[mHABCD]|2J|\\?25[hl])|\\x08', '', ''.join(it[2] for it in "
    "events))\n"
    "assert (header['title'] + text).isprintable()\n"
    "sys.stdout.buffer.write((header['title'] + text).encode())\n";

static const char *read_with(const char *script, const char *path)
{
    Buffer command = {0};
    test_require_program("python3");
    buffer_put(&command, "python3 -S -c ");
    buffer_shell(&command, script);
    buffer_printf(&command, " %s", path);
    const Run run = program_shell(command.data);
    REQUIRE(run.status == 0, "%s: %.1500s", path, run.err);
    buffer_free(&command);
    return run.out;
}

/* Returns the film, which is valid until the next call. */
static const char *exported(const char *path, ExportOptions options)
{
    static Buffer film;
    Buffer replay = {0};
    Error error;
    buffer_clear(&film);
    MUST(file_read(path, &replay, &error) &&
         export_write(file_source(path, &replay), options, &film, &error));
    buffer_free(&replay);
    return film.data;
}

static double seconds_of(const char *path, ExportOptions options)
{
    const char *cast = exported(path, options);
    const char *line = cast + strlen(cast) - 1;
    while (line[-1] != '\n')
        line--;
    return strtod(line + 1, NULL);
}

static void succeed(const char *command)
{
    const Run run = program_shell(command);
    REQUIRE(run.status == 0, "%s: %s%s", command, run.out, run.err);
}

TEST(every_game_gives_a_sound_svg_that_moves)
{
    static const char *const replays[][2] = {
        {FIXTURES "v3-duel.replay", "lurker"},     {FIXTURES "v3-bounce.replay", "throws"},
        {FIXTURES "v8-melee.replay", "standings"}, {FIXTURES "v7-voyage-crew.replay", "SECTOR"},
        {FIXTURES "v7-voyage.replay", "CHOOSE"},   {FIXTURES "v9-daily.replay", "2027-01-06"},
    };
    for (int i = 0; i < COUNT_OF(replays); i++) {
        const char *svg = exported(replays[i][0], (ExportOptions){EXPORT_SVG, .end = 8});
        ASSERT_CONTAINS(svg, "<animateMotion");
        test_write_file("a.svg", svg);
        ASSERT_CONTAINS(read_with(READ_SVG, "a.svg"), replays[i][1]);
    }
}

TEST(a_missions_title_goals_and_stars_are_in_both_and_its_steps_in_neither)
{
    for (ExportFormat format = EXPORT_CAST; format <= EXPORT_SVG; format++) {
        const char *film = exported(MISSION, (ExportOptions){format});
        ASSERT_CONTAINS(film, "Lift-off");
        ASSERT_CONTAINS(film, "BONUS");
        ASSERT_CONTAINS(film, "DONE");
        ASSERT_CONTAINS(film, "★");
        ck_assert_ptr_null(strstr(film, "step"));
    }
}

TEST(a_pilots_drawings_show_only_in_the_rich_look)
{
    const char *path = FIXTURES "v5-duel-notes.replay";
    ck_assert_ptr_null(strstr(exported(path, (ExportOptions){EXPORT_SVG}), ">target<"));
    ASSERT_CONTAINS(exported(path, (ExportOptions){EXPORT_SVG, .look = LOOK_RICH}), ">target<");
}

TEST(names_and_titles_stay_text)
{
    succeed("sed -e 's|^title .*|title </text><script>]]>\\&\"|' "
            "-e 's|^player you|player %1B]0;<a>%07%C2%9B%E2%80%AE%EF%BF%BF%FF%D7%90|' '" MISSION
            "' >a.replay && "
            "\"$SPACEBALLS\" replay a.replay --export a.svg && "
            "\"$SPACEBALLS\" replay a.replay --export a.cast");
    const char *text = read_with(READ_SVG, "a.svg");
    ASSERT_CONTAINS(text, "</text><script>]]>&\"");
    ASSERT_CONTAINS(text, "?]0;<a>?????א");
    ASSERT_CONTAINS(read_with(READ_CAST, "a.cast"), "</text><script>]]>&\"");
    ASSERT_CONTAINS(exported(DUEL, (ExportOptions){EXPORT_SVG, .name = "<\033>"}), "&#60;?&#62;");
}

TEST(the_bytes_depend_on_the_options_and_not_on_the_terminal_or_the_locale)
{
    succeed("sed '0,/^player .*/s//player %E5%A4%AA%E9%83%8E/' '" DUEL "' >a.replay && "
            "for kind in cast svg; do "
            "  env -i \"$SPACEBALLS\" replay a.replay --export a.$kind && grep -q 太 a.$kind && "
            "  TERM=vt100 NO_COLOR=1 LC_ALL=C.UTF-8 \"$SPACEBALLS\" replay a.replay --export "
            "b.$kind && "
            "  cmp a.$kind b.$kind && "
            "  for option in '--theme light' '--look lean' '--size 100x30' '--start 0:01' '--end "
            "1s'; do "
            "    \"$SPACEBALLS\" replay a.replay --export b.$kind $option && ! cmp a.$kind b.$kind "
            "|| exit; "
            "  done || exit; "
            "done");
}

TEST(a_persons_duel_takes_no_more_bytes_than_a_pilots)
{
    for (ExportFormat format = EXPORT_CAST; format <= EXPORT_SVG; format++) {
        const char *path = FIXTURES "v1-duel-planned.replay";
        const size_t pilots = strlen(exported(path, (ExportOptions){format, .end = 5}));
        ck_assert_uint_eq(strlen(exported(path, (ExportOptions){format, .end = 5, .name = "you"})),
                          pilots);
    }
}

TEST(a_cast_has_the_characters_colours_and_frames_asked_for)
{
    for (const char *c = exported(DUEL, (ExportOptions){.ascii = true}); *c; c++)
        REQUIRE((unsigned char)*c < 0x80, "not ASCII: %.20s", c);
    ASSERT_CONTAINS(exported(DUEL, (ExportOptions){.colors = COLORS_RGB}), "38;2;");
    ck_assert_ptr_null(strstr(exported(DUEL, (ExportOptions){.colors = COLORS_16}), "38;"));
    const char *slow = exported(MISSION, (ExportOptions){.fps = 1});
    ck_assert(strstr(slow, "\n[3,") && !strstr(slow, "\n[3."));
}

TEST(a_failure_names_its_cause_and_leaves_the_files_alone)
{
    static const char *const mistakes[][2] = {
        {"cut.replay --export old.svg", "cut short after tick"},
        {"a.replay --export old.svg --start 99", "nothing to export from 99 s"},
        {"a.replay --export old.svg --end 0", "expected --end after --start"},
        {"a.replay --export old.svg --start 1 --end 1.001", "nothing to export"},
        {"a.replay --export old.svg --start -1", "--start is `-1`"},
        {"a.replay --export old.svg --end 1m", "--end is `1m`"},
        {"a.replay --export old.svg --size 39x14", "from 40x14 to 240x80"},
        {"a.replay --export old.svg --size 80", "--size is `80`"},
        {"a.replay --export old.svg --json", "--json does not go"},
        {"a.replay --export old.gif", "ends in .cast or .svg"},
        {"a.replay --export link.svg", "the replay itself"},
        {"a.replay --export none/a.svg", "none/a.svg"},
        {"a.replay --start 1", "expected --export"},
    };
    succeed("cp '" DUEL "' a.replay && head -n 150 a.replay >cut.replay && echo old >old.svg && "
            "ln -s a.replay link.svg");
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        char arguments[ERROR_SIZE];
        utf8_format(arguments, sizeof arguments, "replay %s", mistakes[i][0]);
        const Run run = program_run(arguments);
        ck_assert_int_ne(run.status, 0);
        ASSERT_CONTAINS(run.err, mistakes[i][1]);
    }
    ck_assert_str_eq(test_read_file("old.svg"), "old\n");
    succeed("cmp a.replay '" DUEL "'");
}

TEST(a_replay_of_a_home_made_map_needs_no_file)
{
    static const char *const maps[][3] = {
        {"bounce", FIXTURES "v2.level", "mine.level"},
        {"duel", FIXTURES "v2.arena", "mine.arena"},
    };
    for (int i = 0; i < COUNT_OF(maps); i++) {
        const char *text = test_read_file(maps[i][1]);
        const Source map = {maps[i][2], text, strlen(text)};
        Session session =
            sample_session(registry_find(maps[i][0]), (Setup){.map = &map}, "you", "you");
        sample_record("a.replay", &session, 600);
        session_close(&session);
        ASSERT_CONTAINS(exported("a.replay", (ExportOptions){EXPORT_SVG}), "<animateMotion");
    }
}

/* Records a game in which nobody touches a key. */
static void record_idle(const Game *game, Setup setup, const char *other, int ticks)
{
    Session session = sample_session(game, setup, "you", other);
    Recorder recorder;
    Error error;
    MUST(recorder_start(&recorder, "a.replay", &session, &error));
    for (int tick = 0; tick < ticks; tick++)
        MUST(session_tick(&session, &error) == TICK_DONE &&
             recorder_step(&recorder, &session, &error));
    MUST(recorder_finish(&recorder, &session, &error));
    session_close(&session);
}

TEST(an_svg_of_a_duel_with_much_fuel_has_no_sparks_for_each)
{
    Buffer arena = {0};
    for (int count = 1; count <= 21; count++) {
        buffer_printf(&arena, "fuel %g 0.015\n", count == 1 ? 0.015 : 0.04 * count);
        if (count < 20)
            continue;
        const Source map = {"row", arena.data, arena.size};
        record_idle(registry_find("duel"), (Setup){.map = &map}, "idle", 50);
        const char *svg = exported("a.replay", (ExportOptions){EXPORT_SVG});
        ck_assert_int_eq(strstr(svg, "<animate attributeName=\"opacity\"") != NULL, count == 20);
    }
    buffer_free(&arena);
}

TEST(results_and_cards_are_held_and_stillness_is_cut_short)
{
    const Game *voyager = registry_game_with(CAPABILITY_VOYAGE);
    const double opening = 0.5;
    const double last_result = 4;
    ck_assert_double_eq_tol(seconds_of(DUEL, (ExportOptions){.start = 0.5, .end = 1.5}),
                            opening + 1 + 0.5, 0.01);
    ck_assert_double_eq_tol(seconds_of(FIXTURES "v1-duel-series.replay",
                                       (ExportOptions){.start = 28, .end = 31, .fps = 1}),
                            opening + 3 + 2.5 + 0.5, 0.01);
    record_idle(registry_find("duel"), (Setup){.seed = 1}, "idle", 2000);
    ck_assert_double_eq_tol(seconds_of("a.replay", (ExportOptions){0}), opening + 1.5 + last_result,
                            0.02);
    record_idle(voyager, (Setup){.rule_set = voyager->voyage->rule_set}, NULL, 2000);
    ck_assert_double_eq_tol(seconds_of("a.replay", (ExportOptions){0}), 2.5 + last_result, 0.02);
}

TEST(a_replay_beyond_the_limit_is_refused_and_a_part_of_it_is_not)
{
    record_idle(registry_find("bounce"), (Setup){0}, NULL, FILM_MAX_TICKS + 1);
    ASSERT_CONTAINS(program_run("replay a.replay --export a.cast").err, "at most 3600 s");
    ck_assert(!file_exists("a.cast"));
    ASSERT_CONTAINS(exported("a.replay", (ExportOptions){.start = 3599}), "\"version\":2");
}

/* Returns the last picture of a film, as the canvas has it. */
static const char *last_picture(const char *path)
{
    static Film film;
    static Buffer text;
    Canvas canvas = {&film.app.look};
    Error error;
    const char *replay = test_read_file(path);
    app_init(&film.app);
    film.app.settings.values[SETTING_LOOK] = LOOK_LEAN;
    app_update_look(&film.app);
    MUST(film_open(&film, (Source){path, replay, strlen(replay)}, 0, 0, &error));
    for (long tick = 0; film_show(&film, tick); tick += 10) {
    }
    canvas_reset(&canvas, film.app.width, film.app.height);
    game_layout_draw(&canvas, &film.app.scene, &(LayoutHints){0});
    canvas_write(&canvas, &text);
    canvas_free(&canvas);
    film_close(&film);
    return text.data;
}

TEST(asciinema_plays_a_cast_to_the_picture_that_was_drawn)
{
    test_require_program("asciinema");
    test_write_file("a.cast", exported(MISSION, (ExportOptions){.look = LOOK_LEAN}));
    tmux_start(80, 24, "asciinema play --speed 100 a.cast && touch played && exec sleep 600");
    program_await("test -e played");
    const char *picture = last_picture(MISSION);
    ASSERT_CONTAINS(picture, "DONE");
    tmux_wait_for(picture);
    tmux_stop();
}
