const solution = (n) => {
    const ways = [1, 1, 3];
    for (let i = 3; i <= n; i++) ways.push((ways[i - 1] + 2 * ways[i - 2] + 5 * ways[i - 3]) % 1000000007);
    return ways[n];
};
