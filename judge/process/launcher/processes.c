/* Measures and ends a run's family: the program and all that it starts.
 *
 * On Linux we are a "subreaper": orphans become our children whatever group or
 * session they move to, so the family is exactly our descendants, which /proc
 * lists. Elsewhere we know only the program's process group and what wait4()
 * tells us afterwards.
 */
#include "launcher.h"

#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#if ON_LINUX
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

enum { MAX_LISTED = 4096, PATH_SIZE = 96, LINE_SIZE = 1024 };

typedef struct {
    pid_t pid;
    pid_t thread; /* the newest; the first shows no memory once it exits */
    pid_t parent;
    char state;        /* that thread's letter; see proc_pid_stat(5) */
    char parent_state; /* that of the thread that started it */
    int64_t queued_us; /* of all its threads */
    bool is_ready;     /* one of them is on a core or waits for one */
} Member;

typedef struct {
    int count;
    Member members[MAX_LISTED];
} Census;

void adopt_orphans(void) {
#if ON_LINUX
    if (prctl(PR_SET_CHILD_SUBREAPER, 1) != 0)
        fail("prctl");
#endif
}

int64_t family_cpu_us(const Family *family) {
    /* Sampling counts children that nobody waited for; reaping counts those
     * that came and went between samples. */
    return larger(family->reaped_cpu_us, family->sampled_cpu_us);
}

/* ---- Reading /proc ---- */

/* Reads an open /proc/PID/schedstat, which gives nanoseconds. */
Schedule read_schedule(int fd) {
    char text[96] = "", *rest;
    if (fd < 0 || pread(fd, text, sizeof text - 1, 0) <= 0)
        return (Schedule){0};
    int64_t running_ns = strtoll(text, &rest, 10);
    return (Schedule){running_ns / 1000, strtoll(rest, NULL, 10) / 1000};
}

static FILE *open_proc(Member member, const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "/proc/%d/task/%d/%s", (int)member.pid,
             (int)member.thread, name);
    return fopen(path, "r");
}

static void list_children(Member parent, Census *census) {
    FILE *children = open_proc(parent, "children");
    int pid;
    if (!children)
        return;
    while (census->count < MAX_LISTED && fscanf(children, "%d", &pid) == 1)
        census->members[census->count++] =
            (Member){.pid = pid,
                     .thread = pid,
                     .parent = parent.pid,
                     .parent_state = parent.state};
    fclose(children);
}

static void note_scheduling(Member *member) {
    char line[LINE_SIZE];
    FILE *file = open_proc(*member, "schedstat");
    if (file) {
        member->queued_us += read_schedule(fileno(file)).queued_us;
        fclose(file);
    }
    file = open_proc(*member, "stat");
    if (file) { /* "PID (NAME) STATE ...", where NAME can hold anything */
        line[fread(line, 1, sizeof line - 1, file)] = '\0';
        const char *name_end = strrchr(line, ')');
        if (name_end && name_end[1])
            member->state = name_end[2];
        member->is_ready |= member->state == 'R';
        fclose(file);
    }
}

/* Each thread has its own list of children. */
static void visit_threads(Member *member, Census *census) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "/proc/%d/task", (int)member->pid);
    DIR *threads = opendir(path);
    if (!threads)
        return;
    for (struct dirent *entry; (entry = readdir(threads));) {
        if (entry->d_name[0] == '.')
            continue;
        member->thread = atoi(entry->d_name);
        note_scheduling(member);
        list_children(*member, census);
    }
    closedir(threads);
}

/* Lists our descendants. A signal other than 0 goes to each as it is found, so
 * that it cannot go on forking while we look for the rest. */
static const Census *take_census(int signal_number) {
    static Census census;
    census.count = 0;
    if (ON_LINUX)
        list_children((Member){.pid = getpid(), .thread = getpid()}, &census);
    for (int i = 0; i < census.count; i++) {
        if (signal_number)
            kill(census.members[i].pid, signal_number);
        visit_threads(&census.members[i], &census);
    }
    return &census;
}

/* Returns the number on the line that starts with label, or else -1. */
static int64_t read_figure(Member member, const char *name, const char *label) {
    FILE *file = open_proc(member, name);
    char line[LINE_SIZE];
    int64_t figure = -1;
    if (!file)
        return figure;
    while (figure < 0 && fgets(line, sizeof line, file))
        if (strncmp(line, label, strlen(label)) == 0)
            figure = strtoll(line + strlen(label), NULL, 10);
    fclose(file);
    return figure;
}

static bool show_the_same(Member a, Member b, const char *label) {
    return read_figure(a, "status", label) == read_figure(b, "status", label);
}

/* A child of vfork() or system() lives in its parent's memory at first. */
static bool borrows_memory(Member member) {
#if ON_LINUX && defined(SYS_kcmp)
    const int compare_memory = 1; /* KCMP_VM */
    long order =
        syscall(SYS_kcmp, member.pid, member.parent, compare_memory, 0, 0);
    if (order >= 0)
        return order == 0;
#endif
    /* Docker denies kcmp(). We then go by the signs: vfork() keeps the parent
     * in state D, and both show the very same figures. */
    Member parent = {.pid = member.parent, .thread = member.parent};
    return member.parent_state == 'D' &&
           show_the_same(member, parent, "VmSize:") &&
           show_the_same(member, parent, "VmRSS:");
}

/* Forked processes share pages. Pss splits a shared page between its users, so
 * that it is charged once, but costs more to read than VmRSS. */
static int64_t resident_kib(Member member, bool shares_pages) {
    int64_t kib = -1;
    if (shares_pages && borrows_memory(member))
        return 0;
    if (shares_pages)
        kib = read_figure(member, "smaps_rollup", "Pss:");
    return kib >= 0 ? kib : larger(read_figure(member, "status", "VmRSS:"), 0);
}

static int64_t cpu_us(pid_t pid) {
#if ON_LINUX
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) == 0 &&
        clock_gettime(clock, &used) == 0)
        return (int64_t)used.tv_sec * 1000000 + used.tv_nsec / 1000;
#endif
    (void)pid;
    return 0;
}

/* ---- Measuring ---- */

static Process at_last_sample(const Family *family, pid_t pid) {
    for (int i = 0; i < family->sampled_count; i++)
        if (family->sampled[i].pid == pid)
            return family->sampled[i];
    return (Process){.pid = pid};
}

static bool is_listed_before(const Census *census, int index) {
    for (int i = 0; i < index; i++)
        if (census->members[i].pid == census->members[index].pid)
            return true;
    return false;
}

void sample_family(Family *family) {
    const Census *census = take_census(0);
    Process now[MAX_PROCESSES];
    int64_t total_kib = 0;
    int count = 0;
    family->newly_used_us = family->newly_queued_us = 0;
    family->is_ready = false;
    if (census->count > MAX_PROCESSES) {
        family->too_many = true;
        return;
    }
    for (int i = 0; i < census->count; i++) {
        Member member = census->members[i];
        if (is_listed_before(census, i)) /* it changed parents meanwhile */
            continue;
        Process before = at_last_sample(family, member.pid);
        int64_t used = larger(cpu_us(member.pid), before.cpu_us);
        family->newly_used_us += used - before.cpu_us;
        family->newly_queued_us +=
            larger(member.queued_us - before.queued_us, 0);
        family->is_ready |= member.is_ready;
        now[count++] = (Process){member.pid, used, member.queued_us};
        total_kib += resident_kib(member, census->count > 1);
    }
    family->sampled_cpu_us += family->newly_used_us;
    memcpy(family->sampled, now, count * sizeof *now);
    family->sampled_count = count;
    /* Shares shift while we read them one by one, so a sum must show twice. */
    if (count == 1 || total_kib <= family->sampled_kib)
        family->peak_kib = larger(family->peak_kib, total_kib);
    else
        family->peak_kib = larger(family->peak_kib, family->sampled_kib);
    family->sampled_kib = total_kib;
}

/* ---- Ending ---- */

static int64_t microseconds(struct timeval time) {
    return (int64_t)time.tv_sec * 1000000 + time.tv_usec;
}

/* Collects the children that have ended. Returns whether any are left. */
bool reap_family(Family *family) {
    struct rusage usage;
    int status;
    pid_t pid;
    while ((pid = wait4(-1, &status, WNOHANG, &usage)) > 0) {
#ifdef __APPLE__
        usage.ru_maxrss /= 1024; /* bytes there, KiB everywhere else */
#endif
        family->peak_kib = larger(family->peak_kib, usage.ru_maxrss);
        family->reaped_cpu_us +=
            microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
        if (pid == family->leader) {
            family->leader_ended = true;
            family->leader_status = status;
        }
    }
    return pid == 0;
}

void end_family(Family *family) {
    if (family->leader == 0 || (ON_LINUX && !reap_family(family))) {
        family->leader = 0; /* its number may soon be another's */
        return;
    }
    if (take_census(0)->count > MAX_PROCESSES)
        family->too_many = true;
    kill(-family->leader, SIGKILL);
    if (!family->leader_ended) /* it may not have made its group yet */
        kill(family->leader, SIGKILL);
    while (reap_family(family)) {
        take_census(SIGKILL);
        drain_terminal(family->streams);
        usleep(200);
    }
    family->leader = 0;
}
