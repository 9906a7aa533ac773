#include "os/confinement.h"

#include "os/call_filter.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/processes.h"
#include "os/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NOBODY = 65534 };

/* An entrant runs at a lower priority than its supervisor, which a fork bomb would otherwise
 * starve. It gets the lowest only once it has many processes, or contests would crawl on a busy
 * machine. */
enum { NICENESS = 7, MANY_PROCESSES = 16 };

void confinement_hide(Confinement *confinement, const char *name)
{
    char path[FILE_PATH_SIZE];
    Error ignored;
    if (name && (realpath(name, path) || file_from_root(name, path, &ignored)))
        buffer_add_text(&confinement->hidden, path);
}

static bool is_hidden(const Confinement *confinement, const char *path)
{
    for (const char *hidden = NULL; (hidden = buffer_next_text(&confinement->hidden, hidden));)
        if (strcmp(hidden, path) == 0)
            return true;
    return false;
}

static bool holds_hidden(const Confinement *confinement, const char *folder)
{
    for (const char *hidden = NULL; (hidden = buffer_next_text(&confinement->hidden, hidden));)
        if (strcmp(hidden, folder) != 0 && file_is_within(hidden, folder))
            return true;
    return false;
}

/* Lists a folder's entries, but no link, since a rule on a link would open what it points to. */
static void add_entries(const Confinement *confinement, const char *folder, Buffer *list)
{
    Buffer names = {0};
    Error ignored; /* what cannot be listed stays closed */
    folder_names(folder, &names, &ignored);
    for (const char *name = NULL; (name = buffer_next_text(&names, name));) {
        char path[FILE_PATH_SIZE];
        struct stat status;
        if (file_path(path, &ignored, "%s/%s", folder[1] ? folder : "", name) &&
            lstat(path, &status) == 0 && !S_ISLNK(status.st_mode) && !is_hidden(confinement, path))
            buffer_add_text(list, path);
    }
    buffer_free(&names);
}

/* Landlock has no rule that forbids. So a folder that holds a hidden one, as /opt may hold a
 * class's entrants, is allowed entry by entry. */
static bool allow(Confinement *confinement, const char *folder, Error *error)
{
    char path[FILE_PATH_SIZE];
    Buffer queue = {0};
    if (!file_absolute_path(folder, path, error))
        return false;
    buffer_add_text(&queue, path);
    for (size_t at = 0; at < queue.size; at += strlen(path) + 1) {
        file_path(path, error, "%s", queue.data + at); /* the queue may move */
        if (holds_hidden(confinement, path))
            add_entries(confinement, path, &queue);
        else
            buffer_add_text(&confinement->readable, path);
    }
    buffer_free(&queue);
    return !confinement->hidden.failed || error_system(error, "%s", folder);
}

bool confinement_allow(Confinement *confinement, const char *folder, Error *error)
{
    char path[FILE_PATH_SIZE];
    char temporary[FILE_PATH_SIZE];
    struct stat status;
    if (!file_absolute_path(folder, path, error))
        return false;
    if (realpath(file_temporary_folder(), temporary) && strcmp(path, temporary) == 0)
        return error_set(error, "%s holds every entrant's copy; expected another folder", folder);
    for (; geteuid() == 0 && path[0]; *strrchr(path, '/') = '\0')
        if (stat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid != NOBODY &&
            !(status.st_mode & S_IXOTH))
            return error_set(error, "root runs entrants as `nobody`, to whom %s is closed", path);
    return allow(confinement, folder, error);
}

void confinement_close(Confinement *confinement)
{
    buffer_free(&confinement->hidden);
    buffer_free(&confinement->readable);
}

bool confinement_can_read(const Confinement *confinement, const char *path)
{
    char real[FILE_PATH_SIZE];
    if (!realpath(path, real))
        return false;
    for (const char *allowed = NULL; (allowed = buffer_next_text(&confinement->readable, allowed));)
        if (file_is_within(real, allowed))
            return true;
    return false;
}

void confinement_search_path(const Confinement *confinement, Buffer *out)
{
    const char *folders = getenv("PATH");
    while (folders && *folders) {
        char path[FILE_PATH_SIZE];
        Error ignored;
        const int length = (int)strcspn(folders, ":");
        if (folders[0] == '/' && file_path(path, &ignored, "%.*s", length, folders) &&
            confinement_can_read(confinement, path))
            buffer_printf(out, "%s:", path);
        folders += length + (folders[length] == ':');
    }
    buffer_put(out, "/usr/bin:/bin");
}

/* This fails in a user namespace that does not map `nobody`. Root is an ordinary account outside
 * such a namespace, and confinement_enter() takes its capabilities. */
void confinement_leave_root(void)
{
    bool leaving = geteuid() == 0;
    for (int fd = STDIN_FILENO; leaving && fd <= STDERR_FILENO; fd++)
        leaving = fchown(fd, NOBODY, NOBODY) == 0; /* or /dev/stderr could not be opened */
    leaving = leaving && setgroups(0, NULL) == 0 && setgid(NOBODY) == 0 && setuid(NOBODY) == 0;
    if (leaving && access(file_temporary_folder(), W_OK | X_OK) < 0)
        unsetenv("TMPDIR");
}

bool confinement_check_usage(pid_t group, Error *error)
{
    const bool has_many = processes_exceed(getsid(0), MANY_PROCESSES);
    if (has_many)
        processes_lower_priority(group);
    /* Under a fork bomb we get too little of a processor to look at each process. */
    const bool too_many = has_many && processes_exceed(getsid(0), CONFINEMENT_THREADS);
    const Usage usage = too_many ? (Usage){0} : processes_usage(getsid(0));
    if (too_many || usage.threads > CONFINEMENT_THREADS)
        return error_set(error, "had more than %d processes and threads", CONFINEMENT_THREADS);
    return usage.memory_bytes <= (int64_t)CONFINEMENT_MEMORY_MEBIBYTES * MEBIBYTE ||
           error_set(error, "used more than %d MiB of memory", CONFINEMENT_MEMORY_MEBIBYTES);
}

bool confinement_check_folder(const char *own_folder, size_t first_bytes, Error *error)
{
    const TreeSize size = tree_size(own_folder);
    const int64_t added = size.bytes + processes_removed_bytes(getsid(0)) - (int64_t)first_bytes;
    if (size.partial)
        return error_set(error, "made a folder that is unreadable, or too deep to measure");
    if (size.entries > CONFINEMENT_FILES)
        return error_set(error, "had more than %d files", CONFINEMENT_FILES);
    return added <= (int64_t)CONFINEMENT_DISK_MEBIBYTES * MEBIBYTE ||
           error_set(error, "wrote more than %d MiB of files", CONFINEMENT_DISK_MEBIBYTES);
}

#if CALL_FILTER_AVAILABLE
#include <sys/prctl.h>
#include <sys/syscall.h>

/* Landlock's interface is spelled out here, since musl has no kernel headers, and those of common
 * servers are older than the kernels that a package may meet. */
enum { CALL_CREATE_RULESET = 444, CALL_ADD_RULE = 445, CALL_RESTRICT_SELF = 446 };
enum { ASK_FOR_VERSION = 1, RULE_PATH_BENEATH = 1 };

enum {
    RIGHT_EXECUTE = 1 << 0,
    RIGHT_WRITE_FILE = 1 << 1,
    RIGHT_READ_FILE = 1 << 2,
    RIGHT_READ_FOLDER = 1 << 3,
    RIGHTS_MAKE_DEVICE = 1 << 6 | 1 << 11,
    RIGHTS_OF_VERSION_1 = (1 << 13) - 1,
    RIGHT_MOVE = 1 << 13,
    RIGHT_TRUNCATE = 1 << 14,
    RIGHTS_TCP = 3,
    SCOPES_SOCKETS_AND_SIGNALS = 3,
};

typedef struct {
    uint64_t file_rights, network_rights, scopes; /* all that is denied unless a rule allows it */
} Ruleset;

typedef struct __attribute__((packed)) {
    uint64_t rights;
    int32_t fd;
} PathRule;

static const char *const SYSTEM[] = {"/bin", "/etc",  "/gnu",  "/lib",  "/lib32", "/lib64", "/nix",
                                     "/opt", "/proc", "/sbin", "/snap", "/sys",   "/usr"};

bool confinement_open(Confinement *confinement, Error *error)
{
    const char *cap = getenv("SPACEBALLS_LANDLOCK"); /* to try what an older kernel would do */
    confinement->landlock = (int)syscall(CALL_CREATE_RULESET, NULL, 0, ASK_FOR_VERSION);
    if (cap)
        confinement->landlock = int_min(confinement->landlock, (int)strtol(cap, NULL, 10));
    if (confinement->landlock < 1)
        return error_set(error, "Landlock is missing or turned off; it came with Linux 5.13");
    confinement_hide(confinement, getenv("HOME"));
    confinement_hide(confinement, file_temporary_folder());
    for (int i = 0; i < COUNT_OF(SYSTEM); i++)
        if (file_exists(SYSTEM[i]) && !allow(confinement, SYSTEM[i], error))
            return false;
    return true;
}

/* What has gone, or is closed to this account, needs no rule. */
static bool add_rule(int ruleset, const char *path, uint64_t rights)
{
    struct stat status;
    const int fd = open(path, O_PATH | O_CLOEXEC);
    if (fd < 0)
        return errno == ENOENT || errno == EACCES;
    if (fstat(fd, &status) == 0 && !S_ISDIR(status.st_mode))
        rights &= RIGHT_EXECUTE | RIGHT_WRITE_FILE | RIGHT_READ_FILE;
    const bool added =
        syscall(CALL_ADD_RULE, ruleset, RULE_PATH_BENEATH, &(PathRule){rights, fd}, 0) == 0;
    close(fd);
    return added;
}

static bool enter_landlock(const Confinement *confinement, const char *own_folder)
{
    static const char *const devices[] = {"/dev/full", "/dev/null", "/dev/random", "/dev/urandom",
                                          "/dev/zero"};
    const int version = confinement->landlock;
    const Ruleset denied = {
        RIGHTS_OF_VERSION_1 | (version >= 2 ? RIGHT_MOVE : 0) | (version >= 3 ? RIGHT_TRUNCATE : 0),
        version >= 4 ? RIGHTS_TCP : 0,
        version >= 6 ? SCOPES_SOCKETS_AND_SIGNALS : 0,
    };
    const int ruleset = (int)syscall(CALL_CREATE_RULESET, &denied, sizeof denied, 0);
    bool added = ruleset >= 0 &&
                 add_rule(ruleset, own_folder, denied.file_rights & ~(uint64_t)RIGHTS_MAKE_DEVICE);
    for (int i = 0; i < COUNT_OF(devices); i++)
        added = added && add_rule(ruleset, devices[i], RIGHT_READ_FILE | RIGHT_WRITE_FILE);
    for (const char *path = NULL; (path = buffer_next_text(&confinement->readable, path));)
        added =
            added && add_rule(ruleset, path, RIGHT_EXECUTE | RIGHT_READ_FILE | RIGHT_READ_FOLDER);
    return added && syscall(CALL_RESTRICT_SELF, ruleset, 0) == 0;
}

/* Our own environment may hold secrets, and would make games differ between accounts. */
static bool replace_environment(const Confinement *confinement, const char *own_folder)
{
    Buffer search_path = {0};
    confinement_search_path(confinement, &search_path);
    const char *const variables[][2] = {
        {"PATH", buffer_text(&search_path)},
        {"HOME", own_folder},
        {"TMPDIR", own_folder},
        {"LANG", "C.UTF-8"},
        /* Numerical libraries would start a thread for each core. */
        {"OMP_NUM_THREADS", "1"},
        {"OPENBLAS_NUM_THREADS", "1"},
        {"PYTHONHASHSEED", "0"}, /* so that a set has the same order in every game */
    };
    bool set = clearenv() == 0;
    for (int i = 0; i < COUNT_OF(variables); i++)
        set = set && setenv(variables[i][0], variables[i][1], true) == 0;
    buffer_free(&search_path);
    return set;
}

/* These hold for each process. A limit that is lower already makes the call fail, and stays. There
 * is none on memory, since Java, Go and the sanitizers reserve far more than they ever touch. */
static void set_limits(void)
{
    const rlim_t file = (rlim_t)CONFINEMENT_DISK_MEBIBYTES * MEBIBYTE;
    const rlim_t descriptors = 1024;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){file, file});
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){descriptors, descriptors});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
}

/* If the machine runs out of memory, the kernel should kill this process first. */
static void raise_oom_score(void)
{
    prctl(PR_SET_DUMPABLE, 1); /* after leaving root, our files in /proc would stay root's */
    const int fd = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    file_write_all(fd, "1000", strlen("1000"));
    close(fd);
}

static bool drop_capabilities(void)
{
    const uint32_t header[] = {0x20080522 /* version 3 */, 0 /* this process */};
    const uint32_t none[6] = {0};
    return syscall(SYS_capset, header, none) == 0;
}

bool confinement_enter(const Confinement *confinement, const char *own_folder, int socket,
                       Error *error)
{
    set_limits();
    raise_oom_score();
    if (!replace_environment(confinement, own_folder) || !drop_capabilities() ||
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) < 0 || !enter_landlock(confinement, own_folder))
        return error_system(error, "Landlock");
    return call_filter_install(confinement->landlock, socket) || error_system(error, "seccomp");
}
#else
bool confinement_open(Confinement *confinement, Error *error)
{
    (void)confinement;
    return error_set(error, "that takes Linux on x86-64, AArch64 or RISC-V");
}

bool confinement_enter(const Confinement *confinement, const char *own_folder, int socket,
                       Error *error)
{
    (void)confinement, (void)own_folder, (void)socket;
    return confinement_open(NULL, error);
}
#endif
