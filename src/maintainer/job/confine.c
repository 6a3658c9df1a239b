#include "maintainer/job/confine.h"

#if defined(__linux__) && __has_include(<linux/landlock.h>)

#include "base/file.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <linux/mount.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* From Landlock's second and third versions, which older headers do not have. */
#define RIGHT_TO_REFER (1ULL << 13)
#define RIGHT_TO_TRUNCATE (1ULL << 14)

#define FILE_RIGHTS (LANDLOCK_ACCESS_FS_WRITE_FILE | RIGHT_TO_TRUNCATE)
#define FIRST_RIGHTS                                                                               \
    (LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |                               \
     LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_DIR | \
     LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO |   \
     LANDLOCK_ACCESS_FS_MAKE_BLOCK | LANDLOCK_ACCESS_FS_MAKE_SYM)

struct confinement {
    uint64_t rights; /* the kinds of write that this kernel can restrict; 0 for none */
    bool mounts;
    const char *uid_map;
    const char *gid_map;
    struct strings protected;
    struct strings excepted; /* writable, though inside a protected folder */
    struct strings granted;
};

static long landlock_version(void)
{
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

const char *confinement_missing(void)
{
    if (landlock_version() > 0)
        return NULL;
    return errno == EOPNOTSUPP ? "Landlock is turned off in this kernel"
                               : "this kernel or container does not offer Landlock";
}

static bool write_setting(const char *path, const char *text)
{
    AUTO_FD int fd = open(path, O_WRONLY | O_CLOEXEC);

    return fd >= 0 && fd_write_all(fd, str_of(text));
}

static bool enter_namespace(const struct confinement *plan)
{
    return unshare(CLONE_NEWNS) == 0 || (unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 &&
                                         write_setting("/proc/self/setgroups", "deny") &&
                                         write_setting("/proc/self/uid_map", plan->uid_map) &&
                                         write_setting("/proc/self/gid_map", plan->gid_map));
}

static bool mount_again(const char *path, bool read_only)
{
    struct mount_attr change = {
        .attr_set = read_only ? MOUNT_ATTR_RDONLY : 0,
        .attr_clr = read_only ? 0 : MOUNT_ATTR_RDONLY,
    };

    return syscall(SYS_mount, path, path, NULL, MS_BIND | MS_REC, NULL) == 0 &&
           syscall(SYS_mount_setattr, AT_FDCWD, path, AT_RECURSIVE, &change, sizeof change) == 0;
}

static bool protect_by_mounts(const struct confinement *plan)
{
    if (!enter_namespace(plan) || syscall(SYS_mount, NULL, "/", NULL, MS_REC | MS_SLAVE, NULL) != 0)
        return false;
    EACH (path, &plan->protected)
        if (!mount_again(*path, true))
            return false;
    EACH (path, &plan->excepted)
        if (!mount_again(*path, false))
            return false;
    /* Otherwise root could make the mounts writable again. */
    return prctl(PR_CAPBSET_DROP, CAP_SYS_ADMIN, 0, 0, 0) == 0;
}

/* Tried in a process of its own, as a namespace that is half set up cannot be left. */
static bool mounts_work(const struct confinement *plan)
{
    pid_t child = fork();
    int status;

    if (child == 0)
        _exit(protect_by_mounts(plan) ? 0 : 1);
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static bool inside_any(const struct strings *folders, const char *path)
{
    EACH (folder, folders)
        if (path_inside(*folder, path))
            return true;
    return false;
}

static bool contains_any(const char *folder, const struct strings *paths)
{
    EACH (path, paths)
        if (path_inside(folder, *path))
            return true;
    return false;
}

/* Grants all that is in `folder`, but for the protected folders and the way down to them. */
static void grant_around(struct arena *arena, struct confinement *plan, const char *folder)
{
    struct strings names = {0};
    struct error ignored;

    if (!dir_list(arena, *folder ? folder : "/", &names, &ignored))
        return;
    EACH (name, &names) {
        const char *path = text_format(arena, "%s/%s", folder, *name);

        if (!contains_any(path, &plan->protected))
            PUSH(arena, &plan->granted, path);
        else if (!inside_any(&plan->protected, path))
            grant_around(arena, plan, path);
    }
}

struct confinement *confinement_plan(struct arena *arena, const struct strings *protected,
                                     const struct strings *writable)
{
    struct confinement *plan = NEW(arena, struct confinement);
    long version = landlock_version();

    if (version <= 0)
        return plan;
    plan->rights =
        FIRST_RIGHTS | (version >= 2 ? RIGHT_TO_REFER : 0) | (version >= 3 ? RIGHT_TO_TRUNCATE : 0);
    plan->uid_map = text_format(arena, "%u %u 1", geteuid(), geteuid());
    plan->gid_map = text_format(arena, "%u %u 1", getegid(), getegid());
    plan->protected = *protected;
    EACH (path, writable) {
        if (contains_any(*path, protected))
            continue;
        PUSH(arena, &plan->granted, *path);
        if (inside_any(protected, *path))
            PUSH(arena, &plan->excepted, *path);
    }
    plan->mounts = mounts_work(plan);
    if (plan->mounts)
        PUSH(arena, &plan->granted, "/");
    else
        grant_around(arena, plan, "");
    return plan;
}

/* What cannot be granted is merely not writable. A symlink gets nothing: it might lead anywhere. */
static void grant(int ruleset, const char *path, uint64_t rights)
{
    AUTO_FD int fd = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    struct stat info;

    if (fd < 0 || fstat(fd, &info) != 0 || S_ISLNK(info.st_mode))
        return;

    struct landlock_path_beneath_attr rule = {
        .allowed_access = S_ISDIR(info.st_mode) ? rights : rights & FILE_RIGHTS,
        .parent_fd = fd,
    };

    syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
}

bool confinement_enter(void *confinement)
{
    const struct confinement *plan = confinement;
    struct landlock_ruleset_attr restricted = {.handled_access_fs = plan->rights};

    if (plan->rights == 0)
        return true;
    if (plan->mounts && !protect_by_mounts(plan))
        return false;

    AUTO_FD int ruleset =
        (int)syscall(SYS_landlock_create_ruleset, &restricted, sizeof restricted, 0);

    if (ruleset < 0)
        return false;
    EACH (path, &plan->granted)
        grant(ruleset, *path, plan->rights);
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}

bool confinement_enter_nestable(void *confinement)
{
    const struct confinement *plan = confinement;

    return !plan->mounts || protect_by_mounts(plan);
}

#else

const char *confinement_missing(void)
{
    return "this system has no Landlock";
}

struct confinement *confinement_plan(struct arena *arena, const struct strings *protected,
                                     const struct strings *writable)
{
    (void)arena, (void)protected, (void)writable;
    return NULL;
}

bool confinement_enter(void *confinement)
{
    (void)confinement;
    return true;
}

bool confinement_enter_nestable(void *confinement)
{
    return confinement_enter(confinement);
}

#endif
