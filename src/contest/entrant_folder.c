#include "contest/entrant_folder.h"

#include "games/assets.h"
#include "os/file.h"
#include "text/choice.h"

#include <string.h>

static const char RUN[] = "run";
static const char TEAM[] = "beschleunigung.m";
static const Tool OCTAVE = {"octave-cli", "octave"};

/* The commands run in the copy, with the main file's name in $main. */
typedef struct {
    const char *extension;
    Tool tool;
    const char *start;
    const char *compile;   /* all its files into ENTRANT_PROGRAM; NULL for a script */
    const char *main_sign; /* text that only the main file has; NULL if there is none */
} Language;

static const Language LANGUAGES[] = {
    {".py", {"python3", "python3"}, "python3 \"./$main\""},
    {".c", {"cc", "gcc", true}, ENTRANT_PROGRAM, "cc -O2 -o " ENTRANT_PROGRAM " ./*.c -lm"},
    {".cpp", {"c++", "g++", true}, ENTRANT_PROGRAM, "c++ -O2 -o " ENTRANT_PROGRAM " ./*.cpp"},
    {".java",
     {"javac", "default-jdk"},
     "java -jar " ENTRANT_PROGRAM,
     "javac -d ../classes ./*.java && jar cfe " ENTRANT_PROGRAM
     " \"$(find ../classes -name \"${main%.java}.class\" | cut -d / -f 3- | cut -d . -f 1)\""
     " -C ../classes .",
     "void main"},
    {".js", {"node", "nodejs"}, "node \"./$main\""},
    {".sh", {"sh", "dash"}, "sh \"./$main\""},
};

/* Of several source files, one with such a name is the program. The first of these wins. */
static const char *const MAIN_NAMES[] = {"run", "pilot", "main"};

static bool is_top_file(const Archived *entry)
{
    return entry->kind != ARCHIVED_FOLDER && !strchr(entry->path, '/');
}

static bool find_file(const Archive *files, const char *path, Archived *entry)
{
    for (size_t at = 0; archive_next(files, &at, entry);)
        if (is_top_file(entry) && strcmp(entry->path, path) == 0)
            return true;
    return false;
}

/* A hidden file, such as the ._pilot.py that macOS leaves, is in no language. */
static const Language *language_of(const char *path)
{
    for (int i = 0; i < COUNT_OF(LANGUAGES) && file_name_of(path)[0] != '.'; i++)
        if (strcmp(file_extension_of(path), LANGUAGES[i].extension) == 0)
            return &LANGUAGES[i];
    return NULL;
}

bool entrant_folder_check_line_ending(const char *name, const char *text, Error *error)
{
    return strncmp(text, "#!", 2) != 0 || text[strcspn(text, "\r\n")] != '\r' ||
           error_set(error,
                     "`%.200s` has Windows line endings (CRLF), so its `#!` line names no program; "
                     "save it with LF",
                     name);
}

static bool check_interpreter(EntrantFolder folder, const char *script, Error *error)
{
    char path[FILE_PATH_SIZE];
    const char *start = script + 2 + strspn(script + 2, " \t");
    if (!file_path(path, error, "%.*s", (int)strcspn(start, " \t\n"), start) || path[0] != '/' ||
        (folder.confinement ? confinement_can_read(folder.confinement, path) : file_exists(path)))
        return true;
    return error_set(error,
                     "the `#!` line of `run` names a program that entrants do not have here; "
                     "expected a line such as `#!/usr/bin/env %.40s`",
                     file_name_of(path));
}

static bool check_run(EntrantFolder folder, const Archived *run, Error *error)
{
    static const char *const foreign[][2] = {
        {"\xef\xbb\xbf#!", "has a byte-order mark before its `#!`; save it as UTF-8 without one"},
        {"\xff\xfe", "is UTF-16 text; save it as UTF-8"},
        {"MZ", "is a program for Windows; hand in the source, or build it here"},
        {"\xcf\xfa\xed\xfe", "is a program for macOS; hand in the source, or build it here"},
    };
    if (run->kind == ARCHIVED_LINK)
        return (run->data[0] != '/' && strncmp(run->data, "..", 2) != 0) ||
               error_set(error, "`run` is a link that leads out of the folder; expected the file");
    for (int i = 0; i < COUNT_OF(foreign); i++)
        if (strncmp(run->data, foreign[i][0], strlen(foreign[i][0])) == 0)
            return error_set(error, "`run` %s", foreign[i][1]);
    return strncmp(run->data, "#!", 2) != 0 ||
           (entrant_folder_check_line_ending(RUN, run->data, error) &&
            check_interpreter(folder, run->data, error));
}

/* The adapter's files go beside the copy, where data/octave/adapter.m expects them. */
static void put_octave_command(const Pilot *pilot, Buffer *command)
{
    char path[FILE_PATH_SIZE] = "";
    Error ignored;
    file_absolute_path(pilot->argument, path, &ignored);
    buffer_put(command, "export SPACEBALLS_TEAM=\"$PWD\" SPACEBALLS_NAME=");
    buffer_shell(command, file_name_of(path));
    buffer_put(command, " && cd .. && ");
    for (int i = 0; assets_at("octave", i); i++) {
        buffer_put(command, "printf %s ");
        buffer_shell(command, assets_at("octave", i)->text);
        buffer_printf(command, " >spaceballs_%s.m && ", assets_at("octave", i)->name);
    }
    buffer_printf(command, "exec %s --norc --quiet --no-history --eval spaceballs_adapter 3>&1 >&2",
                  OCTAVE.program);
}

/* A forfeit quotes the log's last line, so a compiler's first error is repeated there. */
static void put_source_recipe(const Language *language, const char *file, Recipe *recipe)
{
    Buffer *start = &recipe->start;
    recipe->tool = &language->tool;
    buffer_put(start, "main=");
    buffer_shell(start, file);
    if (language->compile) {
        buffer_printf(&recipe->compile, "%s; exec 2>/dev/null; %s && exec cat " ENTRANT_PROGRAM,
                      buffer_text(start), language->compile);
        buffer_printf(start,
                      "; [ -e " ENTRANT_PROGRAM " ] || { %s; } 2>../errors || { cat ../errors >&2; "
                      "grep -E -m 1 'error|undefined|multiple' ../errors >&2; exit 1; }",
                      language->compile);
    }
    buffer_printf(start, "; exec %s", language->start);
}

/* Fails if the folder has a file that is almost one of the two that start an entrant. */
static bool check_near_names(const Archive *files, Error *error)
{
    Archived entry;
    for (size_t at = 0; archive_next(files, &at, &entry);) {
        const char *name = entry.path;
        if (!is_top_file(&entry))
            continue;
        if (choice_same(name, "beschleunigung.p"))
            return error_set(error, "Octave cannot run compiled .p files; expected the team's %s",
                             TEAM);
        if (choice_same_start(name, TEAM, strlen(TEAM)))
            return error_set(error, "found `%.60s`; expected exactly `%s`, in lower case", name,
                             TEAM);
        if (choice_same(name, RUN) || choice_same(name, "run.txt"))
            return error_set(error, "found `%s`; expected exactly `%s`, in lower case", name, RUN);
    }
    return true;
}

/* Returns the place of a source file's name in MAIN_NAMES, or their number if it is none of them.
 */
static int main_rank(const char *path)
{
    const char *name = file_name_of(path);
    const size_t stem = strlen(name) - strlen(file_extension_of(name));
    int rank = 0;
    while (rank < COUNT_OF(MAIN_NAMES) &&
           (stem != strlen(MAIN_NAMES[rank]) || !choice_same_start(name, MAIN_NAMES[rank], stem)))
        rank++;
    return rank;
}

/* Returns the source file to start, or NULL if there is none or it is not clear which. `*sources`
 * gets the number that might be it. */
static const char *find_source(const Archive *files, int *sources)
{
    const char *best = NULL;
    bool one_program = true;
    Archived entry;
    for (size_t at = 0; archive_next(files, &at, &entry);) {
        const Language *language = is_top_file(&entry) ? language_of(entry.path) : NULL;
        if (!language || (language->main_sign && !strstr(entry.data, language->main_sign)))
            continue;
        one_program =
            one_program &&
            (!best || (language->compile && !language->main_sign && language == language_of(best)));
        if (!best || main_rank(entry.path) < main_rank(best))
            best = entry.path;
        ++*sources;
    }
    return best && (one_program || main_rank(best) < COUNT_OF(MAIN_NAMES)) ? best : NULL;
}

/* Fails if a file in another language has as good a claim to be the program as `source`. */
static bool check_no_twin(const Archive *files, const char *source, Error *error)
{
    Archived entry;
    for (size_t at = 0; archive_next(files, &at, &entry);) {
        const Language *language = is_top_file(&entry) ? language_of(entry.path) : NULL;
        if (language && language != language_of(source) &&
            main_rank(source) < COUNT_OF(MAIN_NAMES) && main_rank(entry.path) == main_rank(source))
            return error_set(error,
                             "both `%s` and `%s` could be the program; expected only one of them, "
                             "or a `run` that starts it",
                             source, entry.path);
    }
    return true;
}

/* Fails if the folder is a whole class: several of the folders in it have a main file. */
static bool check_not_class(const Archive *files, Error *error)
{
    const char *first = NULL;
    Archived entry;
    for (size_t at = 0; archive_next(files, &at, &entry);) {
        const char *name = file_name_of(entry.path);
        const size_t folder = strcspn(entry.path, "/") + 1;
        if (name != entry.path + folder ||
            (strcmp(name, RUN) != 0 && strcmp(name, TEAM) != 0 &&
             (!language_of(name) || main_rank(name) == COUNT_OF(MAIN_NAMES))))
            continue;
        if (first && strncmp(first, entry.path, folder) != 0)
            return error_set(error, "this folder holds several entrants; give it to --entrants");
        first = entry.path;
    }
    return true;
}

static bool refuse_folder(EntrantFolder folder, Error *error)
{
    static const char *const packed[] = {".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", NULL};
    Archived entry;
    for (size_t at = 0; archive_next(folder.files, &at, &entry);) {
        const char *name = file_name_of(entry.path);
        if (entry.kind == ARCHIVED_FOLDER)
            continue;
        if (choice_find(packed, file_extension_of(name)) >= 0)
            return error_set(error, "found `%.200s`; expected its files, unpacked", entry.path);
        if (name != entry.path &&
            (choice_same(name, RUN) || choice_same(name, TEAM) || language_of(name)))
            return error_set(
                error,
                "`%.200s` lies deeper, in `%.*s`; expected the files at the top of the folder",
                name, (int)(name - entry.path), entry.path);
    }
    if (folder.pilot->source == PROGRAM_OCTAVE)
        return error_set(error, "no %s here; expected a team's folder", TEAM);
    return error_set(
        error, "nothing to run here; expected `%s`, `%s`, or a file such as `pilot.py`", RUN, TEAM);
}

bool entrant_folder_recipe(EntrantFolder folder, Recipe *recipe, Error *error)
{
    const bool any_language = folder.pilot->source != PROGRAM_OCTAVE;
    Archived entry;
    int sources = 0;
    if (any_language && find_file(folder.files, RUN, &entry)) {
        /* A zip file or a learning platform loses the permission to execute. */
        buffer_put(&recipe->start,
                   entry.kind == ARCHIVED_PROGRAM ? "exec ./run" : "chmod +x run; exec ./run");
        return check_run(folder, &entry, error);
    }
    if (find_file(folder.files, TEAM, &entry)) {
        if (!folder.game->contest->matlab_teams)
            return error_set(error, "a Matlab team cannot fly in %s; expected it without --game",
                             folder.game->title);
        put_octave_command(folder.pilot, &recipe->start);
        recipe->tool = &OCTAVE;
        recipe->suits_game = true;
        return true;
    }
    if (!check_near_names(folder.files, error))
        return false;
    const char *source = any_language ? find_source(folder.files, &sources) : NULL;
    if ((!source || main_rank(source) == COUNT_OF(MAIN_NAMES)) &&
        !check_not_class(folder.files, error))
        return false;
    if (!source && sources > 0)
        return error_set(error,
                         "any of %d files could be the program; expected one to be named "
                         "`pilot` or `main`, or a `run` that starts it",
                         sources);
    if (!source)
        return refuse_folder(folder, error);
    if (!check_no_twin(folder.files, source, error))
        return false;
    put_source_recipe(language_of(source), source, recipe);
    return true;
}
