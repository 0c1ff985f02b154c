/* Notices requests for more memory than the machine has.
 *
 * The kernel refuses such a request, malloc() returns NULL, and the program
 * crashes having used almost no memory. To call that MLE we have to see the
 * request, so a seccomp filter hands it to us, and we refuse it as the kernel
 * would. The filter is inherited by every run. See seccomp_unotify(2).
 */
#include "launcher.h"

#include "filter.h"

#ifdef NATIVE_ARCH

#include <errno.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

/* Returns a descriptor that is readable while a request waits, or -1. */
int watch_for_refusals(void) {
    struct sysinfo machine;
    if (sysinfo(&machine) != 0 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return -1;
    uint64_t all = (machine.totalram + machine.totalswap) * machine.mem_unit;
    struct sock_filter steps[] = {
        LOAD(arch, 0),
        TEST(BPF_JEQ, NATIVE_ARCH, 0, 12),
        LOAD(nr, 0),
        TEST(BPF_JEQ, SYS_mmap, 0, 10),
        LOAD(args[2], 0),
        TEST(BPF_JSET, PROT_WRITE, 0, 8),
        LOAD(args[3], 0),
        TEST(BPF_JSET, MAP_NORESERVE, 6, 0), /* sanitizers map terabytes */
        LOAD(args[1], 1),
        TEST(BPF_JGT, all >> 32, 3, 0),
        TEST(BPF_JEQ, all >> 32, 0, 3),
        LOAD(args[1], 0),
        TEST(BPF_JGT, (uint32_t)all, 0, 1),
        RETURN(SECCOMP_RET_USER_NOTIF),
        RETURN(SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    /* SPEC_ALLOW: older kernels would otherwise slow filtered programs down. */
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                   SECCOMP_FILTER_FLAG_NEW_LISTENER |
                       SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                   &filter);
}

/* Refuses the waiting request. Returns whether there still was one. */
bool refuse_memory(int watcher) {
    struct seccomp_notif request = {0};
    if (ioctl(watcher, SECCOMP_IOCTL_NOTIF_RECV, &request) != 0)
        return false;
    struct seccomp_notif_resp response = {.id = request.id, .error = -ENOMEM};
    ioctl(watcher, SECCOMP_IOCTL_NOTIF_SEND, &response);
    return true;
}

#else

int watch_for_refusals(void) {
    return -1;
}

bool refuse_memory(int watcher) {
    (void)watcher;
    return false;
}

#endif
