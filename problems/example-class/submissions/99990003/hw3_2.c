static long long ways[100001] = {1, 1, 3, 10, 23, 62};

int solution(int n) {
    for (int i = 6; i <= n; i++)
        ways[i] = (ways[i - 1] + 2 * ways[i - 2] + 6 * ways[i - 3] + ways[i - 4] - ways[i - 6]) % 1000000007;
    return (int)ways[n];
}
