#!/usr/bin/env bash
# try_gradescope.sh ROOT: runs an exported autograder as Gradescope would, and checks its results.json.
# ROOT is a throwaway minimal system, as from `debootstrap --variant=minbase bookworm ROOT`.
# It needs root, a build of the tests, and the v1 memory controller.
set -euo pipefail
root=$(readlink -f "${1:?name the minimal root}")
cd "$(dirname "$0")/.."

top=$root/autograder
rm -rf "$top"
mkdir -p "$top/results"
build/bin/judge export problems/example-class/assignment.yaml --to gradescope --out "$top/autograder.zip"
python3 -m zipfile -e "$top/autograder.zip" "$top/source" # drops the modes, as an upload may
install -m 755 "$top/source/run_autograder" "$top/run_autograder"
cp -r problems/example-class/submissions/99990002 "$top/submission"
echo '{"created_at": "2027-03-14T06:00:00.000000-08:00", "users": [{"sid": "99990002"}]}' >"$top/submission_metadata.json"

cgroup=/sys/fs/cgroup/memory$(sed -n 's/^[0-9]*:memory://p' /proc/self/cgroup)/judge-gradescope-$$
mkdir "$cgroup"
trap 'rmdir "$cgroup"' EXIT
echo 768M >"$cgroup/memory.limit_in_bytes"

# The mounts vanish with this mount namespace. The cgroup is not mounted inside, as it is not delegated there.
unshare --mount bash -es "$root" "$cgroup" "$PWD/build/bin/in_setting" <<'SCRIPT'
mount -t proc proc "$1/proc"
mount --rbind /dev "$1/dev"
chroot "$1" bash /autograder/source/setup.sh >/dev/null </dev/null
echo $$ >"$2/cgroup.procs"
"$3" docker-root no-namespaces -- /usr/sbin/chroot "$1" /autograder/run_autograder </dev/null
SCRIPT

python3 - "$top/results/results.json" <<'CHECK'
import json, sys
results = json.load(open(sys.argv[1]))
assert set(results) <= {"score", "execution_time", "output", "output_format", "test_output_format", "test_name_format",
                        "visibility", "stdout_visibility", "extra_data", "tests", "leaderboard"}
for test in results["tests"]:
    assert set(test) <= {"score", "max_score", "status", "name", "name_format", "number", "output", "output_format", "tags",
                         "visibility", "extra_data"}
    assert test["status"] == "failed" and 0 < test["score"] < test["max_score"] and test["output_format"] == "text"
    print(test["name"], test["score"], "of", test["max_score"], test["extra_data"])
assert len(results["tests"]) == 3 and abs(results["score"] - sum(test["score"] for test in results["tests"])) < 1e-5
CHECK
echo "results.json is as documented; peak memory $(($(cat "$cgroup/memory.max_usage_in_bytes") >> 20)) MiB"
