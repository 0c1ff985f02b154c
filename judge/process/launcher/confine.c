/* Keeps a program from changing any file outside its own folder and the
 * temporary ones. That needs no privilege and no namespace; see landlock(7).
 */
#include "launcher.h"

#include "filter.h"

#include <errno.h>

#ifdef NATIVE_ARCH
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The kernel's interface, spelt out, since the system's headers may be older
 * than its kernel. Calls this new have one number on every architecture. */
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446 };
enum { OPENAT2 = 437, FCHMODAT2 = 452 };
enum { ASK_FOR_VERSION = 1, PATH_BENEATH = 1 };
enum {
    WRITE_FILE = 1 << 1,
    MAKE_OR_REMOVE = 0x1ff << 4,
    MOVE = 1 << 13,    /* from version 2 */
    TRUNCATE = 1 << 14 /* from version 3, which is Linux 6.2 */
};

typedef struct __attribute__((packed)) {
    uint64_t rights;
    int32_t fd;
} Rule;

static long landlock_version(void) {
    return syscall(CREATE_RULESET, NULL, 0, ASK_FOR_VERSION);
}

bool can_confine(void) {
    return landlock_version() > 0;
}

/* What is not there, or is a pipe, needs no rule. */
static void allow(int ruleset, const char *path, uint64_t rights) {
    Rule rule = {rights, open(path, O_PATH | O_CLOEXEC)};
    if (rule.fd >= 0) {
        syscall(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0);
        close(rule.fd);
    }
}

#define ANSWER(call, error)                                                    \
    TEST(BPF_JEQ, call, 0, 1), RETURN(SECCOMP_RET_ERRNO | (error))
/* Opening a file only to read it, but with O_TRUNC, empties it too. */
#define REFUSE_SLY_OPEN(call, flags)                                           \
    LOAD(nr, 0), TEST(BPF_JEQ, call, 0, 4), LOAD(args[flags], 0),              \
        BPF_STMT(BPF_ALU | BPF_AND | BPF_K, O_ACCMODE | O_TRUNC),              \
        TEST(BPF_JEQ, O_RDONLY | O_TRUNC, 0, 1),                               \
        RETURN(SECCOMP_RET_ERRNO | EACCES)
#define ONLY_NATIVE_CALLS                                                      \
    LOAD(arch, 0), TEST(BPF_JEQ, NATIVE_ARCH, 1, 0),                           \
        RETURN(SECCOMP_RET_ALLOW), LOAD(nr, 0)

/* Landlock does not mind a file's mode, owner and dates. A filter cannot see
 * paths, so calls that change these do nothing anywhere, and report success. */
static struct sock_filter keeping_attributes[] = {
    ONLY_NATIVE_CALLS,         ANSWER(SYS_fchmod, 0),
    ANSWER(SYS_fchmodat, 0),   ANSWER(FCHMODAT2, 0),
    ANSWER(SYS_fchown, 0),     ANSWER(SYS_fchownat, 0),
    ANSWER(SYS_utimensat, 0),  ANSWER(SYS_setxattr, 0),
    ANSWER(SYS_lsetxattr, 0),  ANSWER(SYS_fsetxattr, 0),
#ifdef SYS_chmod
    ANSWER(SYS_chmod, 0),      ANSWER(SYS_chown, 0),
    ANSWER(SYS_lchown, 0),     ANSWER(SYS_utime, 0),
    ANSWER(SYS_utimes, 0),     ANSWER(SYS_futimesat, 0),
#endif
    RETURN(SECCOMP_RET_ALLOW),
};

/* For a Landlock that does not mind truncating yet. */
static struct sock_filter keeping_lengths[] = {
    ONLY_NATIVE_CALLS,
    ANSWER(SYS_truncate, EACCES),
    ANSWER(OPENAT2, ENOSYS),
    REFUSE_SLY_OPEN(SYS_openat, 2),
#ifdef SYS_open
    REFUSE_SLY_OPEN(SYS_open, 1),
#endif
    RETURN(SECCOMP_RET_ALLOW),
};

static void filter_calls(struct sock_filter *steps, size_t bytes) {
    struct sock_fprog filter = {bytes / sizeof *steps, steps};
    syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
            SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter);
}

/* Confines this process, and all that it starts, to the current folder.
 * Returns an errno, or 0; also where the system cannot confine at all. */
int confine(Confinement wanted) {
    static const char *const folders[] = {".", "/tmp", "/var/tmp", "/dev/shm"};
    static const char *const devices[] = {"/dev/null", "/dev/zero", "/dev/full",
                                          "/dev/tty"};
    long version = wanted == FREE ? 0 : landlock_version();
    if (version <= 0)
        return 0;
    uint64_t rights = WRITE_FILE | MAKE_OR_REMOVE | (version >= 2 ? MOVE : 0) |
                      (version >= 3 ? TRUNCATE : 0);
    int ruleset = syscall(CREATE_RULESET, &rights, sizeof rights, 0);
    if (ruleset < 0)
        return errno;
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
        allow(ruleset, folders[i], rights);
    for (size_t i = 0; i < sizeof devices / sizeof *devices; i++)
        allow(ruleset, devices[i], WRITE_FILE);
    if (isatty(STDOUT_FILENO))
        allow(ruleset, "/dev/stdout", WRITE_FILE);
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        syscall(RESTRICT_SELF, ruleset, 0) != 0)
        return errno;
    if (wanted == CONFINED)
        filter_calls(keeping_attributes, sizeof keeping_attributes);
    if (version < 3)
        filter_calls(keeping_lengths, sizeof keeping_lengths);
    return 0;
}

#else

bool can_confine(void) {
    return false;
}

int confine(Confinement wanted) {
    (void)wanted;
    return 0;
}

#endif
