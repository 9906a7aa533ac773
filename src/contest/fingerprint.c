#include "contest/fingerprint.h"

#include "os/child.h"
#include "os/folder.h"
#include "text/choice.h"
#include "text/hash.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILES = 1000, MAX_FILE_MEBIBYTES = 1024 };

static const char SEPARATORS[] = " \t\n;&|()<>='\"";

static const char *const SOURCE_EXTENSIONS[] = {
    ".c",   ".class", ".cpp", ".go", ".h",  ".java", ".jl", ".js", ".lua", ".m",
    ".mjs", ".pl",    ".py",  ".r",  ".rb", ".rs",   ".sh", ".so", ".ts",  NULL};

/* These commands find the sources for themselves, in the working folder or in its `src`. */
static const char *const BUILD_TOOLS[] = {"cargo", "go", "make", "npm", NULL};

/* A line with one of these words may name a file without its extension. */
static const char *const LOADING_WORDS[] = {"import", "require", "include", NULL};

typedef struct {
    Fingerprint print;
    Buffer files; /* a list of absolute paths, in the order in which they were found */
    int count;    /* of those */
    char folder[FILE_PATH_SIZE]; /* the working folder of the command, as far as it has been read */
} Survey;

/* Adds a file to the list, once. The system's own files differ between machines, and are left out.
 * Returns whether the path names a file of the pilot's. */
static bool add_file(Survey *survey, const char *path)
{
    char real[FILE_PATH_SIZE];
    Error ignored;
    if (!file_has_content(path) || !file_absolute_path(path, real, &ignored) ||
        file_is_within(real, "/usr/bin") || file_is_within(real, "/bin"))
        return false;
    for (const char *known = NULL; (known = buffer_next_text(&survey->files, known));)
        if (strcmp(known, real) == 0)
            return true;
    if (survey->count++ < MAX_FILES)
        buffer_add_text(&survey->files, real);
    return true;
}

static bool is_source(const char *name)
{
    return choice_find(SOURCE_EXTENSIONS, file_extension_of(name)) >= 0;
}

/* Adds the source files of a folder that is used as a package. */
static void add_package(Survey *survey, const char *folder)
{
    char path[FILE_PATH_SIZE];
    Buffer names = {0};
    Error ignored;
    folder_names(folder, &names, &ignored);
    for (const char *name = NULL; (name = buffer_next_text(&names, name));)
        if (is_source(name) && file_path(path, &ignored, "%s/%s", folder, name))
            add_file(survey, path);
    buffer_free(&names);
}

/* Makes the path that a word of the command stands for. */
static bool resolve(const Survey *survey, const char *word, char path[FILE_PATH_SIZE])
{
    const char *home = getenv("HOME");
    Error ignored;
    if (home && (strncmp(word, "~/", 2) == 0 || strncmp(word, "$HOME/", strlen("$HOME/")) == 0))
        return file_path(path, &ignored, "%s%s", home, strchr(word, '/'));
    return file_path(path, &ignored, "%s/%s", word[0] == '/' ? "" : survey->folder, word);
}

/* Copies the command's next word, and returns what follows it. Quoted text is one word only if it
 * names a file, since it may also be a command for another shell. */
static const char *next_word(const Survey *survey, const char *text, char word[FILE_PATH_SIZE])
{
    char path[FILE_PATH_SIZE];
    Error ignored;
    size_t length = 0;
    for (; *text && strchr(SEPARATORS, *text); text++) {
        const char *end = *text == '\'' || *text == '"' ? strchr(text + 1, *text) : NULL;
        if (end && end > text + 1 &&
            file_path(word, &ignored, "%.*s", (int)(end - text - 1), text + 1) &&
            resolve(survey, word, path) && file_exists(path))
            return end + 1;
        if (*text == '>')
            return file_path(word, &ignored, ">") ? text + strspn(text, ">") : text;
    }
    for (; *text && !strchr(SEPARATORS, *text) && length + 1 < FILE_PATH_SIZE; text++) {
        text += text[0] == '\\' && text[1];
        word[length++] = *text;
    }
    word[length] = '\0';
    return text;
}

/* Returns whether the word names a file of the pilot's. `before` is the word before it. */
static bool follow_word(Survey *survey, const char *before, const char *word)
{
    char path[FILE_PATH_SIZE];
    char other[FILE_PATH_SIZE];
    Error ignored;
    const bool module = strcmp(before, "-m") == 0;
    /* What the pilot writes is no part of it. */
    if (strcmp(before, ">") == 0 || strcmp(before, "tee") == 0 ||
        strcmp(file_extension_of(word), ".log") == 0 || !resolve(survey, word, path))
        return false;
    if (strcmp(before, "cd") == 0) {
        memcpy(survey->folder, path, sizeof path);
        return false;
    }
    if (module && !strchr(word, '/') &&
        !file_exists(path)) /* Python's `pilot.main` is pilot/main */
        for (char *dot = path + strlen(path) - strlen(word); (dot = strchr(dot, '.'));)
            *dot = '/';
    if (file_is_folder(path))
        add_package(survey, path);
    if (choice_find(BUILD_TOOLS, word) >= 0 && resolve(survey, "src", other)) {
        add_package(survey, survey->folder);
        add_package(survey, other);
    }
    return add_file(survey, path) ||
           (file_path(other, &ignored, "%s%s", path, module ? ".py" : ".class") &&
            add_file(survey, other));
}

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

static bool line_loads(const char *text, const char *place)
{
    const char *line = place;
    while (line > text && line[-1] != '\n')
        line--;
    for (const char *at = line; *at && *at != '\n'; at++)
        for (const char *const *word = LOADING_WORDS; *word; word++)
            if (strncmp(at, *word, strlen(*word)) == 0)
                return true;
    return false;
}

/* Whether the text has the first `length` bytes of the name as a word. With `loaded`, that must be
 * on a line such as `import helper`. */
static bool mentions(const char *text, const char *name, size_t length, bool loaded)
{
    for (const char *at = text; length > 0 && (at = strchr(at, name[0])); at++)
        if (strncmp(at, name, length) == 0 && (at == text || !is_word_byte(at[-1])) &&
            !is_word_byte(at[length]) && (!loaded || line_loads(text, at)))
            return true;
    return false;
}

/* Adds the neighbours of a file that its text mentions. Data files are not followed, since a pilot
 * may write them as it plays. Java's classes name each other in no text, so they all count. */
static void follow_file(Survey *survey, const char *file, const char *text)
{
    char folder[FILE_PATH_SIZE];
    char path[FILE_PATH_SIZE];
    Buffer names = {0};
    Error ignored;
    const bool java = strcmp(file_extension_of(file), ".class") == 0;
    file_folder_of(file, folder);
    folder_names(folder, &names, &ignored);
    for (const char *name = NULL; (name = buffer_next_text(&names, name));) {
        const char *extension = file_extension_of(name);
        const bool loaded = mentions(text, name, strlen(name) - strlen(extension), true);
        const bool named = mentions(text, name, strlen(name), false);
        if (!file_path(path, &ignored, "%s/%s", folder, name))
            continue;
        if (loaded && file_is_folder(path))
            add_package(survey, path);
        else if ((java && strcmp(extension, ".class") == 0) ||
                 (is_source(name) && (named || loaded)) || (named && child_can_run(path)))
            add_file(survey, path);
    }
    buffer_free(&names);
}

static void hash_files(Survey *survey)
{
    char path[FILE_PATH_SIZE];
    Error ignored;
    for (size_t at = 0; at < survey->files.size; at += strlen(path) + 1) {
        Buffer text = {0};
        file_path(path, &ignored, "%s", survey->files.data + at); /* the list may move */
        file_read_up_to(path, MAX_FILE_MEBIBYTES, &text, &ignored);
        survey->print.hash =
            hash_word(hash_bytes(survey->print.hash, text.data, text.size), child_can_run(path));
        if (file_changed_at(path) > survey->print.changed_at)
            survey->print.changed_at = file_changed_at(path);
        follow_file(survey, path, buffer_text(&text));
        buffer_free(&text);
    }
}

Fingerprint fingerprint_of_command(const char *command)
{
    Survey survey = {.print.hash = HASH_START, .folder = "."};
    char before[FILE_PATH_SIZE] = "";
    char word[FILE_PATH_SIZE];
    char path[FILE_PATH_SIZE];
    for (const char *rest = command; *rest; memcpy(before, word, sizeof word)) {
        rest = next_word(&survey, rest, word);
        if (word[0] && !follow_word(&survey, before, word) && strcmp(word, "cd") != 0 &&
            strcmp(before, "cd") != 0)
            survey.print.hash = hash_text(survey.print.hash, file_name_of(word));
    }
    /* A program on the PATH is the pilot only if it is given no file; else it is an interpreter. */
    next_word(&survey, command, word);
    if (survey.count == 0 && child_find(word, path))
        add_file(&survey, path);
    if (survey.count == 0)
        survey.print.hash = hash_text(HASH_START, command);
    hash_files(&survey);
    buffer_free(&survey.files);
    return survey.print;
}

uint64_t fingerprint_of_text(const char *text)
{
    uint64_t hash = HASH_START;
    while (*text) {
        const size_t length = strcspn(text, " :/");
        if (length > 0 && (text[length] != '/' || !text[length + 1]))
            hash = hash_bytes(hash, text, length);
        text += length + (text[length] != '\0');
    }
    return hash;
}
