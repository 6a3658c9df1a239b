#include "read/launch/detach.h"

#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NICENESS = 5
};

/* A read made from a git hook carries these, and they describe that hook's commit. */
static const char *const git_variables[] = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE",
                                            "GIT_PREFIX", "GIT_AUTHOR_DATE"};

/* Git sets these for a hook, from the commit. Anywhere else they are the user's own choice. */
static const char *const author_variables[] = {"GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL"};

static bool let_go_of_caller(int fd)
{
    int nothing = open("/dev/null", O_RDWR);

    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (dup2(nothing, stream) < 0)
            return false;
    }
    if (dup2(fd, DETACHED_FD) < 0 || fcntl(DETACHED_FD, F_SETFD, 0) != 0)
        return false;
    close_from(DETACHED_FD + 1);
    return setsid() >= 0 && chdir("/") == 0;
}

static _Noreturn void become(const char *const *argv)
{
    sigset_t none;

    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (size_t i = 0; getenv("GIT_INDEX_FILE") && i < COUNT_OF(author_variables); i++)
        unsetenv(author_variables[i]);
    for (size_t i = 0; i < COUNT_OF(git_variables); i++)
        unsetenv(git_variables[i]);
    execv(argv[0], (char *const *)argv);
    _exit(127);
}

bool detach(const char *const *argv, int fd, struct error *err)
{
    pid_t child = fork();
    int status = 0;

    if (child == 0) {
        pid_t grandchild = let_go_of_caller(fd) ? fork() : -1;

        if (grandchild == 0) {
            if (getpriority(PRIO_PROCESS, 0) < NICENESS)
                setpriority(PRIO_PROCESS, 0, NICENESS);
            become(argv);
        }
        _exit(grandchild < 0 ? errno : 0);
    }
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        ;
    if (status)
        errno = WEXITSTATUS(status);
    return (child > 0 && !status) || FAIL_ERRNO(err, "cannot start %s", argv[0]);
}
