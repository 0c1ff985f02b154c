/* The words in which a seccomp filter is written; see seccomp(2). NATIVE_ARCH
 * is defined only where we can write one. */
#ifndef FILTER_H
#define FILTER_H

#if ON_LINUX && defined(__has_include)
#if __has_include(<linux/seccomp.h>)
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#endif
#endif

#if defined(SECCOMP_IOCTL_NOTIF_RECV) && defined(__x86_64__)
#define NATIVE_ARCH AUDIT_ARCH_X86_64
#elif defined(SECCOMP_IOCTL_NOTIF_RECV) && defined(__AARCH64EL__)
#define NATIVE_ARCH AUDIT_ARCH_AARCH64
#endif

/* A filter reads 32 bits at a time; half 1 is the upper half of an argument. */
#define LOAD(field, half)                                                      \
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS,                                         \
             offsetof(struct seccomp_data, field) + sizeof(uint32_t) * (half))
/* A test skips one number of instructions if true, and another if false. */
#define TEST(kind, value, if_true, if_false)                                   \
    BPF_JUMP(BPF_JMP | (kind) | BPF_K, value, if_true, if_false)
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)

#endif
