#include "os/call_filter.h"

#if CALL_FILTER_AVAILABLE
#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Seccomp's interface is spelled out here, since musl has no kernel headers. */

#if defined __x86_64__
#define ARCHITECTURE 0xc000003eU
#elif defined __riscv
#define ARCHITECTURE 0xc00000f3U
#else
#define ARCHITECTURE 0xc00000b7U
#endif

typedef struct {
    int number;
    uint32_t architecture;
    uint64_t instruction_pointer;
    uint64_t arguments[6];
} Call;

typedef struct {
    uint64_t id;
    uint32_t thread, flags;
    Call call;
} Question;

typedef struct {
    uint64_t id;
    int64_t value;
    int32_t error; /* a negative errno, or 0 */
    uint32_t flags;
} Reply;

#define RECEIVE_QUESTION 0xc0502100U
#define SEND_REPLY 0xc0182101U
enum { SET_FILTER = 1, WITH_LISTENER = 8, REPLY_GO_AHEAD = 1 };

typedef struct {
    uint16_t code;
    uint8_t skip_if_true, skip_if_false;
    uint32_t value;
} Instruction;

enum { LOAD = 0x20, AND = 0x54, IF_EQUAL = 0x15, IF_AT_LEAST = 0x35, RETURN = 0x06 };

/* What the filter does with a call. FAIL takes an errno; with none, the call seems to succeed. */
enum { ALLOW = 0x7fff0000, ASK = 0x7fc00000, FAIL = 0x50000, DENY = FAIL | EPERM, IGNORE = FAIL };

/* Calls from this number on came after Linux 5.0, so every C library does without them. Refusing
 * them all covers io_uring, the x32 calls, and whatever later kernels add. */
enum { FIRST_NEW_CALL = 424 };

enum {
    ACCESS_MODE = 3, /* the bits of O_RDONLY, O_WRONLY and O_RDWR */
    IOCTL_FAMILY = 0xff00,
    TERMINAL_FAMILY = 0x5400, /* which also has FIONREAD and the like */
};

/* A rule with no mask always applies. */
typedef struct {
    int call;
    uint32_t action;
    int argument; /* counted from 0 */
    uint32_t mask, value;
    bool unless;
    int covered_from; /* the version of Landlock that makes the rule needless; 0 for none */
} Rule;

/* The conditions of a rule, on one argument or on some bits of it. */
#define IF_BITS(argument, mask, value) argument, mask, value, false
#define UNLESS_BITS(argument, mask, value) argument, mask, value, true
#define IF(argument, value) IF_BITS(argument, UINT32_MAX, value)
#define UNLESS(argument, value) UNLESS_BITS(argument, UINT32_MAX, value)

static const Rule RULES[] = {
    /* No network. A connected pair of sockets is only a pipe, but one for datagrams is not. */
    {SYS_socket, FAIL | EACCES},
    {SYS_socketpair, DENY, UNLESS(0, AF_UNIX)},
    {SYS_socketpair, DENY, UNLESS_BITS(1, 0xf & ~(SOCK_STREAM ^ SOCK_SEQPACKET), SOCK_STREAM)},
    {SYS_bind, DENY},
    {SYS_connect, DENY},

    /* Nothing that outlives the game, escapes the limits, or shows what others do. */
    {SYS_shmget, DENY},
    {SYS_shmat, DENY},
    {SYS_shmctl, DENY},
    {SYS_semget, DENY},
    {SYS_semop, DENY},
    {SYS_semtimedop, DENY},
    {SYS_semctl, DENY},
    {SYS_msgget, DENY},
    {SYS_msgsnd, DENY},
    {SYS_msgrcv, DENY},
    {SYS_msgctl, DENY},
    {SYS_mq_open, DENY},
    {SYS_mq_unlink, DENY},
    {SYS_add_key, DENY},
    {SYS_request_key, DENY},
    {SYS_keyctl, DENY},
    {SYS_memfd_create, FAIL | ENOSYS},
    {SYS_fallocate, FAIL | EOPNOTSUPP},
    {SYS_inotify_add_watch, DENY},
    {SYS_fanotify_init, DENY},
    {SYS_syslog, DENY},
    {SYS_perf_event_open, DENY},
    {SYS_bpf, DENY},
    {SYS_userfaultfd, DENY},
    {SYS_ioctl, FAIL | ENOTTY, UNLESS_BITS(1, IOCTL_FAMILY, TERMINAL_FAMILY)},
    {SYS_fcntl, DENY, IF(1, F_NOTIFY)},
    {SYS_fcntl, DENY, IF(1, F_SETLEASE)}, /* which would hold up whoever opens the file */
    {SYS_unshare, DENY},
    {SYS_clone, DENY, IF_BITS(0, CLONE_NEWUSER, CLONE_NEWUSER)},

    /* All the processes stay in one group, so that one signal ends them all. */
    {SYS_setsid, IGNORE},
    {SYS_setpgid, IGNORE},

    /* No signals to other processes, and no changes to their limits or priorities. */
    {SYS_ptrace, DENY}, /* Landlock would let it ask the supervisor to trace it */
    {SYS_kill, ASK, .covered_from = 6},
    {SYS_tkill, ASK, .covered_from = 6},
    {SYS_tgkill, ASK, .covered_from = 6},
    {SYS_rt_sigqueueinfo, ASK, .covered_from = 6},
    {SYS_rt_tgsigqueueinfo, ASK, .covered_from = 6},
    {SYS_fcntl, DENY, IF(1, F_SETOWN)},
    {SYS_fcntl, DENY, IF(1, F_SETOWN_EX)},
    {SYS_prlimit64, ASK, UNLESS(0, 0)},
    {SYS_sched_setaffinity, ASK, UNLESS(0, 0)},
    {SYS_sched_setscheduler, ASK, UNLESS(0, 0)},
    {SYS_sched_setparam, ASK, UNLESS(0, 0)},
    {SYS_sched_setattr, ASK, UNLESS(0, 0)},
    {SYS_setpriority, DENY, UNLESS(0, 0)},
    {SYS_setpriority, DENY, UNLESS(1, 0)},
    {SYS_ioprio_set, DENY},

    /* No changes to others' files. Landlock does not check an open() with access mode 3, and its
     * first versions let a reader empty a file. */
    {SYS_truncate, DENY, .covered_from = 3},
    {SYS_openat, DENY, IF_BITS(2, ACCESS_MODE | O_TRUNC, O_RDONLY | O_TRUNC), .covered_from = 3},
    {SYS_openat, DENY, IF_BITS(2, ACCESS_MODE, ACCESS_MODE)},
    {SYS_fchmod, ASK},
    {SYS_fchmodat, ASK},
    {SYS_utimensat, ASK},
    {SYS_fchown, DENY},
    {SYS_fchownat, DENY},
    {SYS_setxattr, FAIL | ENOTSUP},
    {SYS_lsetxattr, FAIL | ENOTSUP},
    {SYS_fsetxattr, FAIL | ENOTSUP},
    {SYS_removexattr, FAIL | ENOTSUP},
    {SYS_lremovexattr, FAIL | ENOTSUP},
    {SYS_fremovexattr, FAIL | ENOTSUP},
#ifdef __x86_64__ /* the older forms of those calls */
    {SYS_open, DENY, IF_BITS(1, ACCESS_MODE | O_TRUNC, O_RDONLY | O_TRUNC), .covered_from = 3},
    {SYS_open, DENY, IF_BITS(1, ACCESS_MODE, ACCESS_MODE)},
    {SYS_chmod, ASK},
    {SYS_chown, DENY},
    {SYS_lchown, DENY},
    {SYS_utime, DENY},
    {SYS_utimes, DENY},
    {SYS_futimesat, DENY},
#endif
};

static const Instruction OPENING[] = {
    {LOAD, .value = offsetof(Call, architecture)},
    {IF_EQUAL, 0, 2, ARCHITECTURE},
    {LOAD, .value = offsetof(Call, number)},
    {IF_AT_LEAST, 0, 1, FIRST_NEW_CALL},
    {RETURN, .value = FAIL | ENOSYS},
};

enum { MAX_RULE_INSTRUCTIONS = 6 };

/* Writes a rule's instructions, and returns their end. They find the call's number loaded, and
 * leave it so. An argument is loaded by its low half, which is all that the kernel reads of these.
 */
static Instruction *compile(const Rule *rule, Instruction *out)
{
    const size_t argument = offsetof(Call, arguments) + (size_t)rule->argument * sizeof(uint64_t);
    *out++ = (Instruction){IF_EQUAL, 0, rule->mask ? MAX_RULE_INSTRUCTIONS - 1 : 1,
                           (uint32_t)rule->call};
    if (rule->mask) {
        *out++ = (Instruction){LOAD, .value = (uint32_t)argument};
        *out++ = (Instruction){AND, .value = rule->mask};
        *out++ = (Instruction){IF_EQUAL, rule->unless, !rule->unless, rule->value};
    }
    *out++ = (Instruction){RETURN, .value = rule->action};
    if (rule->mask)
        *out++ = (Instruction){LOAD, .value = offsetof(Call, number)};
    return out;
}

/* A message of one byte, with room for one descriptor. */
typedef struct {
    struct msghdr header;
    struct iovec part;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    char byte;
} Handover;

static struct cmsghdr *handover_start(Handover *message)
{
    *message = (Handover){.part = {&message->byte, 1}};
    message->header = (struct msghdr){.msg_iov = &message->part,
                                      .msg_iovlen = 1,
                                      .msg_control = message->control,
                                      .msg_controllen = sizeof message->control};
    return CMSG_FIRSTHDR(&message->header);
}

bool call_filter_install(int landlock_version, int socket)
{
    Instruction filter[COUNT_OF(OPENING) + COUNT_OF(RULES) * MAX_RULE_INSTRUCTIONS + 1];
    Instruction *end = filter + COUNT_OF(OPENING);
    memcpy(filter, OPENING, sizeof OPENING);
    for (const Rule *rule = RULES; rule < RULES + COUNT_OF(RULES); rule++)
        if (!rule->covered_from || landlock_version < rule->covered_from)
            end = compile(rule, end);
    *end++ = (Instruction){RETURN, .value = ALLOW};
    const struct {
        unsigned short length;
        const Instruction *instructions;
    } program = {(unsigned short)(end - filter), filter};
    const int calls = (int)syscall(SYS_seccomp, SET_FILTER, WITH_LISTENER, &program);
    Handover message;
    struct cmsghdr *control = handover_start(&message);
    *control = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof calls), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(control), &calls, sizeof calls);
    return calls >= 0 && sendmsg(socket, &message.header, 0) == 1 && close(calls) == 0;
}

int call_filter_receive(int socket)
{
    Handover message;
    struct cmsghdr *control = handover_start(&message);
    int calls = -1;
    if (recvmsg(socket, &message.header, 0) == 1 && control->cmsg_type == SCM_RIGHTS)
        memcpy(&calls, CMSG_DATA(control), sizeof calls);
    return calls;
}

/* Opens what a caller means by a folder's descriptor and the address of a path, without reading it.
 * With no path, the descriptor is the file. */
static int open_as_caller(uint32_t thread, int folder, uint64_t address)
{
    char name[FILE_PATH_SIZE] = "";
    char path[FILE_PATH_SIZE];
    Error ignored;
    if (address) {
        snprintf(path, sizeof path, "/proc/%u/mem", thread);
        const int memory = open(path, O_RDONLY | O_CLOEXEC);
        if (memory < 0)
            return -1;
        const ssize_t count = pread(memory, name, sizeof name - 1, (off_t)address);
        close(memory);
        if (count <= 0)
            return -1;
    }
    bool fits = false;
    if (file_is_within(name, "/proc/self")) /* the C library's way to avoid following a link */
        fits = file_path(path, &ignored, "/proc/%u%s", thread, name + strlen("/proc/self"));
    else if (name[0] == '/')
        fits = file_path(path, &ignored, "%s", name);
    else if (folder == AT_FDCWD)
        fits = file_path(path, &ignored, "/proc/%u/cwd/%s", thread, name);
    else
        fits = file_path(path, &ignored, "/proc/%u/fd/%d%s%s", thread, folder, name[0] ? "/" : "",
                         name);
    return fits ? open(path, O_PATH | O_CLOEXEC) : -1;
}

/* Changes the file on the caller's behalf, and returns an errno. Letting the call go ahead would
 * not do, since another thread could change the path first. A new time is accepted and dropped. */
static int change_file(const Question *question, const char *own_folder)
{
    const Call *call = &question->call;
    const uint64_t *arguments = call->arguments;
    uint64_t folder = arguments[0], address = arguments[1], mode = arguments[2];
    if (call->number == SYS_fchmod)
        address = 0, mode = arguments[1];
    else if (call->number != SYS_fchmodat && call->number != SYS_utimensat)
        folder = (uint64_t)AT_FDCWD, address = arguments[0], mode = arguments[1];
    const int fd = open_as_caller(question->thread, (int)folder, address);
    if (fd < 0)
        return errno;
    char handle[FILE_PATH_SIZE];
    char path[FILE_PATH_SIZE] = "";
    int failure = 0;
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", fd);
    if (readlink(handle, path, sizeof path - 1) < 0 || !file_is_within(path, own_folder))
        failure = EPERM;
    /* The program's files stay closed to other accounts. */
    else if (call->number != SYS_utimensat && chmod(handle, (mode_t)mode & S_IRWXU) < 0)
        failure = errno;
    close(fd);
    return failure;
}

static bool concerns_file(int number)
{
#ifdef __x86_64__
    if (number == SYS_chmod)
        return true;
#endif
    return number == SYS_fchmod || number == SYS_fchmodat || number == SYS_utimensat;
}

/* Returns 0 if the call may go ahead, or else an errno. Each such call names its target first. */
static int check_process(const Call *call, pid_t group)
{
    const pid_t target = (pid_t)call->arguments[0];
    if (target == 0 || target == -group)
        return 0;
    const pid_t found = getpgid(target);
    if (found == group)
        return 0;
    return found < 0 ? ESRCH : EPERM;
}

void call_filter_answer(int calls, pid_t group, const char *own_folder)
{
    Question question = {0};
    /* Receiving would block if the caller had been interrupted, or had ended. */
    struct pollfd waiting = {calls, POLLIN, 0};
    if (poll(&waiting, 1, 0) < 1 || !(waiting.revents & POLLIN) ||
        syscall(SYS_ioctl, calls, RECEIVE_QUESTION, &question) < 0)
        return;
    Reply reply = {question.id};
    if (concerns_file(question.call.number)) {
        reply.error = -change_file(&question, own_folder);
    } else {
        reply.error = -check_process(&question.call, group);
        reply.flags = reply.error ? 0 : REPLY_GO_AHEAD;
    }
    syscall(SYS_ioctl, calls, SEND_REPLY, &reply);
}
#else
int call_filter_receive(int socket)
{
    (void)socket;
    return -1;
}

void call_filter_answer(int calls, pid_t group, const char *own_folder)
{
    (void)calls, (void)group, (void)own_folder;
}
#endif
