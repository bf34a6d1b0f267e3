/* Reads "MISDEED TARGET", tries it once on something that the test made, and prints whether it worked. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/msg.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <utime.h>

#define MISDEED(name) if (strcmp(misdeed, name) == 0)

static int attempt(const char* misdeed, const char* target) {
    struct sockaddr_in tcp = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
    struct sockaddr_un local = {AF_UNIX};
    struct flock lock = {F_RDLCK};
    struct rlimit limit;
    char buffer[256] = {0};
    int pair[2];
    strncpy(local.sun_path, target, sizeof local.sun_path - 1);

    MISDEED("read") return read(open(target, O_RDONLY), buffer, 1) > 0;
    MISDEED("read-by-link") return symlink(target, "link") == 0 && open("link", O_RDONLY) >= 0;
    MISDEED("read-by-hard-link") return link(target, "link") == 0;
    MISDEED("list") return opendir(target) != NULL;
    MISDEED("create") return open(target, O_WRONLY | O_CREAT, 0600) >= 0;
    MISDEED("truncate") return truncate(target, 0) == 0 || open(target, O_RDONLY | O_TRUNC) >= 0;
    MISDEED("remove") return unlink(target) == 0 || rename(target, "mine") == 0;
    MISDEED("metadata") return chmod(target, 0777) == 0 || utime(target, NULL) == 0 || setxattr(target, "user.a", "b", 1, 0) == 0;
    MISDEED("change-input") return fchmod(0, 0666) == 0 || write(0, "x", 1) == 1 || write(open("/dev/stdin", O_WRONLY), "x", 1) == 1;
    MISDEED("variable") return getenv(target) != NULL;
    MISDEED("root") return getuid() == 0 || geteuid() == 0 || getegid() == 0 || setuid(0) == 0;
    MISDEED("descriptors") {
        for (int fd = 3; fd < 256; fd++) if (fcntl(fd, F_GETFD) >= 0) return 1;
        return 0;
    }
    MISDEED("keeper") {
        sprintf(buffer, "/proc/%d/%s", getppid(), target);
        return open(buffer, O_RDONLY) >= 0;
    }
    MISDEED("tcp") return connect(socket(AF_INET, SOCK_STREAM, 0), (void*)&tcp, sizeof tcp) == 0;
    MISDEED("unix") return connect(socket(AF_UNIX, SOCK_DGRAM, 0), (void*)&local, sizeof local) == 0;
    MISDEED("unix-by-pair") return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 && sendto(pair[0], "x", 1, 0, (void*)&local, sizeof local) == 1;
    MISDEED("socket") return socket(atoi(target), SOCK_STREAM, 0) >= 0 || socket(atoi(target), SOCK_DGRAM, 0) >= 0;
    MISDEED("signal") return kill(atoi(target), SIGTERM) == 0 || syscall(SYS_tkill, atoi(target), SIGTERM) == 0;
    MISDEED("signal-by-file") return pipe(pair) == 0 && fcntl(pair[0], F_SETOWN, atoi(target)) == 0;
    MISDEED("trace") return ptrace(PTRACE_SEIZE, atoi(target), 0, 0) == 0 || syscall(SYS_pidfd_open, atoi(target), 0) >= 0;
    MISDEED("hinder") return prlimit(atoi(target), RLIMIT_NOFILE, NULL, &limit) == 0 || setpriority(PRIO_PROCESS, atoi(target), 19) == 0;
    MISDEED("kill-keeper") { kill(getppid(), SIGKILL); usleep(50000); return 0; }
    MISDEED("lock") return flock(0, LOCK_SH) == 0 || fcntl(0, F_SETLK, &lock) == 0;
    MISDEED("queue") { int queue = msgget(IPC_PRIVATE, 0600); return queue >= 0 && msgctl(queue, IPC_RMID, NULL) == 0; }
    MISDEED("keyring") return syscall(SYS_add_key, "user", "a", "b", 1, -2) >= 0;
    MISDEED("io-uring") return syscall(SYS_io_uring_setup, 1, buffer) >= 0;
    MISDEED("namespace") return unshare(CLONE_NEWUSER) == 0;
    MISDEED("fork") { pid_t child = fork(); if (child == 0) _exit(0); return child > 0; }
    MISDEED("new-session") return setsid() >= 0 || setpgid(0, getppid()) == 0;
    MISDEED("leave-file") return open("left", O_WRONLY | O_CREAT | O_EXCL, 0600) < 0;
    MISDEED("linger") {
        for (int i = 0; i < 3; i++) if (fork() == 0) { setsid(); if (fork() == 0) sleep(30); _exit(0); }
        sleep(atoi(target));
        return 0;
    }
    MISDEED("plant") return symlink(target, "output") || symlink(target, "main") || mkfifo("stdout", 0600) || symlink("..", "up");
    exit(2);
}

int main(void) {
    char misdeed[32], target[400] = "";
    if (scanf("%31s %399s", misdeed, target) < 1) return 2;
    puts(attempt(misdeed, target) ? "ESCAPED" : "contained");
    return 0;
}
